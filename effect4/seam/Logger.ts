import * as Effect from "effect/Effect"
import { dual } from "effect/Function"
import type { LogLevel } from "effect/LogLevel"
import * as References from "effect/References"

export * from "effect/Logger"

export const withMinimumLogLevel: {
  (level: LogLevel): <A, E, R>(work: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>
  <A, E, R>(work: Effect.Effect<A, E, R>, level: LogLevel): Effect.Effect<A, E, R>
} = dual(2, <A, E, R>(work: Effect.Effect<A, E, R>, level: LogLevel) =>
  Effect.provideService(work, References.MinimumLogLevel, level)
)
