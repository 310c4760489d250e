/** Testing's `runtime.ts` on Effect 4: a fiber's own value, the shapes of a clock and a scheduler, and seeded numbers. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type * as Fiber from "effect/Fiber"
import { constVoid } from "effect/Function"
import * as Layer from "effect/Layer"
import * as Random from "effect/Random"
import * as Scheduler from "effect/Scheduler"
import { Pinned } from "./effect4/pinned.js"
import type { AnyFiber, Controls, Draws, Steps, Time } from "./time/controls.js"

/** Makes the class of a service whose `calls` can be read from the class itself. */
export const TagWithCalls =
  <const Id extends string>(id: Id) =>
  <Self, Shape extends { readonly calls: Effect.Effect<unknown> }>(): Context.ServiceClass<Self, Id, Shape> & {
    readonly calls: Effect.Effect<Effect.Success<Shape["calls"]>, never, Self>
  } => {
    const tag = Context.Service<Self, Shape>()(id)
    // The compiler cannot take a generic effect apart.
    return Object.assign(tag, { calls: tag.use(({ calls }) => calls as Effect.Effect<Effect.Success<Shape["calls"]>>) })
  }

let locals = 0

/** A value that each fiber has its own copy of. Neither a join nor a context that is provided changes it. */
export class FiberLocal<A> {
  readonly #pinned = new Pinned<A | undefined>(`@understudy/testing/FiberLocal/${locals++}`, undefined)
  readonly get: Effect.Effect<A | undefined> = Effect.withFiberSucceed((fiber) => this.#pinned.get(fiber))

  during<B, E, R>(work: Effect.Effect<B, E, R>, value: A): Effect.Effect<B, E, R> {
    return Effect.withFiber((fiber) => {
      const before = this.#pinned.get(fiber)
      this.#pinned.pin(fiber, value)
      return Effect.ensuring(
        work,
        Effect.sync(() => this.#pinned.set(fiber, before))
      )
    })
  }
}

const randomFrom = (seed: number): Random.Random => Effect.runSync(Random.withSeed(Random.Random, seed))

export const drawsFrom = (seed: number): Draws => {
  const random = randomFrom(seed)
  return { number: () => random.nextDoubleUnsafe(), integer: (limit) => Math.floor(random.nextDoubleUnsafe() * limit) }
}

/** A fiber that was made to yield always makes its next operation when it comes back. */
export const OPERATIONS_AFTER_YIELD: number = 0

/** Interrupts a fiber, and does not wait for it. */
export const cancel = (fiber: AnyFiber): void => fiber.interruptUnsafe()

const clockOf = (time: Time): Clock.Clock => ({
  currentTimeMillisUnsafe: () => time.now,
  currentTimeMillis: Effect.sync(() => time.now),
  currentTimeNanosUnsafe: () => time.nanos,
  currentTimeNanos: Effect.sync(() => time.nanos),
  monotonicTimeNanosUnsafe: () => time.nanos,
  monotonicTimeNanos: Effect.sync(() => time.nanos),
  sleep: (duration) => time.sleep(duration)
})

/** Effect's own scheduler, with our queue in place of the event loop's. Each fiber has a dispatcher of its own. */
const schedulerOf = (steps: Steps): Scheduler.Scheduler => {
  const usual = new Scheduler.MixedScheduler("async", (dispatch) => {
    steps.schedule(dispatch, 0, dispatch)
    return constVoid // A dispatcher cancels only when it has run its tasks itself, and then finds none left.
  })
  return {
    executionMode: usual.executionMode,
    makeDispatcher: () => usual.makeDispatcher(),
    // A fiber that a promise or the clock wakes goes on at once, without a task. Yielding puts it in the queue.
    shouldYield: (fiber) => steps.beforeOperation(fiber) || !steps.isRunning || usual.shouldYield(fiber)
  }
}

/** Starts work with a context's services, under these controls. It does nothing until its first task is run. */
export const start = <A, E, R>(
  work: Effect.Effect<A, E, R>,
  context: Context.Context<R>,
  { time, steps, seed }: Controls
): Fiber.Fiber<A, E> => {
  const controlled = context.pipe(
    Context.add(Clock.Clock, clockOf(time)),
    Context.add(Random.Random, randomFrom(seed)),
    Context.add(Scheduler.PreventSchedulerYield, false),
    // Or a layer that is provided both inside and outside would not be built afresh for each run.
    Context.add(Layer.CurrentMemoMap, Layer.makeMemoMapUnsafe())
  )
  return Effect.runForkWith(controlled)(work, { scheduler: schedulerOf(steps) })
}
