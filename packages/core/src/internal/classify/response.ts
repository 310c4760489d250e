/** Classifies an HTTP response. */
import * as Iterable from "effect/Iterable"
import * as Predicate from "effect/Predicate"
import { inBody } from "./body.js"
import * as Complaint from "./complaint.js"
import { at, MAX_ITEMS, textAt } from "./json.js"
import { UNAUTHENTICATED } from "./kinds.js"
import * as Page from "./page.js"
import { ofPartial } from "./partial.js"
import * as Rules from "./rules.js"
import type { Verdict } from "./verdict.js"
import * as Wait from "./wait.js"
import { without } from "./words.js"

/** The characters of an error's codes, and of its messages, that the rules see. */
const MAX_TEXT = 4096

const textOf = (value: unknown): string => String(value)

/** A `Headers` object or a record, by lower-case name. Headers that cannot be read are left out. */
export const headersOf = (headers: unknown): Wait.Headers => {
  const found = new Map<string, string>()
  if (!Predicate.isObject(headers)) return found
  try {
    const entries = Predicate.isIterable(headers)
      ? headers
      : Object.keys(headers).map((name) => [name, at(headers, name)])
    for (const entry of Iterable.take(entries, MAX_ITEMS)) {
      const value = at(entry, 1)
      if (value !== undefined) found.set(textAt(entry, 0).toLowerCase(), textOf(value).trim())
    }
  } catch {
    // The status and the body still say what went wrong.
  }
  return found
}

const isSuccess = (status: number): boolean => status >= 200 && status < 300

/** The verdict on an error, parsed or as text. Without a status, or with a 2xx, the error's own is used. */
export const ofError = (status: number | undefined, headers: Wait.Headers, error: unknown): Verdict => {
  const complaint = Complaint.read(error)
  // AWS names the error in a header.
  const codes = [headers.get("x-amzn-errortype") ?? "", ...complaint.codes]
  const seen = (lines: ReadonlyArray<string>): string => lines.join("\n").slice(0, MAX_TEXT)
  const text = `${seen(codes)}\n${without(complaint.echoes, seen(complaint.messages))}`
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
    // A hand-written error often begins with the heading already.
    message: detail === "" ? heading : detail.startsWith(heading) ? detail : `${heading}: ${detail}`,
    wait,
    // An error without a status of its own is an event in a stream, which began with a 200.
    httpStatus: status ?? 200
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
  const named = headersOf(headers)
  const prefix = body.slice(0, Complaint.MAX_BODY)
  if (isSuccess(status)) {
    const verdict = Page.inPlaceOfContent(status, named, prefix) ?? ofPartial(status, body)
    const error = verdict ? undefined : inBody(prefix)
    return error === undefined ? verdict : ofError(status, named, error)
  }
  const verdict = Page.behindError(status, named, prefix) ?? ofError(status, named, inBody(prefix) ?? prefix)
  return Page.redirectsToSignIn(status, named, prefix) ? { ...verdict, kind: UNAUTHENTICATED } : verdict
}
