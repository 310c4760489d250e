/** A subagent's own limits, which hold across every fan-out that uses it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"

export interface Rate {
  readonly limit: number
  readonly interval: number
}

/** Starts `work` once `ready` has succeeded and the limits allow. */
export type Limiter = <A, E, R>(ready: Effect.Effect<void>, work: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>

/**
 * A sliding window. Effect's `RateLimiter` needs a scope, which a subagent does not have, and would count an attempt
 * when it joins the queue for a permit and not when it starts.
 */
const pace = ({ limit, interval }: Rate): ((ready: Effect.Effect<void>) => Effect.Effect<void>) => {
  const turnstile = Effect.unsafeMakeSemaphore(1)
  // Times from one clock mean nothing on another, as when tests share a subagent.
  const startsByClock = new WeakMap<Clock.Clock, Array<number>>()
  return (ready) =>
    Effect.gen(function* () {
      const clock = yield* Effect.clock
      const starts = startsByClock.get(clock) ?? []
      startsByClock.set(clock, starts)
      const wait = (starts.at(-limit) ?? -Infinity) + interval - (yield* Clock.currentTimeMillis)
      if (wait > 0) yield* Effect.sleep(wait)
      yield* ready
      if (starts.push(yield* Clock.currentTimeMillis) > limit) starts.shift()
    }).pipe(turnstile.withPermits(1))
}

export const make = (concurrency: number | undefined, rate: Rate | undefined): Limiter | undefined => {
  const paced = rate && pace(rate)
  const start: Limiter = (ready, work) => Effect.flatMap(paced ? paced(ready) : ready, () => work)
  if (concurrency === undefined) return paced && start
  const semaphore = Effect.unsafeMakeSemaphore(concurrency)
  return (ready, work) => semaphore.withPermits(1)(start(ready, work))
}
