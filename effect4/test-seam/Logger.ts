import * as Effect from "effect/Effect"
import * as Logger from "effect/Logger"
import type * as LogLevel from "effect/LogLevel"
import * as References from "effect/References"

export * from "effect/Logger"
export { formatJson as jsonLogger, formatSimple as stringLogger } from "effect/Logger"

/** The tests only ever replace the default logger. */
export const replace = (_default: unknown, logger: Logger.Logger<unknown, unknown>) =>
  Logger.layer([logger, Logger.tracerLogger])

export const withMinimumLogLevel = (level: LogLevel.LogLevel) =>
  Effect.provideService(References.MinimumLogLevel, level)
