import * as Effect from "effect/Effect"
import * as TestClock from "effect/testing/TestClock"

export * from "effect/testing/TestClock"
export { currentTimeMillis } from "effect/Clock"

export const sleeps = () =>
  TestClock.testClockWith((clock) => Effect.sync(() => clock.stateUnsafe().sleeps.map(([time]) => time)))
