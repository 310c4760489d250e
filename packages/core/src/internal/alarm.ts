/** One timer for many deadlines. `Effect.timeout` on each attempt would cost more than the rest of the runtime. */
import type * as Clock from "effect/Clock"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import type * as Scheduler from "effect/Scheduler"

/** Something that is due at a time. The time may move later freely; `set` it again when it moves earlier. */
export interface Watch {
  dueAt(): number
  ring(now: number): void
}

/** The longest wait that a platform timer can hold. */
const MAX_SLEEP = 2 ** 31 - 1

/** How long attempts may follow one another without giving the event loop a turn. */
const BREATH = 50

/** Fewer attempts than this in that time were mostly waiting, and the loop has had its turns. */
const BUSY = 16

export class Alarm {
  readonly #clock: Clock.Clock
  readonly #scheduler: Scheduler.Scheduler
  readonly #watches = new Set<Watch>()
  #sleeper: Fiber.RuntimeFiber<void> | undefined
  #wakeAt = Infinity
  #breathedAt: number
  #starts = 0
  #breath: Fiber.RuntimeFiber<void> | undefined

  constructor(clock: Clock.Clock, scheduler: Scheduler.Scheduler) {
    this.#clock = clock
    this.#scheduler = scheduler
    this.#breathedAt = this.now()
  }

  now(): number {
    return this.#clock.unsafeCurrentTimeMillis()
  }

  set(watch: Watch): void {
    this.#watches.add(watch)
    const dueAt = watch.dueAt()
    if (dueAt < this.#wakeAt) this.#sleepUntil(dueAt)
  }

  /** No timer outlives the last watch. */
  clear(watch: Watch): void {
    if (this.#watches.delete(watch) && this.#watches.size === 0) this.#sleepUntil(Infinity)
  }

  /** Keeps the timer between the attempts of some work, so that it is not made anew for each. */
  during<A>(work: Effect.Effect<A>): Effect.Effect<A> {
    const placeholder: Watch = { dueAt: () => Infinity, ring: () => undefined }
    return Effect.acquireUseRelease(
      Effect.sync(() => this.set(placeholder)),
      () => work,
      () => Effect.sync(() => this.clear(placeholder))
    )
  }

  /**
   * The pause to make before an attempt, if one is due. Work without real I/O runs on microtasks alone, and would starve timers if it never paused. Everyone waits for the
   * same timer: with one each, the platform would run a whole stretch of work between any two of them.
   */
  breath(): Effect.Effect<unknown> | undefined {
    if (++this.#starts < BUSY || this.now() - this.#breathedAt < BREATH) return undefined
    if (!this.#breath || this.#breath.unsafePoll()) {
      const pause = Effect.map(this.#clock.sleep(Duration.zero), () => {
        this.#breathedAt = this.now()
        this.#starts = 0
      })
      this.#breath = Effect.runFork(pause, { scheduler: this.#scheduler })
    }
    return Fiber.await(this.#breath)
  }

  #sleepUntil(time: number): void {
    this.#sleeper?.unsafeInterruptAsFork(this.#sleeper.id())
    this.#sleeper = undefined
    this.#wakeAt = time
    if (time === Infinity) return
    const wait = Duration.millis(Math.min(Math.max(time - this.now(), 1), MAX_SLEEP))
    const sleep = Effect.map(this.#clock.sleep(wait), () => this.#wake())
    this.#sleeper = Effect.runFork(sleep, { scheduler: this.#scheduler })
  }

  #wake(): void {
    this.#sleeper = undefined
    const now = this.now()
    let next = Infinity
    for (const watch of [...this.#watches]) if (watch.dueAt() <= now) watch.ring(now)
    for (const watch of this.#watches) next = Math.min(next, watch.dueAt())
    this.#sleepUntil(next)
  }
}
