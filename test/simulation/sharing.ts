/** What simulated attempts share behind the engine's back: fibers, runtimes, contexts and scopes. */
import type { Ledger } from "@understudy/core"
import { type Context, Deferred, Effect, Exit, Fiber, FiberId, Runtime, Scope } from "effect"
import type { Attempt, SharedUse } from "./facts.js"
import type { CallStep, SharingStep } from "./scenario.js"

interface Captured<A> {
  readonly by: Attempt
  readonly value: A
}

/** On Effect 4 these are the same: a context holds a fiber's settings as well as its services. */
interface Snapshot {
  readonly runtime: Runtime.Runtime<Ledger.Ledger>
  readonly context: Context.Context<Ledger.Ledger>
}

const snapshot: Effect.Effect<Snapshot, never, Ledger.Ledger> = Effect.all({
  runtime: Effect.runtime<Ledger.Ledger>(),
  context: Effect.context<Ledger.Ledger>()
})

/** Runs an effect as a callback of some library would: on a fiber of its own, from a captured runtime. */
const runOn = <A, E, R>(runtime: Runtime.Runtime<R>, effect: Effect.Effect<A, E, R>): Effect.Effect<A, E> =>
  Effect.acquireUseRelease(
    Effect.sync(() => Runtime.runFork(runtime, Effect.interruptible(Effect.exit(effect)))),
    (fiber) => Effect.flatten(Fiber.join(fiber)),
    Fiber.interrupt
  )

const inCallback = <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.flatMap(Effect.runtime<R>(), (runtime) => runOn(runtime, effect))

const onFork = <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.acquireUseRelease(
    Effect.fork(Effect.interruptible(Effect.exit(effect))),
    (fiber) => Effect.flatten(Fiber.join(fiber)),
    Fiber.interrupt
  )

/** A scope with one finalizer, whose work is chosen by whoever closes it. */
interface OpenScope {
  readonly scope: Scope.CloseableScope
  finalizer: Effect.Effect<unknown>
}

/** Effect runs a finalizer with the settings of the fiber that added it, and not of the one that closes its scope. */
const closeWith = <A, E>(open: OpenScope, work: Effect.Effect<A, E>): Effect.Effect<A, E> =>
  Effect.uninterruptibleMask((restore) =>
    Effect.flatMap(Deferred.make<A, E>(), (result) => {
      open.finalizer = Effect.intoDeferred(restore(work), result)
      return Effect.zipRight(Scope.close(open.scope, Exit.void), Deferred.await(result))
    })
  )

export class Sharing {
  readonly #fibers = new Map<number, Captured<Deferred.Deferred<Fiber.Fiber<void>>>>()
  readonly #snapshots: Array<Captured<Snapshot>> = []
  readonly #scopes: Array<Captured<OpenScope>> = []

  /** Leaves the attempt's runtime, its context and a scope that it has used, where other attempts can find them. */
  capture(attempt: Attempt): Effect.Effect<unknown, never, Ledger.Ledger> {
    return Effect.gen(this, function* () {
      this.#snapshots.push({ by: attempt, value: yield* snapshot })
      const open: OpenScope = { scope: yield* Scope.make(), finalizer: Effect.void }
      yield* Scope.extend(
        Effect.addFinalizer(() => open.finalizer),
        open.scope
      )
      this.#scopes.push({ by: attempt, value: open })
    })
  }

  step(attempt: Attempt, step: SharingStep): Effect.Effect<void> {
    return Effect.suspend(() => {
      if (step.do === "join") return this.#join(attempt, step.fiber)
      if (step.how === "context")
        return this.underOtherContext(attempt, "a wait under another task's context", Effect.sleep(10))
      const { runtime } = this.#other(attempt, "a wait under another task's runtime")
      return step.how === "fork" ? runOn(runtime, Effect.sleep(10)) : Effect.provide(Effect.sleep(10), runtime)
    })
  }

  under<A, E>(
    attempt: Attempt,
    how: CallStep["under"],
    call: Effect.Effect<A, E, Ledger.Ledger>
  ): Effect.Effect<A, E, Ledger.Ledger> {
    if (how === undefined) return call
    return Effect.flatMap(Effect.context<Ledger.Ledger>(), (own) => {
      switch (how) {
        case "own runtime":
          attempt.shared.add("a call on its own runtime")
          return inCallback(call)
        case "other runtime":
          return Effect.provide(call, this.#other(attempt, "a call under another task's runtime").runtime)
        case "other context":
          return this.underOtherContext(attempt, "a call under another task's context", call)
        case "fork under other context":
          return this.underOtherContext(attempt, "a call on a fork, under another task's context", onFork(call))
        case "callback under other context":
          return this.underOtherContext(attempt, "a call in a callback, under another task's context", inCallback(call))
        case "other finalizer": {
          const open = this.#takeOtherScope(attempt, "a call in a finalizer of another task's scope")
          return open ? closeWith(open, Effect.provide(call, own)) : call
        }
        case "closed scope": {
          const open = this.#takeOtherScope(attempt, "a call on a fork, after closing another task's scope")
          return open ? Effect.zipRight(closeWith(open, Effect.void), onFork(call)) : call
        }
      }
    })
  }

  underOtherContext<A, E>(
    attempt: Attempt,
    use: SharedUse,
    work: Effect.Effect<A, E, Ledger.Ledger>
  ): Effect.Effect<A, E> {
    return Effect.suspend(() => Effect.provide(work, this.#other(attempt, use).context))
  }

  /** The latest that another task captured, or else the attempt's own. */
  #other(attempt: Attempt, use: SharedUse): Snapshot {
    const other = this.#snapshots.findLast(({ by }) => by.task !== attempt.task)
    if (other) attempt.shared.add(use)
    return (other ?? this.#snapshots.findLast(({ by }) => by === attempt))!.value
  }

  #takeOtherScope(attempt: Attempt, use: SharedUse): OpenScope | undefined {
    const index = this.#scopes.findLastIndex(({ by }) => by.task !== attempt.task)
    if (index < 0) return undefined
    attempt.shared.add(use)
    return this.#scopes.splice(index, 1)[0]!.value
  }

  #join(attempt: Attempt, name: number): Effect.Effect<void> {
    return Effect.uninterruptibleMask((restore) => {
      const known = this.#fibers.get(name)
      const shared = known ?? { by: attempt, value: Deferred.unsafeMake<Fiber.Fiber<void>>(FiberId.none) }
      this.#fibers.set(name, shared)
      if (shared.by.task !== attempt.task) attempt.shared.add("a join of another task's fiber")
      const fork = Effect.flatMap(Effect.forkDaemon(restore(Effect.sleep(20))), (fiber) =>
        Deferred.succeed(shared.value, fiber)
      )
      const join = Effect.flatMap(Deferred.await(shared.value), Fiber.join)
      return Effect.zipRight(known ? Effect.void : fork, restore(join))
    })
  }
}
