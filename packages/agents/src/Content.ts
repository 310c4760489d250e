/** Text with images or PDFs, as an agent's input or a tool's result. */
import * as Encoding from "effect/Encoding"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { Content, sizeOf } from "./internal/agent/content.js"
import { reject } from "./internal/check.js"
import { Media } from "./Model.js"

/** Providers take no larger request. */
const MAX_BYTES = 20 * 1024 * 1024

/**
 * An image or a PDF, as bytes or in base64.
 *
 * @experimental
 */
export interface File extends Omit<Media, "data"> {
  readonly data: Uint8Array | string
}

const toMedia = ({ mediaType, name, data }: File, index: number): Media => {
  const wrong = (problem: string): never => reject("Content.make", `file ${index + 1}: ${problem}`)
  if (!Schema.is(Media.fields.mediaType)(mediaType)) {
    wrong(`mediaType must be one of ${Media.fields.mediaType.literals.join(", ")}`)
  }
  const isBase64 = Predicate.isString(data) && !/[^A-Za-z\d+/]/.test(data.replace(/==?$/, ""))
  if (!(isBase64 || Predicate.isUint8Array(data)) || data.length === 0) {
    wrong("data must be bytes or base64, and not empty. Leave off any data: prefix")
  }
  return { mediaType, data: Predicate.isString(data) ? data : Encoding.encodeBase64(data), ...(name && { name }) }
}

export type { Content }

/**
 * Joins text with images or PDFs of up to 20 MiB in all, as the input of an agent that `acceptsMedia`, or as any tool's
 * result.
 *
 * Only the model gets the bytes. Prompts, findings, reports and stores have each file's name, type, size and hash.
 *
 * @example
 * ```ts
 * import { Agent, Content, type Model } from "@understudy/agents"
 * import { Task } from "@understudy/core"
 *
 * declare const model: Model.Model
 * declare const data: Uint8Array
 *
 * const clerk = Agent.make({ name: "clerk", model, acceptsMedia: true })
 * const invoice = Content.make("What is the total?", [{ mediaType: "application/pdf", name: "invoice.pdf", data }])
 * const task = Task.reasoning(clerk, invoice)
 * ```
 * @experimental
 */
export const make = (text: string, files: ReadonlyArray<File>): Content => {
  if (!Predicate.isString(text)) reject("Content.make", "the text must be a string, which may be empty")
  const size = files.reduce((sum, { data }) => sum + sizeOf(data ?? ""), 0)
  if (size > MAX_BYTES) reject("Content.make", `the files have ${size} bytes, and the most is ${MAX_BYTES}`)
  return new Content(text, files.map(toMedia))
}
