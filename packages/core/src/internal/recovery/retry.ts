/** Decides whether a failure is tried again, and when. */
import * as Cause from "effect/Cause"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as Failure from "../../Failure.js"
import type { SteadyClock } from "../attempt/clock.js"
import { type Step, stepperOf } from "../runtime.js"

/** A longer stated wait is not waited for. */
export const MAX_STATED_WAIT = 60_000

/** Bounds a schedule that never ends. */
const MAX_ATTEMPTS = 100

export const standard: Schedule.Schedule<unknown> = Schedule.exponential("500 millis").pipe(
  Schedule.jittered,
  Schedule.intersect(Schedule.recurs(2))
)

export const statedWait = (failure: Failure.Failure): number =>
  failure.retryAfter === undefined ? 0 : Duration.toMillis(failure.retryAfter)

/** Crashes and timeouts are slow or likely to recur, so each gets one more try. */
const onceOnly = (failure: Failure.Failure): string | undefined =>
  failure.category === "crash" ? "crash" : failure.reason === "timeout" ? "timeout" : undefined

const mayRetry = (failure: Failure.Failure, retried: ReadonlyArray<Failure.Failure>): boolean => {
  if (!failure.isRetryable || failure.exhausted || failure.landed) return false
  if (statedWait(failure) > MAX_STATED_WAIT || retried.length + 1 >= MAX_ATTEMPTS) return false
  const kind = onceOnly(failure)
  return kind === undefined || !retried.some((earlier) => onceOnly(earlier) === kind)
}

/** Marks a failure on its way out of a retry layer. */
export const exhaust = <F extends Failure.Failure>(failure: F): F =>
  failure.isRetryable && !failure.exhausted ? Failure.copy(failure, { exhausted: true }) : failure

/**
 * The milliseconds left before a retry. Both times are timestamps, since a journal keeps them: after a restart, part of
 * the wait may be over. Setting the system's clock back cannot make it longer.
 */
export const waitBefore = (retryAt: number, failedAt: number, clock: SteadyClock): number =>
  retryAt - Math.max(failedAt, clock.timestamp())

/** One series of retries. The schedule says when; `mayRetry` says whether. */
export class Retries<R> {
  readonly #step: Step<Failure.Failure, R>
  readonly #retried: Array<Failure.Failure> = []

  constructor(schedule: Schedule.Schedule<unknown, Failure.Failure, R>) {
    this.#step = stepperOf(schedule)
  }

  /** The timestamp of the next try, if there is to be one within `timeLeft`. */
  next(
    failure: Failure.Failure,
    failedAt: number,
    clock: SteadyClock,
    timeLeft: number
  ): Effect.Effect<number | undefined, never, R> {
    if (!mayRetry(failure, this.#retried)) return Effect.succeed(undefined)
    // A schedule that interrupts itself has a bug, and must not pass for an interruption of the task.
    const step = Effect.catchAllCause(
      Effect.suspend(() => this.#step(failedAt, failure)),
      (cause) => Effect.die(Cause.squash(cause))
    )
    return Effect.map(step, (scheduled) => {
      if (scheduled === undefined) return undefined
      this.#retried.push(failure)
      const at = Math.max(failedAt + statedWait(failure), scheduled)
      return waitBefore(at, failedAt, clock) < timeLeft ? at : undefined
    })
  }
}
