/**
 * What differs between Effect 3 and 4 in more than its name: fibers' own values, a fiber's fields, metrics and a
 * `Schedule`'s step. This is Effect 3's. The file with the same path under `effect4/` has the same exports.
 */
import type { NonEmptyReadonlyArray } from "effect/Array"
import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type * as Fiber from "effect/Fiber"
import * as FiberId from "effect/FiberId"
import * as FiberRef from "effect/FiberRef"
import type * as FiberRefs from "effect/FiberRefs"
import type * as Metric from "effect/Metric"
import * as MetricLabel from "effect/MetricLabel"
import * as Option from "effect/Option"
import * as Runtime from "effect/Runtime"
import * as RuntimeFlags from "effect/RuntimeFlags"
import type * as Schedule from "effect/Schedule"
import * as ScheduleDecision from "effect/ScheduleDecision"
import * as ScheduleIntervals from "effect/ScheduleIntervals"
import type * as Schema from "effect/Schema"
import * as Supervisor from "effect/Supervisor"

export type AnyFiber = Fiber.RuntimeFiber<unknown, unknown>

export const withFiber = <A, E, R>(use: (fiber: AnyFiber) => Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.withFiberRuntime<A, E, R>(use)

export const contextOf = (fiber: AnyFiber): Context.Context<never> => fiber.currentContext

export const clockOf = (fiber: AnyFiber): Clock.Clock => Context.unsafeGet(fiber.currentDefaultServices, Clock.Clock)

/** The error inside the wrapper that `Effect.runPromise` rejects with, if this is one. */
export const thrownByFiber = (error: unknown): unknown =>
  Runtime.isFiberFailure(error) ? Cause.squash(error[Runtime.FiberFailureCauseId]) : undefined

/** Interrupts a fiber, and does not wait for it. */
export const cancel = (fiber: AnyFiber): void => fiber.unsafeInterruptAsFork(fiber.id())

export type Cancel = () => void

/** Starts work that needs no services, from code that is not an effect. */
export type Spawn = (work: Effect.Effect<void>) => Cancel

/** Spawns on this fiber's scheduler, so that a test's scheduler sees the work. */
export const spawnerOf =
  ({ currentScheduler: scheduler }: AnyFiber): Spawn =>
  (work) => {
    const fiber = Effect.runFork(work, { scheduler })
    return () => cancel(fiber)
  }

/** A value that each fiber has its own copy of. A forked fiber starts with it, and a join does not change it. */
export class FiberLocal<A> {
  readonly #ref: FiberRef.FiberRef<A>

  constructor(initial: A) {
    this.#ref = FiberRef.unsafeMake(initial, { join: (own) => own })
  }

  get(fiber: AnyFiber): A {
    return fiber.getFiberRef(this.#ref)
  }

  set(value: A): Effect.Effect<void> {
    return FiberRef.set(this.#ref, value)
  }

  during<B, E, R>(work: Effect.Effect<B, E, R>, value: A): Effect.Effect<B, E, R> {
    return Effect.locally(work, this.#ref, value)
  }
}

/** How a fiber keeps its supervisor: the present one first, each with the fiber that set it. */
type Supervisors = NonEmptyReadonlyArray<readonly [FiberId.Single, Supervisor.Supervisor<unknown>]>

const NO_FIBER = FiberId.runtime(-1, 0)

type Owned<Owner> = AnyFiber & Record<symbol, Owner | undefined>

/**
 * Says whom a fiber works for. A fiber that `start` made, and every fiber forked from it, keeps its owner for life.
 *
 * A `FiberRef` alone cannot do that: providing a captured runtime, or closing a scope that another fiber added a
 * finalizer to, gives a fiber the other's values. So, as a `Supervisor`, this marks each fiber as it starts.
 */
export class FiberOwner<Owner> extends Supervisor.AbstractSupervisor<void> {
  readonly value: Effect.Effect<void> = Effect.void
  /** The mark is a property of the fiber, since a `WeakMap` with an entry for each attempt slows garbage collection. */
  readonly #mark = Symbol("owner")
  /** Carries the owner to a fiber that has no parent, as one that is run from a captured runtime. */
  readonly #ref = FiberRef.unsafeMake<Owner | undefined>(undefined, { join: (own) => own })

  of(fiber: AnyFiber): Owner | undefined {
    return (fiber as Owned<Owner>)[this.#mark] ?? fiber.getFiberRef(this.#ref)
  }

  /** Makes the fiber keep its present owner, or none, under whatever context it is given. Here a context holds no owner. */
  readonly keep: Effect.Effect<void> = Effect.void

  override onStart(_context: unknown, _work: unknown, parent: Option.Option<AnyFiber>, fiber: AnyFiber): void {
    const owned = fiber as Owned<Owner> // Any object can be given a property.
    owned[this.#mark] = this.of(Option.isSome(parent) ? parent.value : fiber)
  }

  /** Each join of an owned fiber can add this supervisor again, and a long enough chain of them overflows the stack. */
  override zip<A>(other: Supervisor.Supervisor<A>): Supervisor.Supervisor<[void, A]> {
    return (other as unknown) === this ? (this as never) : super.zip(other) // Nothing reads the value.
  }

  /**
   * Starts work at once on an interruptible fiber, with the current fiber's services, and gives it to `watch`. The new
   * fiber is not a child of the current one, which can therefore end without it.
   */
  start<A, E, B>(
    owner: Owner,
    work: Effect.Effect<A, E>,
    watch: (fiber: Fiber.RuntimeFiber<A, E>) => Effect.Effect<B>
  ): Effect.Effect<B> {
    return Effect.withFiberRuntime((parent, { runtimeFlags }) => {
      const runtime = Runtime.make({
        context: parent.currentContext,
        fiberRefs: parent.getFiberRefs(),
        runtimeFlags: RuntimeFlags.enable(runtimeFlags, RuntimeFlags.Interruption)
      })
      const updateRefs = (refs: FiberRefs.FiberRefs, id: FiberId.Runtime): FiberRefs.FiberRefs => {
        // These refs were made for the new fiber, so no other sees the change.
        refs.locals.set(this.#ref, [[id, owner]])
        // Under the id that the entry already had, a join takes this for no change, and adds no supervisor twice.
        const supervisors = refs.locals.get(FiberRef.currentSupervisor) as Supervisors | undefined // The map is untyped.
        const [[since, outer], ...older]: Supervisors = supervisors ?? [[NO_FIBER, this]]
        refs.locals.set(FiberRef.currentSupervisor, [[since, outer.zip(this)], ...older])
        return refs
      }
      return watch(Runtime.runFork(runtime, work, { updateRefs }))
    })
  }
}

/** Takes one step of a schedule. It gives the time of the next run, or nothing if the schedule is done. */
export type Step<In, R> = (now: number, input: In) => Effect.Effect<number | undefined, never, R>

export const stepperOf = <In, R>(schedule: Schedule.Schedule<unknown, In, R>): Step<In, R> => {
  let state: unknown = schedule.initial
  return (now, input) =>
    Effect.map(schedule.step(now, input, state), ([next, , decision]) => {
      state = next
      return ScheduleDecision.isDone(decision) ? undefined : ScheduleIntervals.start(decision.intervals)
    })
}

export type NumberMetric = Metric.Metric.Counter<number> | Metric.Metric.Histogram<number>

/** Updates a metric from code that is not an effect. Only Effect 4 keeps the registry in the context. */
export const updateMetric = (
  _context: Context.Context<never>,
  metric: NumberMetric,
  amount: number,
  labels: Record<string, string>
): void =>
  metric.unsafeUpdate(
    amount,
    Object.entries(labels).map(([key, value]) => MetricLabel.make(key, value))
  )

/** A schema that is only decoded with. */
export type Decoder<A, I, R> = Schema.Schema<A, I, R>
