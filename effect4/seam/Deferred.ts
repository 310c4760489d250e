import * as Deferred from "effect/Deferred"

export * from "effect/Deferred"
export { doneUnsafe as unsafeDone } from "effect/Deferred"

export const unsafeMake = <A, E = never>(_blockingOn: unknown): Deferred.Deferred<A, E> => Deferred.makeUnsafe()
