/** Decides whether a failure is tried again, and when. */
import * as Cause from "effect/Cause"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import * as Schedule from "effect/Schedule"
import * as ScheduleDecision from "effect/ScheduleDecision"
import * as ScheduleIntervals from "effect/ScheduleIntervals"
import * as Failure from "../Failure.js"

/** A longer stated wait is not waited for. */
export const MAX_STATED_WAIT = 60_000

/** Bounds a schedule that never ends. */
const MAX_ATTEMPTS = 100

export const standard: Schedule.Schedule<unknown> = Schedule.exponential("500 millis").pipe(
  Schedule.jittered,
  Schedule.intersect(Schedule.recurs(2))
)

/** The error that a local retry last gave up on. A user's own error type has no `exhausted` field to say so. */
export const gaveUpOn: FiberRef.FiberRef<unknown> = FiberRef.unsafeMake<unknown>(undefined)

export const statedWait = (failure: Failure.Failure): number =>
  failure.retryAfter === undefined ? 0 : Duration.toMillis(failure.retryAfter)

/** Crashes and timeouts are slow or likely to recur, so each gets one more try. */
const rationOf = (failure: Failure.Failure): string | undefined =>
  failure.category === "crash" ? "crash" : failure.reason === "timeout" ? "timeout" : undefined

export const mayRetry = (failure: Failure.Failure, retried: ReadonlyArray<Failure.Failure>): boolean => {
  if (!failure.isRetryable || failure.exhausted || failure.landed) return false
  if (statedWait(failure) > MAX_STATED_WAIT || retried.length + 1 >= MAX_ATTEMPTS) return false
  const ration = rationOf(failure)
  return ration === undefined || !retried.some((earlier) => rationOf(earlier) === ration)
}

/** Marks a failure on its way out of a retry layer. */
export const exhaust = <F extends Failure.Failure>(failure: F): F =>
  failure.isRetryable && !failure.exhausted ? Failure.copy(failure, { exhausted: true }) : failure

/** One series of retries. The schedule says when; `mayRetry` says whether. */
export class Retries<R> {
  readonly #schedule: Schedule.Schedule<unknown, Failure.Failure, R>
  readonly #deadline: number
  readonly #retried: Array<Failure.Failure> = []
  #state: unknown

  constructor(schedule: Schedule.Schedule<unknown, Failure.Failure, R>, deadline: number) {
    this.#schedule = schedule
    this.#deadline = deadline
    this.#state = schedule.initial
  }

  /** The time of the next try, if there is to be one. It counts from `failedAt`, so a replay does not wait again. */
  next(failure: Failure.Failure, failedAt: number): Effect.Effect<number | undefined, never, R> {
    const earliest = failedAt + statedWait(failure)
    if (!mayRetry(failure, this.#retried)) return Effect.succeed(undefined)
    // A schedule that interrupts itself has a bug, and must not pass for an interruption of the task.
    const step = Effect.catchAllCause(this.#schedule.step(failedAt, failure, this.#state), (cause) =>
      Effect.die(Cause.squash(cause))
    )
    return Effect.map(step, ([state, , decision]) => {
      if (ScheduleDecision.isDone(decision)) return undefined
      this.#state = state
      this.#retried.push(failure)
      const at = Math.max(earliest, ScheduleIntervals.start(decision.intervals))
      return at < this.#deadline ? at : undefined
    })
  }
}

/** Platform timers can fire a millisecond early, and a stated wait is a minimum. */
export const sleepUntil = (time: number): Effect.Effect<void> =>
  Effect.clockWith((clock) => {
    const wait = Math.ceil(time - clock.unsafeCurrentTimeMillis())
    return wait > 0 ? Effect.zipRight(clock.sleep(Duration.millis(wait)), sleepUntil(time)) : Effect.void
  })
