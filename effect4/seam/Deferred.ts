import * as Deferred from "effect/Deferred"
import * as Effect from "./Effect.js"

export * from "effect/Deferred"
export { doneUnsafe as unsafeDone } from "effect/Deferred"

export const unsafeMake = <A, E = never>(_blockingOn: unknown): Deferred.Deferred<A, E> => Deferred.makeUnsafe()

/** The waiter does not go on inside the call that completes it. See `turns.ts`. */
const wait = <A, E>(deferred: Deferred.Deferred<A, E>): Effect.Effect<A, E> =>
  Effect.suspend(() => {
    const result = Deferred.await(deferred)
    if (Deferred.isDoneUnsafe(deferred)) return result
    return Effect.flatMap(Effect.exit(result), (exit) => Effect.andThen(Effect.yieldNow(), exit))
  })

export { wait as await }
