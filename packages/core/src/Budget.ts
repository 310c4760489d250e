/** Limits on what a subagent or a whole fan-out may spend. */
import type * as Duration from "effect/Duration"

/**
 * Nested work draws on the budgets above it, and failed attempts count. Once a limit is reached no attempt or model
 * turn starts, so a total can pass it by what the turns then running go on to use.
 */
export interface Budget {
  readonly tokens?: number | undefined
  readonly cost?: number | undefined
  readonly turns?: number | undefined
  /** Running work is interrupted when it is up. */
  readonly time?: Duration.DurationInput | undefined
}
