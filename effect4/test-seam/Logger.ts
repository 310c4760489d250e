import * as Logger from "effect/Logger"

export * from "../seam/Logger.js"
export { formatJson as jsonLogger, formatSimple as stringLogger } from "effect/Logger"

/** The tests only ever replace the default logger. */
export const replace = (_default: unknown, logger: Logger.Logger<unknown, unknown>) =>
  Logger.layer([logger, Logger.tracerLogger])
