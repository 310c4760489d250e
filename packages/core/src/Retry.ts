/** Local recovery, inside a subagent or anywhere else. */
import type * as Effect from "effect/Effect"
import type * as Schedule from "effect/Schedule"
import type * as Failure from "./Failure.js"
import { retryLocally } from "./internal/recovery/localRetry.js"
import { standard } from "./internal/recovery/retry.js"

/** The default: three attempts, exponential from 500 ms, jittered. */
export const defaultSchedule: Schedule.Schedule<unknown> = standard

/**
 * Retries an effect while it fails in a way that can recover. The schedule decides when, never whether. A stated
 * `retryAfter` is a minimum, and one over 60 seconds or past the deadline is not waited for. Nothing is retried once a
 * write in it may have landed, and no outer layer retries what this one gave up on.
 *
 * @example
 * ```ts
 * import { type Failure, Ledger, Retry } from "@understudy/core"
 * import { type Effect, Schedule } from "effect"
 *
 * declare const fetchPrice: (item: string) => Effect.Effect<number, Failure.Failure>
 *
 * // Only this call is repeated, and not the whole subagent.
 * const price = Ledger.observe("catalogue", "tea")(fetchPrice("tea")).pipe(Retry.transient(Schedule.recurs(4)))
 * ```
 */
export const transient =
  <Own = never, RS = never>(
    schedule: Schedule.Schedule<unknown, Failure.Failure, RS> = standard,
    options?: {
      /** How to read errors of your own. Without it, only failures are retried. */
      readonly classify?: ((error: Own) => Failure.Failure) | undefined
    }
  ) =>
  <A, E extends ([Own] extends [never] ? unknown : Own | Failure.Failure), R>(
    work: Effect.Effect<A, E, R>
  ): Effect.Effect<A, E, R | RS> =>
    // The constraint on `E` makes any error that is not a failure an `Own`.
    retryLocally(work, schedule, options?.classify as ((error: E) => Failure.Failure) | undefined)
