/** Which recoveries a failed task allows. */
import type { NonEmptyReadonlyArray } from "effect/Array"
import type { Attempt } from "../Attempt.js"
import type { Category, Failure } from "../Failure.js"
import * as Recovery from "../Recovery.js"
import { isRefusal } from "./failures.js"
import { hasLanded } from "./work.js"

type Kind = Exclude<Recovery.Recovery["_tag"], "Stop">

/** In order of preference. */
const table: Record<Category, ReadonlyArray<Kind>> = {
  transient: ["Reroute", "Answer"],
  permanent: ["Repair", "Reroute", "Answer"],
  validation: ["Repair", "Reroute", "Answer"],
  permission: ["Reroute", "Answer"],
  business: ["Reroute"],
  budget: ["Continue", "Split", "Answer"],
  crash: ["Reroute", "Answer"]
}

const wasRefused = (attempt: Attempt): boolean =>
  isRefusal(attempt.failure) || attempt.misses.some((call) => isRefusal(call.failure) && call.waived === undefined)

const outgrew = (attempt: Attempt): boolean => attempt.failure?.category === "budget"

/**
 * The recoveries among `unused` that fit the failure, then `Stop`. The whole history counts: a write, a refusal or
 * an overrun in any attempt rules out what it ruled out at the time.
 */
export const allowed = (
  failure: Failure,
  attempts: ReadonlyArray<Attempt>,
  unused: ReadonlyArray<Recovery.Recovery>
): NonEmptyReadonlyArray<Recovery.Recovery> => {
  if (attempts.some((attempt) => hasLanded(attempt) || wasRefused(attempt))) return [Recovery.Stop()]
  const fits = (kind: Kind): boolean => {
    // An exhausted turn limit is a nested task's, and its question has been asked.
    if (kind === "Continue") return failure.reason === "turns" && !failure.exhausted
    return (kind !== "Reroute" && kind !== "Repair") || !attempts.some(outgrew)
  }
  const fitting = table[failure.category].filter(fits).flatMap((kind) => unused.filter(({ _tag }) => _tag === kind))
  const [first = Recovery.Stop(), ...rest] = [...fitting, Recovery.Stop()]
  return [first, ...rest]
}
