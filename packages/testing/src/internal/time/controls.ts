/** What a simulated run is steered by, in terms that are the same on Effect 3 and 4. */
import type * as Duration from "effect/Duration"
import type * as Effect from "effect/Effect"
import type * as Fiber from "effect/Fiber"

export type AnyFiber = Fiber.RuntimeFiber<unknown, unknown>

/** What a `Clock` is made from. */
export interface Time {
  /** In milliseconds. */
  readonly now: number
  readonly nanos: bigint
  sleep(duration: Duration.Duration): Effect.Effect<void>
}

/** What a `Scheduler` is made from. */
export interface Steps {
  /** Whether fibers are being run just now, and may go on. */
  readonly isRunning: boolean
  /** Notes a fiber that belongs to the run. */
  track(fiber: AnyFiber): void
  /** Counts a fiber's next operation, and says whether it must yield first. */
  beforeOperation(fiber: AnyFiber): boolean
  /** Queues a task. Those that have the same `source` keep their order under a shuffle, since Effect relies on it. */
  schedule(task: () => void, priority: number, source: unknown): void
}

/** Seeded numbers. */
export interface Draws {
  /** From 0 up to, but not including, 1. */
  number(): number
  /** From 0 up to, but not including, `limit`. */
  integer(limit: number): number
}

export interface Controls {
  readonly time: Time
  readonly steps: Steps
  /** For Effect's `Random`. */
  readonly seed: number
}
