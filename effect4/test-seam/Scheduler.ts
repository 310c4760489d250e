import * as Scheduler from "effect/Scheduler"

export * from "effect/Scheduler"

export const make = (schedule: (task: () => void) => void) =>
  new Scheduler.MixedScheduler("async", (task) => {
    schedule(task)
    return () => undefined
  })
