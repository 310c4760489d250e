/** Runs an effect on a clock that jumps to the next sleeper. A batch of thousands of sleeps takes `TestClock` too long. */
import { Clock, Duration, Effect, Random, Scheduler } from "effect"

export const onVirtualTime = <A, E>(effect: Effect.Effect<A, E>, seed = 1): A => {
  let now = 0
  /** The latest first. */
  const sleepers: Array<{ at: number; wake: () => void }> = []
  const clock: Clock.Clock = {
    [Clock.ClockTypeId]: Clock.ClockTypeId,
    unsafeCurrentTimeMillis: () => now,
    unsafeCurrentTimeNanos: () => BigInt(Math.round(now * 1e6)),
    currentTimeMillis: Effect.sync(() => now),
    currentTimeNanos: Effect.sync(() => clock.unsafeCurrentTimeNanos()),
    sleep: (duration) =>
      Effect.async((resume) => {
        const sleeper = { at: now + Duration.toMillis(duration), wake: () => resume(Effect.void) }
        sleepers.splice(sleepers.findLastIndex(({ at }) => at > sleeper.at) + 1, 0, sleeper)
        return Effect.sync(() => {
          if (sleepers.includes(sleeper)) sleepers.splice(sleepers.indexOf(sleeper), 1)
        })
      })
  }
  const tasks: Array<() => void> = []
  const scheduler = Scheduler.make((task) => void tasks.push(task))
  const runTasks = () => {
    while (tasks.length > 0) for (const task of tasks.splice(0)) task()
  }
  const fiber = Effect.runFork(effect.pipe(Effect.withClock(clock), Effect.withRandom(Random.make(seed))), {
    scheduler
  })
  for (runTasks(); !fiber.unsafePoll(); runTasks()) {
    const next = sleepers.pop()
    if (!next || next.at > 30 * 86_400_000) throw new Error(`The effect is stuck at ${now} ms`)
    now = next.at
    next.wake()
  }
  return Effect.runSync(fiber.unsafePoll()!)
}
