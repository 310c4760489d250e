import * as Duration from "effect/Duration"
import type * as Option from "effect/Option"

export * from "effect/Duration"
export type { Input as DurationInput } from "effect/Duration"

/** Effect 3 has no negative durations. */
export const decode = (input: Duration.Input): Duration.Duration =>
  Duration.max(Duration.fromInputUnsafe(input), Duration.zero)

export const decodeUnknown = (input: unknown): Option.Option<Duration.Duration> =>
  Duration.fromInput(input as Duration.Input) // It checks what it is given.

export const format = (input: Duration.Input): string => Duration.format(Duration.fromInputUnsafe(input))

export const lessThanOrEqualTo =
  (limit: Duration.Input) =>
  (duration: Duration.Duration): boolean =>
    Duration.isLessThanOrEqualTo(duration, Duration.fromInputUnsafe(limit))
