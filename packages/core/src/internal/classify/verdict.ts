/** A classification as data, and the one place where it becomes a failure, so that no text escapes masking. */
import * as Duration from "effect/Duration"
import * as Failure from "../../Failure.js"
import * as Redact from "../../Redact.js"
import { safeCause } from "../text/cause.js"
import { reveal } from "../text/mask/known.js"
import { toSafeJson } from "../text/text.js"
import type { Kind } from "./kinds.js"

/** A failure whose message has not been masked yet. */
export interface Verdict {
  readonly kind: Kind
  readonly message: string
  /** In milliseconds. */
  readonly wait?: number | undefined
  /** Never `true`: only the caller knows whether the request was a write. */
  readonly landed?: false | undefined
  readonly httpStatus?: number | undefined
  readonly exhausted?: boolean | undefined
  /** What the response did hold, though it is no result. */
  readonly finding?: unknown
}

const MAX_MESSAGE = 500

/** Enough to fill the message even if most of it is white space. */
const MAX_TIDIED = 8192

const isUntidy = /[^ -~]| {2}/

/** An error's message has been cut at a blank line, and a page's heading at `<`. Either may have been inside a secret. */
const withStarts = (secrets: ReadonlyArray<Redact.Secret>): ReadonlyArray<Redact.Secret> =>
  secrets.flatMap((secret) => {
    const text = reveal(secret)
    return [secret, ...["\n\n", "<"].filter((cut) => text.includes(cut)).map((cut) => text.slice(0, text.indexOf(cut)))]
  })

/** One short line without credentials or control characters. It masks before it cuts, so no half of a key is left. */
const clean = (text: string, secrets: ReadonlyArray<Redact.Secret>): string => {
  const masked = Redact.text(text, withStarts(secrets)).slice(0, MAX_TIDIED)
  const line = (isUntidy.test(masked) ? masked.replace(/[\s\p{Cc}]+/gu, " ") : masked).trim()
  return line.length > MAX_MESSAGE ? `${line.slice(0, MAX_MESSAGE - 1).replace(/[\uD800-\uDBFF]$/, "")}…` : line
}

const neverSent = new WeakSet<Failure.Failure>()

/** Whether it was the classifier that set a failure's `landed: false`, which is then about one request alone. */
export const isAboutOneRequest = (failure: Failure.Failure): boolean => neverSent.has(failure)

/** The failure for a verdict. */
export const toFailure = (
  { exhausted, finding, httpStatus, kind: [category, reason], landed, message, wait }: Verdict,
  secrets: ReadonlyArray<Redact.Secret>,
  thrown?: unknown
): Failure.Failure => {
  const failure = Failure.make(category, {
    reason,
    message: clean(message, secrets),
    retryAfter: wait === undefined ? undefined : Duration.millis(wait),
    landed,
    httpStatus,
    exhausted: exhausted || undefined,
    findings: finding === undefined ? undefined : [toSafeJson(finding, secrets)],
    cause: thrown instanceof Error ? safeCause(thrown, secrets, category === "crash") : undefined
  })
  if (landed === false) neverSent.add(failure)
  return failure
}
