import * as Effect from "effect/Effect"
import * as Random from "effect/Random"

export * from "effect/Random"
export { nextBetween as nextRange } from "effect/Random"

export const make = (seed: number) => {
  const random = Effect.runSync(Random.withSeed(Random.Random, seed))
  return { ...random, next: Effect.sync(() => random.nextDoubleUnsafe()) }
}

/** Effect 4's may give `max` too. */
export const nextIntBetween = (min: number, max: number) => Random.nextIntBetween(min, max, { halfOpen: true })
