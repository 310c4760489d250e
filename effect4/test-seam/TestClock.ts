import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Scheduler from "effect/Scheduler"
import * as TestClock from "effect/testing/TestClock"

export * from "effect/testing/TestClock"
export { currentTimeMillis } from "effect/Clock"

/** How many turns are waiting to be taken, by the clock of their test. */
const queued = new WeakMap<object, { count: number }>()

/** Effect 4's own clock, on a scheduler that counts. */
export const layer = () =>
  Layer.suspend(() => {
    const turns = { count: 0 }
    const scheduler = new Scheduler.MixedScheduler("async", (turn) => {
      turns.count++
      setImmediate(() => {
        turns.count--
        turn()
      })
      return () => undefined
    })
    return Layer.effectDiscard(TestClock.testClockWith((clock) => Effect.sync(() => queued.set(clock, turns)))).pipe(
      Layer.provideMerge(TestClock.layer()),
      Layer.provide(Layer.succeed(Scheduler.Scheduler, scheduler))
    )
  })

/** It first lets every busy fiber come to rest. A test that moves the clock to the next sleep would overtake them. */
export const sleeps = (): Effect.Effect<ReadonlyArray<number>> =>
  TestClock.testClockWith((clock) =>
    queued.get(clock)?.count
      ? Effect.andThen(Effect.yieldNow, sleeps)
      : Effect.succeed(clock.stateUnsafe().sleeps.map(([time]) => time))
  )

/** Effect 3's waits for every busy fiber before it starts. Effect 4's gives them one turn. */
export const adjust = (duration: Duration.Input) => Effect.andThen(sleeps(), TestClock.adjust(duration))
