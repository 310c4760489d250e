/** A mailbox is a `Queue` that can end. */
import type * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Queue from "effect/Queue"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"

interface Readable<A, E> {
  readonly queue: Queue.Dequeue<A, E | Cause.Done>
}

interface Mailbox<A, E> extends Readable<A, E> {
  readonly queue: Queue.Queue<A, E | Cause.Done>
  unsafeOffer(one: A): boolean
  unsafeSize(): Option.Option<number>
}

export const make = <A, E = never>(): Effect.Effect<Mailbox<A, E>> =>
  Effect.map(Queue.unbounded<A, E | Cause.Done>(), (queue) => ({
    queue,
    unsafeOffer: (one) => Queue.offerUnsafe(queue, one),
    unsafeSize: () => Option.some(Queue.sizeUnsafe(queue))
  }))

export const fromStream = <A, E, R>(
  stream: Stream.Stream<A, E, R>,
  options: { readonly capacity: number }
): Effect.Effect<Readable<A, E>, never, R | Scope.Scope> =>
  Effect.map(Stream.toQueue(stream, options), (queue) => ({ queue }))

export const into =
  <A, E>({ queue }: Mailbox<A, E>) =>
  <R>(work: Effect.Effect<unknown, E, R>): Effect.Effect<boolean, never, R> =>
    Queue.into(work, queue)

export const toStream = <A, E>({ queue }: Readable<A, E>): Stream.Stream<A, E> => Stream.fromQueue(queue)
