/** Reads the parts of an `@effect/ai` response. */
import type * as Response from "@effect/ai/Response"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { maybe, parseObject } from "../json.js"
import type { Request } from "../../Model.js"
import * as Draft from "./draft.js"
import { type Part, tokensOf } from "./effectAi.js"

/** What the makers' providers say only in their metadata. */
const readMetadata = Schema.decodeUnknownOption(
  Schema.Struct({
    anthropic: maybe(Schema.Unknown),
    openai: maybe(Schema.Struct({ refusal: maybe(Schema.String) }))
  })
)

const endings: Partial<Record<Response.FinishReason, Draft.Ending>> = {
  stop: "stop",
  "tool-calls": "tool_calls",
  length: "truncated",
  pause: "truncated",
  "content-filter": "refused"
}

const finish = (draft: Draft.Draft, part: Response.FinishPart): Draft.Draft => {
  const { metadata, reason } = part
  // The Anthropic provider has no name for a full context window.
  const isFull = reason === "unknown" && Boolean(Option.getOrUndefined(readMetadata(metadata))?.anthropic)
  return { ...Draft.end(draft, reason, draft.finish ?? (isFull ? "context_full" : endings[reason])), ...tokensOf(part) }
}

export const read = (draft: Draft.Draft, part: Part): Draft.Draft => {
  switch (part.type) {
    case "text": {
      const refusal = Option.getOrUndefined(readMetadata(part.metadata))?.openai?.refusal
      return refusal ? { ...Draft.addText(draft, refusal), finish: "refused" } : Draft.addText(draft, part.text)
    }
    case "text-delta":
      return Draft.addText(draft, part.delta)
    case "tool-params-start":
      return part.providerExecuted
        ? draft
        : Draft.addCall(draft, { slot: part.id, id: part.id, name: part.name, arguments: "" })
    case "tool-params-delta":
      return Draft.addArguments(draft, part.id, part.delta)
    case "tool-call": {
      if (part.providerExecuted) return draft
      const call = { slot: part.id, id: part.id, name: part.name, arguments: Draft.argumentText(part.params) }
      return draft.calls.some(({ slot }) => slot === part.id)
        ? Draft.updateCall(draft, part.id, () => call)
        : Draft.addCall(draft, call)
    }
    case "finish":
      return finish(draft, part)
    default:
      return draft
  }
}

/** The bytes that a part adds to the reply. */
export const size = (part: Part): number =>
  new TextEncoder().encode("delta" in part ? part.delta : "text" in part ? part.text : "").length

/**
 * `@effect/ai` fails a whole stream at a call with an unknown name or broken JSON, but has sent its text by then.
 * That call is returned alone: the reply never ended, so the calls before it must not be run.
 */
export const mistakenCall = (draft: Draft.Draft, { tools = [] }: Request): Option.Option<Draft.Draft> =>
  Option.fromNullable(draft.calls.at(-1)).pipe(
    Option.filter(
      (call) => !tools.some(({ name }) => name === call.name) || Option.isNone(parseObject(call.arguments || "{}"))
    ),
    Option.map((call) => ({ ...draft, calls: [call], finish: "tool_calls" }))
  )
