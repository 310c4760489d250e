/** Local recovery, inside a subagent or anywhere else. */
import * as Clock from "effect/Clock"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import type * as Schedule from "effect/Schedule"
import * as Failure from "./Failure.js"
import { mayHaveLanded, sanitize } from "./internal/failures.js"
import type { Entry } from "./internal/ledger.js"
import { currentLive, isWriting, writeLogs } from "./internal/live.js"
import { exhaust, gaveUpOn, Retries, sleepUntil, standard } from "./internal/retry.js"

/** The default: three attempts, exponential from 500 ms, jittered. */
export const defaultSchedule: Schedule.Schedule<unknown> = standard

/**
 * Retries an effect while it fails in a way that can recover. The schedule decides when, never whether. A stated
 * `retryAfter` is a minimum, and one over 60 seconds or past the deadline is not waited for. Nothing is retried once
 * a write in it may have landed, and no outer layer retries what this one gave up on.
 *
 * @example
 * Ledger.observe("catalogue", item)(fetchPrice(item)).pipe(Retry.transient())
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
    Effect.gen(function* () {
      const live = yield* FiberRef.get(currentLive)
      const isWrite = yield* FiberRef.get(isWriting)
      const writes = new Set<Entry>()
      const logged = live ? Effect.locallyWith(work, writeLogs, (logs) => [...logs, writes]) : work
      const retries = new Retries(schedule, live?.terms.deadline ?? Infinity)
      while (true) {
        yield* FiberRef.set(gaveUpOn, undefined)
        const result = yield* Effect.either(logged)
        if (result._tag === "Right") return result.right
        const error = result.left
        // The constraint on `E` makes any other error an `Own`.
        const failure = Failure.isFailure(error) ? error : options?.classify?.(error as unknown as Own)
        if (!failure) return yield* Effect.fail(error)

        const hasWritten =
          [...writes].some((write) => live?.ledger.writes.has(write)) || (isWrite && mayHaveLanded(failure))
        const isSpent = (yield* FiberRef.get(gaveUpOn)) === error
        const now = yield* Clock.currentTimeMillis
        const at = hasWritten || isSpent ? undefined : yield* retries.next(failure, now)
        if (at === undefined) {
          if (Failure.isFailure(error)) {
            const exhausted = exhaust(error)
            live?.ledger.exhaust(error, exhausted)
            return yield* Effect.fail(exhausted)
          }
          return yield* Effect.zipRight(FiberRef.set(gaveUpOn, error), Effect.fail(error))
        }
        if (!live) {
          yield* sleepUntil(at)
          continue
        }
        const { setting, key, secrets } = live.terms
        setting.emit?.({ _tag: "Retrying", key, failure: sanitize(failure, secrets), delay: Duration.millis(at - now) })
        yield* live.waiting(sleepUntil(at), false)
        setting.emit?.({ _tag: "Waiting", key, on: "nothing", detail: "" })
      }
    })
