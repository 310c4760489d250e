/** Turns an HTTP response or a thrown value into the failure that it really is. */
import * as Arr from "effect/Array"
import * as Option from "effect/Option"
import * as Failure from "./Failure.js"
import { textAt } from "./internal/classify/json.js"
import { withStatus } from "./internal/classify/landed.js"
import { ofResponse } from "./internal/classify/response.js"
import * as Secrets from "./internal/classify/secrets.js"
import { chainOf, doubtfulStatus, ofThrown } from "./internal/classify/thrown.js"
import { toFailure } from "./internal/classify/verdict.js"
import { toSafeText } from "./internal/text/text.js"
import type * as Redact from "./Redact.js"

/** An HTTP response, with header names in any case and the body as text. */
export type Response = {
  readonly status: number
  readonly headers: Readonly<Record<string, string | undefined>>
  readonly body: string
}

/**
 * Your own reading of a response. `None` leaves it to the next rule. Your failure is returned as it is, except that one
 * which would pass for a rejected write gains its `httpStatus`, unless it sets `landed`.
 */
export type HttpRule = (response: Response) => Option.Option<Failure.Failure>

/** Your own reading of a thrown value. `None` leaves it to the next rule. */
export type ErrorRule = (error: unknown) => Option.Option<Failure.Failure>

/** The options of `http`. */
export interface HttpOptions {
  /** Tried in order before the built-in rules, on every response. */
  readonly rules?: ReadonlyArray<HttpRule> | undefined
  /**
   * Whether to look for an error in a 2xx body. Default: true. Turn it off for data with an `error` field, or to fetch
   * a sign-in page or an error document on purpose.
   */
  readonly inspectSuccess?: boolean | undefined
  /** Values to mask in the message, besides whatever looks like a credential. */
  readonly secrets?: ReadonlyArray<Redact.Secret> | undefined
}

/** The options of `error`. */
export interface ErrorOptions {
  /** Tried in order before the built-in rules. */
  readonly rules?: ReadonlyArray<ErrorRule> | undefined
  /** Values to mask, besides the credentials in the error's own request and whatever looks like one. */
  readonly secrets?: ReadonlyArray<Redact.Secret> | undefined
}

/** The text of what was being classified is left out, as its credentials may not have been found. */
const unclassified = (what: string, fault: unknown, secrets: ReadonlyArray<Redact.Secret>): Failure.Failure => {
  const why = toSafeText(textAt(fault, "message"), secrets)
  const message = `${what} could not be classified, because reading it or a rule threw: ${why}`
  return toFailure({ kind: ["crash", "defect"], message }, secrets)
}

/**
 * Gives the failure that a response reports, or `None` for a good one. It never throws: a rule that does is a `defect`.
 *
 * What the body says counts first, and then the status. It is pure, except that a wait given as a date is measured from
 * the local clock if the response has no `date` header.
 *
 * @example
 * ```ts
 * import { Classify } from "@understudy/core"
 *
 * // Some(PermissionError { reason: "quota_exhausted" }), although a 429 is usually a rate limit
 * const failure = Classify.http({ status: 429, headers: {}, body: '{"error":"Out of credits"}' })
 * ```
 */
export const http = (response: Response, options?: HttpOptions): Option.Option<Failure.Failure> => {
  const secrets = options?.secrets ?? []
  try {
    const ruled = Arr.findFirst(options?.rules ?? [], (rule) => rule(response))
    if (Option.isSome(ruled)) return Option.some(withStatus(ruled.value, response.status))
    const verdict = ofResponse(response.status, response.headers, response.body, options?.inspectSuccess ?? true)
    return verdict ? Option.some(toFailure(verdict, secrets)) : Option.none()
  } catch (fault) {
    return Option.some(unclassified("A response", fault, secrets))
  }
}

/**
 * Gives the failure that a thrown value stands for. It never throws: what it does not recognise is a `defect`.
 *
 * The error itself is not kept. The failure's `cause` is a masked copy of its name, message, code and causes, and for a
 * crash its stack. `landed: false` says that the request was not sent. That describes the last connection only: an
 * error does not show an earlier one that was redirected, or that a client retried.
 *
 * @example
 * ```ts
 * import { Classify } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const search: (signal: AbortSignal) => Promise<ReadonlyArray<string>>
 *
 * const results = Effect.tryPromise({ try: search, catch: Classify.error })
 * ```
 */
export const error = (error: unknown, options?: ErrorOptions): Failure.Failure => {
  const secrets = options?.secrets ?? []
  try {
    if (Failure.isFailure(error)) return error
    const ruled = options?.rules && Option.getOrUndefined(Arr.findFirst(options.rules, (rule) => rule(error)))
    const chain = chainOf(error)
    const made = ruled ?? chain.find(Failure.isFailure)
    if (made) return withStatus(made, doubtfulStatus(chain))
    return toFailure(ofThrown(chain), secrets.concat(...chain.map(Secrets.carriedBy)), error)
  } catch (fault) {
    return unclassified("An error", fault, secrets)
  }
}
