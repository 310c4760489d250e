/** How a task ended. Outcomes are types only: a fan-out makes them, and nothing else can. */
import * as Effect from "effect/Effect"
import { PermanentError } from "./Failure.js"
import * as internal from "./internal/report/outcome.js"
import type { Outcome } from "./internal/report/outcome.js"

export type { Answered, Delivered, Gap, Incomplete, Outcome } from "./internal/report/outcome.js"

/**
 * Tells whether a value is an outcome that a fan-out made. A copy of one is not.
 *
 * @example
 * ```ts
 * import { Outcome } from "@understudy/core"
 *
 * const keyOf = (value: unknown) => (Outcome.isOutcome(value) ? value.key : undefined)
 * ```
 */
export const isOutcome: (value: unknown) => value is Outcome = internal.isOutcome

/**
 * Gives the delivered value, or fails with a `dependency` failure. A coordinator's own answer is not a delivered value.
 *
 * @example
 * ```ts
 * import { Fanout, Outcome, type Subagent, Task } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const prices: Subagent.Evidence<string, number>
 *
 * const price = Effect.flatMap(Fanout.run({ tea: Task.make(prices, "tea") }), ({ outcomes }) =>
 *   Outcome.value(outcomes.tea)
 * )
 * ```
 */
export const value = <A>(outcome: Outcome<A>): Effect.Effect<A, PermanentError> =>
  Effect.suspend(() => {
    internal.checkOutcome("Outcome.value", outcome)
    if (outcome._tag === "Delivered") return Effect.succeed(outcome.value)
    const why = outcome._tag === "Answered" ? `${outcome.by} answered in its place` : outcome.failure.message
    return Effect.fail(
      new PermanentError({ reason: "dependency", message: `The task "${outcome.key}" was not delivered: ${why}` })
    )
  })
