/** Each line of Effect has its own version of this file. */
import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"

/** The services to provide to later work. The clock, the logger and the attempt stay those of whoever runs it. */
export const currentServices = <R>(): Effect.Effect<Context.Context<R>, never, R> => Effect.context()
