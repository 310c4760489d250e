/** A clock that moves only when it is told to. `TestClock` spends real milliseconds at every step. */
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type { Time } from "./controls.js"
import type { Shuffle } from "./shuffle.js"

interface Sleeper {
  readonly at: number
  readonly wake: () => void
}

export class VirtualClock implements Time {
  readonly #sleepers = new Set<Sleeper>()
  #now = 0

  get now(): number {
    return this.#now
  }

  get nanos(): bigint {
    return BigInt(Math.round(this.#now * 1_000_000))
  }

  sleep(duration: Duration.Duration): Effect.Effect<void> {
    return Effect.async((resume) => {
      // On Effect 4, a duration can be negative.
      const sleeper = { at: this.#now + Math.max(0, Duration.toMillis(duration)), wake: () => resume(Effect.void) }
      this.#sleepers.add(sleeper)
      return Effect.sync(() => this.#sleepers.delete(sleeper))
    })
  }

  /** Milliseconds until a sleeper is due, or `Infinity` if none ever is. */
  get untilNext(): number {
    return this.#nextTime() - this.#now
  }

  /**
   * Moves to the next sleeper's time and wakes it. Of several that are due together, only the first to have slept
   * wakes, so that everything it causes happens before the next one wakes. A shuffle wakes any one or more of them
   * instead.
   */
  advance(shuffle?: Shuffle): void {
    const at = this.#nextTime()
    if (at === Infinity) return
    this.#now = at
    const due = [...this.#sleepers].filter((sleeper) => sleeper.at === at)
    do {
      for (const sleeper of due.splice(shuffle?.pick(due.length) ?? 0, 1)) {
        this.#sleepers.delete(sleeper)
        sleeper.wake()
      }
    } while (due.length > 0 && shuffle?.pick(2) === 1)
  }

  #nextTime(): number {
    let next = Infinity
    for (const { at } of this.#sleepers) next = Math.min(next, at)
    return next
  }
}
