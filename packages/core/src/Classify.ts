/** Turns an HTTP response or a thrown value into the failure that it really is. */
import * as Arr from "effect/Array"
import * as Option from "effect/Option"
import * as Failure from "./Failure.js"
import { textAt } from "./internal/classify/json.js"
import { ofResponse } from "./internal/classify/response.js"
import * as Secrets from "./internal/classify/secrets.js"
import { chainOf, ofThrown } from "./internal/classify/thrown.js"
import { toFailure } from "./internal/classify/verdict.js"
import type * as Redact from "./Redact.js"

/** An HTTP response, with header names in any case and the body as text. */
export type Response = {
  readonly status: number
  readonly headers: Readonly<Record<string, string | undefined>>
  readonly body: string
}

/** Your own reading of a response. `None` leaves it to the next rule. */
export type HttpRule = (response: Response) => Option.Option<Failure.Failure>

/** Your own reading of a thrown value. `None` leaves it to the next rule. */
export type ErrorRule = (error: unknown) => Option.Option<Failure.Failure>

/** The options of `http`. */
export interface HttpOptions {
  /** Tried in order before the built-in rules, on every response. */
  readonly rules?: ReadonlyArray<HttpRule> | undefined
  /** Whether to look for an error in a 2xx body. Default: true. Turn it off for data with an `error` field. */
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

/** The failure that a response reports, or `None` for a good one. */
export const http = (response: Response, options?: HttpOptions): Option.Option<Failure.Failure> =>
  Arr.findFirst(options?.rules ?? [], (rule) => rule(response)).pipe(
    Option.orElse(() =>
      Option.fromNullable(
        ofResponse(response.status, response.headers, response.body, options?.inspectSuccess ?? true)
      ).pipe(Option.map((verdict) => toFailure(verdict, options?.secrets ?? [])))
    )
  )

const builtIn = (error: unknown, given: ReadonlyArray<Redact.Secret>): Failure.Failure => {
  const chain = chainOf(error)
  const secrets = [...given, ...chain.flatMap(Secrets.carriedBy)]
  return chain.find(Failure.isFailure) ?? toFailure(ofThrown(chain), secrets, error)
}

/** The failure that a thrown value stands for. It never throws: what it does not recognise is a `defect`. */
export const error = (error: unknown, options?: ErrorOptions): Failure.Failure => {
  const secrets = options?.secrets ?? []
  try {
    if (Failure.isFailure(error)) return error
    return Option.getOrElse(
      Arr.findFirst(options?.rules ?? [], (rule) => rule(error)),
      () => builtIn(error, secrets)
    )
  } catch (fault) {
    // The error's own text is left out, as its credentials may not have been found.
    const message = `An error could not be classified, because reading it or a rule threw: ${textAt(fault, "message")}`
    return toFailure({ kind: ["crash", "defect"], message }, secrets)
  }
}
