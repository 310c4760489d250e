import * as Cause from "effect/Cause"
import * as Channel from "effect/Channel"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Pull from "effect/Pull"
import * as Result from "effect/Result"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"

export * from "effect/Stream"
export {
  catch as catchAll,
  flattenIterable as flattenChunks,
  flattenIterable as flattenIterables,
  fromEffectDrain as execute,
  provide as provideLayer,
  TypeId as StreamTypeId,
  unwrap as unwrapScoped
} from "effect/Stream"

export const dieMessage = (message: string): Stream.Stream<never> => Stream.die(new Error(message))

/** The scope is not put in the context, as `unwrap` would. */
export const unwrapScopedWith = <A, E, R, E2, R2>(
  make: (scope: Scope.Scope) => Effect.Effect<Stream.Stream<A, E, R>, E2, R2>
): Stream.Stream<A, E | E2, R | R2> =>
  Stream.fromChannel(
    Channel.fromTransform((_, scope) =>
      Effect.flatMap(make(scope), (stream) => Channel.toTransform(Stream.toChannel(stream))(Cause.done(), scope))
    )
  )

// Effect 3 ends a stream with the error `None`, and Effect 4 with the error `Done`.

export const repeatEffectOption = <A, E, R>(next: Effect.Effect<A, Option.Option<E>, R>): Stream.Stream<A, E, R> =>
  Stream.fromEffectRepeat(
    Effect.mapError(
      next,
      Option.getOrElse(() => Cause.Done())
    )
  ) as Stream.Stream<A, E, R> // Only `Done` is excluded.

export const repeatEffectChunkOption = <A, E, R>(
  next: Effect.Effect<ReadonlyArray<A>, Option.Option<E>, R>
): Stream.Stream<A, E, R> => Stream.flattenIterable(repeatEffectOption(next))

export const toPull = <A, E, R>(
  stream: Stream.Stream<A, E, R>
): Effect.Effect<Effect.Effect<ReadonlyArray<A>, Option.Option<E>>, never, R | Scope.Scope> =>
  Effect.map(
    Stream.toPull(stream),
    Effect.catchCause((cause) =>
      Result.match(Pull.filterDone(cause), {
        onSuccess: () => Effect.fail(Option.none()),
        onFailure: (failed) => Effect.failCause(Cause.map(failed as Cause.Cause<E>, Option.some)) // As above.
      })
    )
  )

export const mapConcat = <A, B, E, R>(
  stream: Stream.Stream<A, E, R>,
  f: (one: A) => Iterable<B>
): Stream.Stream<B, E, R> => Stream.flattenIterable(Stream.map(stream, f))
