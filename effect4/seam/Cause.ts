import * as Cause from "effect/Cause"
import * as Option from "effect/Option"
import * as Result from "effect/Result"

export * from "effect/Cause"
export { findErrorOption as failureOption, hasDies as isDie, hasFails as isFailure } from "effect/Cause"
// Effect 3 wraps an error to attach its span. Effect 4 leaves it as it is.
export { identity as originalError } from "effect/Function"

export const dieOption = (cause: Cause.Cause<unknown>): Option.Option<unknown> =>
  Result.getSuccess(Cause.findDefect(cause))

/** True of an empty cause too, which `hasInterruptsOnly` is not. */
export const isInterruptedOnly = (cause: Cause.Cause<unknown>): boolean => cause.reasons.every(Cause.isInterruptReason)

/** Drops each error that is `None`, and gives `None` if nothing is left. */
export const flipCauseOption = <E>(cause: Cause.Cause<Option.Option<E>>): Option.Option<Cause.Cause<E>> => {
  const reasons = cause.reasons.flatMap((reason): ReadonlyArray<Cause.Reason<E>> =>
    Cause.isFailReason(reason) ? Option.toArray(reason.error).map((error) => Cause.makeFailReason(error)) : [reason]
  )
  return reasons.length === 0 ? Option.none() : Option.some(Cause.fromReasons(reasons))
}
