import * as Effect from "effect/Effect"
import * as Either from "effect/Either"

/** An `Either` is an effect already on Effect 3, but not on Effect 4. */
export const fromEither = <A, E>(either: Either.Either<A, E>): Effect.Effect<A, E> =>
  Either.isRight(either) ? Effect.succeed(either.right) : Effect.fail(either.left)
