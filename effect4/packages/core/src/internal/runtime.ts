/** Core's `runtime.ts` on Effect 4: fibers' own values, a fiber's fields, metrics and a `Schedule`'s step. */
import * as Clock from "effect/Clock"
import type * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Metric from "effect/Metric"
import * as Pull from "effect/Pull"
import * as Schedule from "effect/Schedule"
import * as Scheduler from "effect/Scheduler"
import type * as Schema from "effect/Schema"
import { Pinned } from "./effect4/pinned.js"
import { interruptSoon } from "./effect4/turns.js"

export type AnyFiber = Fiber.Fiber<unknown, unknown>

export const withFiber = <A, E, R>(use: (fiber: AnyFiber) => Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.withFiber(use)

export const contextOf = (fiber: AnyFiber): Context.Context<never> => fiber.context

export const clockOf = (fiber: AnyFiber): Clock.Clock => fiber.getRef(Clock.Clock)

/** `Effect.runPromise` rejects with the error itself, so there is never a wrapper to open. */
export const thrownByFiber = (_error: unknown): unknown => undefined

/** Interrupts a fiber, and does not wait for it. Its finalizers never run inside this call. */
export const cancel = (fiber: AnyFiber): void =>
  fiber === Fiber.getCurrent() ? fiber.interruptUnsafe() : interruptSoon(fiber)

export type Cancel = () => void

/** Starts work that needs no services, from code that is not an effect. */
export type Spawn = (work: Effect.Effect<void>) => Cancel

/** Spawns on this fiber's scheduler, so that a test's scheduler sees the work. */
export const spawnerOf = (parent: AnyFiber): Spawn => {
  const scheduler = parent.getRef(Scheduler.Scheduler)
  return (work) => {
    const fiber = Effect.runFork(work, { scheduler })
    return () => cancel(fiber)
  }
}

/**
 * The value of each `FiberLocal`, at its index. They are pinned, because a context that was captured in one attempt and
 * is provided in another would bring the first one's values with it, and its ledger among them.
 */
type Values = ReadonlyArray<unknown>

const pinned = new Pinned<Values>("@understudy/core/FiberValues", [])

let locals = 0

/** A value that each fiber has its own copy of. A forked fiber starts with it, and a join does not change it. */
export class FiberLocal<A> {
  readonly #index = locals++
  readonly #initial: A

  constructor(initial: A) {
    this.#initial = initial
  }

  get(fiber: AnyFiber): A {
    return (pinned.get(fiber)[this.#index] as A | undefined) ?? this.#initial // Only this local writes at its index.
  }

  set(value: A): Effect.Effect<void> {
    return Effect.withFiberSucceed((fiber) => this.#put(fiber, value))
  }

  during<B, E, R>(work: Effect.Effect<B, E, R>, value: A): Effect.Effect<B, E, R> {
    return Effect.acquireUseRelease(
      Effect.withFiberSucceed((fiber) => {
        const before = this.get(fiber)
        this.#put(fiber, value)
        return before
      }),
      () => work,
      (before) => this.set(before)
    )
  }

  /** A fiber's values, with this one changed. */
  protected changed(fiber: AnyFiber, value: A): Values {
    const values = pinned.get(fiber).slice()
    values[this.#index] = value
    return values
  }

  #put(fiber: AnyFiber, value: A): void {
    pinned.set(fiber, this.changed(fiber, value))
  }
}

/** Says whom a fiber works for. A fiber that `start` made, and every fiber forked from it, keeps its owner for life. */
export class FiberOwner<Owner> extends FiberLocal<Owner | undefined> {
  constructor() {
    super(undefined)
  }

  of(fiber: AnyFiber): Owner | undefined {
    return this.get(fiber)
  }

  /** Makes the fiber keep its present owner, or none, under whatever context it is given from now on. */
  readonly keep: Effect.Effect<void> = Effect.withFiberSucceed((fiber) =>
    // A copy is put in the context, as the default is not. It then wins where two contexts are merged.
    pinned.pin(fiber, pinned.get(fiber).slice())
  )

  /**
   * Starts work at once on an interruptible fiber, with the current fiber's services, and gives it to `watch`. The new
   * fiber is not a child of the current one, which can therefore end without it.
   */
  start<A, E, B>(
    owner: Owner,
    work: Effect.Effect<A, E>,
    watch: (fiber: Fiber.Fiber<A, E>) => Effect.Effect<B>
  ): Effect.Effect<B> {
    return Effect.withFiber((parent) =>
      watch(Effect.runForkWith(pinned.forNewFibers(parent.context, this.changed(parent, owner)))(work))
    )
  }
}

/** Takes one step of a schedule. It gives the time of the next run, or nothing if the schedule is done. */
export type Step<In, R> = (now: number, input: In) => Effect.Effect<number | undefined, never, R>

export const stepperOf = <In, R>(schedule: Schedule.Schedule<unknown, In, never, R>): Step<In, R> => {
  let step: Effect.Success<ReturnType<typeof Schedule.toStep<unknown, In, never, R>>> | undefined
  const started = Effect.suspend(() =>
    step ? Effect.succeed(step) : Effect.map(Schedule.toStep(schedule), (made) => (step = made))
  )
  return (now, input) =>
    Effect.flatMap(started, (next) => next(now, input)).pipe(
      Effect.map(([, delay]) => now + Duration.toMillis(delay)),
      Pull.catchDone(() => Effect.undefined)
    )
}

export type NumberMetric = Metric.Metric<number, unknown>

/** Updates a metric from code that is not an effect. The context says which registry holds it. */
export const updateMetric = (
  context: Context.Context<never>,
  metric: NumberMetric,
  amount: number,
  labels: Record<string, string>
): void => Metric.withAttributes(metric, labels).updateUnsafe(amount, context)

/** A schema that is only decoded with, so what encoding would need is not required. */
export type Decoder<A, I, R> = Schema.Codec<A, I, R, unknown>
