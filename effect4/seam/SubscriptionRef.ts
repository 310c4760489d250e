import * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import * as Native from "effect/SubscriptionRef"

export * from "effect/SubscriptionRef"

/** On Effect 4, `changes` is a function of the module. */
export interface SubscriptionRef<A> extends Native.SubscriptionRef<A> {
  readonly changes: Stream.Stream<A>
}

export const make = <A>(value: A): Effect.Effect<SubscriptionRef<A>> =>
  Effect.map(Native.make(value), (ref) => Object.assign(ref, { changes: Native.changes(ref) }))
