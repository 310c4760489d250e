/** A classification as data, and the one place where it becomes a failure, so that no text escapes masking. */
import * as Duration from "effect/Duration"
import * as Failure from "../../Failure.js"
import * as Redact from "../../Redact.js"
import { safeCause } from "../cause.js"
import type { Kind } from "./rules.js"

/** A failure whose message has not been masked yet. */
export interface Verdict {
  readonly kind: Kind
  readonly message: string
  /** In milliseconds. */
  readonly wait?: number | undefined
  /** Never `true`: only the caller knows whether the request was a write. */
  readonly landed?: false | undefined
  readonly exhausted?: boolean | undefined
}

const MAX_MESSAGE = 500

/** Enough that a credential which starts inside the message is seen whole. */
const MAX_SCANNED = 8192

/** One short line without credentials or control characters. It masks before it cuts, so no half of a key is left. */
export const clean = (text: string, secrets: ReadonlyArray<Redact.Secret>): string => {
  const scanned = Redact.known(text, secrets).slice(0, MAX_SCANNED)
  const line = Redact.text(scanned)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
  return line.length > MAX_MESSAGE ? `${line.slice(0, MAX_MESSAGE - 1)}…` : line
}

/** The failure for a verdict. */
export const toFailure = (
  { exhausted, kind: [category, reason], landed, message, wait }: Verdict,
  secrets: ReadonlyArray<Redact.Secret>,
  thrown?: unknown
): Failure.Failure =>
  Failure.make(category, {
    reason,
    message: clean(message, secrets),
    ...(wait !== undefined && { retryAfter: Duration.millis(wait) }),
    ...(landed !== undefined && { landed }),
    ...(exhausted === true && { exhausted }),
    ...(thrown instanceof Error && { cause: safeCause(thrown, secrets, category === "crash") })
  })
