/** Turns whatever went wrong into a failure that is safe to keep. */
import * as Cause from "effect/Cause"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Classify from "../Classify.js"
import * as Failure from "../Failure.js"
import type * as Redact from "../Redact.js"
import { safeCause } from "./cause.js"
import { toJson, toSafeJson, toSafeText, toText } from "./text.js"

type Secrets = ReadonlyArray<Redact.Secret>

export const interrupted = (message: string): Failure.Failure =>
  Failure.make("crash", { reason: "interrupted", message })

export const fromDefect = (defect: unknown): Failure.Failure => {
  if (Failure.isFailure(defect)) return defect
  const json = toJson(defect)
  const message = toText(Predicate.hasProperty(json, "message") ? json.message : defect)
  return Failure.make("crash", { reason: "defect", message: message || "It died without a message", cause: defect })
}

/** A typed error wins over a finalizer that died while it was on its way out. */
export const fromCause = (cause: Cause.Cause<unknown>): Failure.Failure =>
  Cause.failureOption(cause).pipe(
    Option.map((error) => (Failure.isFailure(error) ? error : Classify.error(error))),
    Option.orElse(() => Option.map(Cause.dieOption(cause), fromDefect)),
    Option.getOrElse(() => interrupted("It was interrupted before it finished"))
  )

/** A copy without credentials, and without the work that an inner layer attached to it. */
export const sanitize = (
  failure: Failure.Failure,
  secrets: Secrets,
  changes?: Partial<Failure.Fields>
): Failure.Failure => {
  const attempted = changes?.attempted ?? failure.attempted
  const extras = Object.entries(failure).filter(([name]) => !(name in Failure.TransientError.fields))
  return Failure.copy(failure, {
    // A subclass may have fields of its own.
    ...(extras.length > 0 && (toSafeJson(Object.fromEntries(extras), secrets) as object)),
    exhausted: failure.exhausted ?? (Failure.isFailure(failure.cause) ? failure.cause.exhausted : undefined),
    message: toSafeText(failure.message, secrets),
    alternatives: failure.alternatives?.map((alternative) => toSafeText(alternative, secrets)),
    cause: safeCause(failure.cause, secrets, failure.category === "crash"),
    findings: undefined,
    progress: undefined,
    usage: undefined,
    ...changes,
    attempted: attempted && {
      source: toSafeText(attempted.source, secrets),
      query: toSafeText(attempted.query, secrets)
    }
  })
}

export const isRefusal = (failure: Pick<Failure.Failure, "category" | "reason"> | undefined): boolean =>
  failure?.category === "business" && failure.reason === "refused"

/** The failures that show that a write was turned away before it took effect. */
const rejections: Record<Failure.Category, (reason: string) => boolean> = {
  transient: (reason) => reason === "rate_limited" || reason === "circuit_open",
  permanent: () => true,
  validation: (reason) => reason === "invalid_input",
  permission: () => true,
  business: () => true,
  budget: (reason) => reason === "context_overflow",
  crash: () => false
}

/** Whether a write that ended in this failure may have taken effect. */
export const mayHaveLanded = (failure: Failure.Failure): boolean =>
  failure.landed ?? !rejections[failure.category](failure.reason)
