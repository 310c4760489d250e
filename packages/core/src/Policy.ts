/** How a coordinator chooses among the recoveries that a failed task allows. */
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import type { Attempt, Grounding } from "./Attempt.js"
import type { Failure } from "./Failure.js"
import type { Recovery } from "./Recovery.js"

/** A task that has failed, after its retries. */
export interface Situation {
  readonly key: string
  readonly prompt: string
  readonly grounding: Grounding
  readonly failure: Failure
  readonly attempts: ReadonlyArray<Attempt>
  /** In the standard order of preference. `Stop` is always last. */
  readonly allowed: Arr.NonEmptyReadonlyArray<Recovery>
}

/**
 * Picks one of `situation.allowed`, and is asked again if that recovery fails. A policy that picks anything else, dies
 * or takes over 15 minutes stops its task, and the report says why.
 */
export type Policy<R = never> = (situation: Situation) => Effect.Effect<Recovery, never, R>

/**
 * Picks the first recovery that is allowed. It is the default policy.
 *
 * @example
 * ```ts
 * import { Policy, Recovery } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * const thrifty: Policy.Policy = (situation) =>
 *   situation.attempts.length > 4 ? Effect.succeed(Recovery.Stop()) : Policy.standard(situation)
 * ```
 */
export const standard: Policy = (situation) => Effect.succeed(Arr.headNonEmpty(situation.allowed))
