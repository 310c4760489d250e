/** A clock that moves only when it is told to. `TestClock` spends real milliseconds at every step. */
import * as Clock from "effect/Clock"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"

interface Sleeper {
  readonly at: number
  readonly wake: () => void
}

export class VirtualClock implements Clock.Clock {
  readonly [Clock.ClockTypeId]: Clock.ClockTypeId = Clock.ClockTypeId
  readonly currentTimeMillis = Effect.sync(() => this.unsafeCurrentTimeMillis())
  readonly currentTimeNanos = Effect.sync(() => this.unsafeCurrentTimeNanos())
  readonly #sleepers = new Set<Sleeper>()
  #now = 0

  unsafeCurrentTimeMillis(): number {
    return this.#now
  }

  unsafeCurrentTimeNanos(): bigint {
    return BigInt(Math.round(this.#now * 1_000_000))
  }

  sleep(duration: Duration.Duration): Effect.Effect<void> {
    return Effect.async((resume) => {
      const sleeper = { at: this.#now + Duration.toMillis(duration), wake: () => resume(Effect.void) }
      this.#sleepers.add(sleeper)
      return Effect.sync(() => this.#sleepers.delete(sleeper))
    })
  }

  /** Milliseconds until a sleeper is due, or `Infinity` if none ever is. */
  get untilNext(): number {
    return (this.#next()?.at ?? Infinity) - this.#now
  }

  /** Wakes one sleeper, so that all it sets off has happened before another that is due at the same time wakes. */
  advance(): void {
    const next = this.#next()
    if (!next) return
    this.#sleepers.delete(next)
    this.#now = next.at
    next.wake()
  }

  #next(): Sleeper | undefined {
    let next: Sleeper | undefined
    for (const sleeper of this.#sleepers) if (sleeper.at < (next?.at ?? Infinity)) next = sleeper
    return next
  }
}
