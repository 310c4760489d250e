/** Classifies an HTTP response. */
import * as Predicate from "effect/Predicate"
import * as Complaint from "./complaint.js"
import * as Envelope from "./envelope.js"
import * as Rules from "./rules.js"
import type { Verdict } from "./verdict.js"
import * as Wait from "./wait.js"

/** The characters of a body that are read. It is generous because a stream's error comes last. */
const MAX_BODY = 1_048_576

/** The characters of an error's codes, and of its messages, that the rules see. */
const MAX_TEXT = 4096

/** A `Headers` object or a record, by lower-case name. */
export const headersOf = (headers: unknown): Wait.Headers => {
  if (!Predicate.isObject(headers)) return new Map()
  const entries = Predicate.isIterable(headers) ? Array.from(headers) : Object.entries(headers)
  return new Map(
    entries
      .filter((entry): entry is [string, unknown] => Array.isArray(entry) && entry[1] !== undefined)
      .map(([name, value]) => [name.toLowerCase(), String(value).trim()])
  )
}

const isSuccess = (status: number): boolean => status >= 200 && status < 300

/** The verdict on an error, parsed or as text. Without a status, or with a 2xx, the error's own is used. */
export const ofError = (status: number | undefined, headers: Wait.Headers, error: unknown): Verdict => {
  const complaint = Complaint.read(error)
  // AWS names the error in a header.
  const codes = [headers.get("x-amzn-errortype") ?? "", ...complaint.codes]
  const text = [codes, complaint.messages].map((lines) => lines.join("\n").slice(0, MAX_TEXT)).join("\n")
  const stated = Wait.stated(headers, complaint.delay, text)
  const inBand = status === undefined || isSuccess(status)
  // A gateway often answers 500 for whatever its upstream said.
  const effective = inBand ? complaint.status : status === 500 ? (complaint.status ?? status) : status
  const kind = Rules.decide({ status: effective, text, wait: stated })
  const wait = stated ?? (Rules.isLimit(kind) ? Wait.untilReset(headers) : undefined)
  const heading = status === undefined ? "Error in a response" : `HTTP ${status}${inBand ? " with an error" : ""}`
  const location = !inBand && status < 400 ? headers.get("location") : undefined
  const detail = location === undefined ? Complaint.summary(complaint) : `redirected to ${location}`
  return {
    kind: Rules.afterWait(kind, wait),
    message: detail === "" ? heading : `${heading}: ${detail}`,
    wait
  }
}

/** The verdict on a response, or none if it is good. */
export const ofResponse = (
  status: number,
  headers: unknown,
  body: string,
  inspectSuccess: boolean
): Verdict | undefined => {
  if (isSuccess(status) && !inspectSuccess) return undefined
  const prefix = body.slice(0, MAX_BODY)
  const error = Envelope.inBody(prefix)
  if (error === undefined && isSuccess(status)) return undefined
  return ofError(status, headersOf(headers), error ?? prefix)
}
