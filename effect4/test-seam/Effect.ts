import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Random from "effect/Random"

export * from "../seam/Effect.js"
// A test forks as a user would, with Effect 4's own timing.
export { catch as orElse, forkChild as fork } from "effect/Effect"
export { into as intoDeferred } from "effect/Deferred"

type Any = Effect.Effect<unknown, unknown, unknown>

export const cause = (work: Any) => Effect.matchCause(work, { onFailure: (why) => why, onSuccess: () => Cause.empty })

export const merge = (work: Any) => Effect.catch(work, Effect.succeed)

export const repeatN = (work: Any, times: number) => Effect.repeat(work, { times })

export const withRandom = (random: Random.Random) => Effect.provideService(Random.Random, random)

export const allSuccesses = (all: ReadonlyArray<Any>) =>
  Effect.map(Effect.forEach(all, Effect.exit), (exits) => exits.filter(Exit.isSuccess).map(({ value }) => value))
