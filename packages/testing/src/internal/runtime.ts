/**
 * What differs between Effect 3 and 4 in more than its name: a fiber's own value, the shapes of a clock and a scheduler,
 * and seeded numbers. This is Effect 3's. The file with the same path under `effect4/` has the same exports.
 */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as DefaultServices from "effect/DefaultServices"
import * as Effect from "effect/Effect"
import type * as Fiber from "effect/Fiber"
import * as FiberRef from "effect/FiberRef"
import * as FiberRefs from "effect/FiberRefs"
import * as Random from "effect/Random"
import * as Runtime from "effect/Runtime"
import * as Scheduler from "effect/Scheduler"
import { PCGRandom } from "effect/Utils"
import type { Controls, Draws, Time } from "./time/controls.js"

/** Makes the class of a service whose `calls` can be read from the class itself. */
export const TagWithCalls: typeof Effect.Tag = Effect.Tag

/** A value that each fiber has its own copy of. Neither a join nor a context that is provided changes it. */
export class FiberLocal<A> {
  readonly #ref = FiberRef.unsafeMake<A | undefined>(undefined, { join: (own) => own })
  readonly get: Effect.Effect<A | undefined> = FiberRef.get(this.#ref)

  during<B, E, R>(work: Effect.Effect<B, E, R>, value: A): Effect.Effect<B, E, R> {
    return Effect.locally(work, this.#ref, value)
  }
}

export const drawsFrom = (seed: number): Draws => new PCGRandom(seed)

/** Effect takes some operations to come back from a yield. A fiber that yielded among them might never get further. */
export const OPERATIONS_AFTER_YIELD: number = 10

/** Interrupts a fiber, and does not wait for it. */
export const cancel = (fiber: Fiber.RuntimeFiber<unknown, unknown>): void => fiber.unsafeInterruptAsFork(fiber.id())

const clockOf = (time: Time): Clock.Clock => ({
  [Clock.ClockTypeId]: Clock.ClockTypeId,
  unsafeCurrentTimeMillis: () => time.now,
  currentTimeMillis: Effect.sync(() => time.now),
  unsafeCurrentTimeNanos: () => time.nanos,
  currentTimeNanos: Effect.sync(() => time.nanos),
  sleep: (duration) => time.sleep(duration)
})

/** Starts work with a runtime's services, under these controls. It does nothing until its first task is run. */
export const start = <A, E, R>(
  work: Effect.Effect<A, E, R>,
  runtime: Runtime.Runtime<R>,
  { time, steps, seed }: Controls
): Fiber.RuntimeFiber<A, E> => {
  const services = FiberRefs.getOrDefault(runtime.fiberRefs, DefaultServices.currentServices).pipe(
    Context.add(Clock.Clock, clockOf(time)),
    Context.add(Random.Random, Random.make(seed))
  )
  const scheduler: Scheduler.Scheduler = {
    shouldYield: (fiber) => (steps.beforeOperation(fiber) ? 0 : Scheduler.defaultScheduler.shouldYield(fiber)),
    scheduleTask: (task, priority, fiber) => {
      if (fiber) steps.track(fiber)
      steps.schedule(task, priority, fiber)
    }
  }
  const controlled = Runtime.setFiberRef(runtime, DefaultServices.currentServices, services)
  return Runtime.runFork(controlled, work, { scheduler, immediate: false })
}
