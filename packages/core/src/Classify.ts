/** Turns an HTTP response or a thrown value into the failure that it really is. */
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Failure from "./Failure.js"
import * as Redact from "./Redact.js"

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
  readonly rules?: ReadonlyArray<HttpRule> | undefined
  readonly inspectSuccess?: boolean | undefined
  readonly secrets?: ReadonlyArray<Redact.Secret> | undefined
}

/** The options of `error`. */
export interface ErrorOptions {
  readonly rules?: ReadonlyArray<ErrorRule> | undefined
  readonly secrets?: ReadonlyArray<Redact.Secret> | undefined
}

const statuses: Record<number, readonly [Failure.Category, string]> = {
  401: ["permission", "unauthenticated"],
  403: ["permission", "forbidden"],
  404: ["permanent", "not_found"],
  429: ["transient", "rate_limited"]
}

/** The failure that a response reports, or `None` for a good one. */
export const http = (response: Response, options?: HttpOptions): Option.Option<Failure.Failure> =>
  Option.orElse(Option.firstSomeOf((options?.rules ?? []).map((rule) => rule(response))), () => {
    if (response.status < 300) return Option.none()
    const [category, reason] =
      statuses[response.status] ?? (response.status < 500 ? ["validation", "invalid_input"] : ["transient", "unavailable"])
    const message = Redact.text(`HTTP ${response.status}: ${response.body.slice(0, 300)}`, options?.secrets)
    return Option.some(Failure.make(category, { reason, message }))
  })

/** The failure that a thrown value stands for. */
export const error = (error: unknown, options?: ErrorOptions): Failure.Failure =>
  Failure.isFailure(error)
    ? error
    : Option.getOrElse(Option.firstSomeOf((options?.rules ?? []).map((rule) => rule(error))), () => {
        const message = Redact.text(Predicate.isError(error) ? error.message : "Unknown error", options?.secrets)
        return new Failure.CrashError({ reason: "defect", message })
      })
