import type * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"

export * from "../seam/Schedule.js"
export { duration as fromDelay } from "effect/Schedule"

type Any = Schedule.Schedule<unknown>

export const tapInput = (schedule: Any, f: (input: unknown) => Effect.Effect<unknown>) =>
  Schedule.tap(schedule, ({ input }) => f(input))

export const tapOutput = (schedule: Any, f: (output: unknown) => Effect.Effect<unknown>) =>
  Schedule.tap(schedule, ({ output }) => f(output))
