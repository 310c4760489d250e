/**
 * Effect 3 keeps a `FiberRef` on the fiber, where providing a context does not touch it. Effect 4 keeps such values in
 * the context, so a context that one fiber captured and another provides brings the first one's values with it.
 */
import * as Context from "effect/Context"
import type * as Fiber from "effect/Fiber"
import { constVoid } from "effect/Function"
import * as Supervisor from "effect/Supervisor"

type AnyFiber = Fiber.Fiber<unknown, unknown>

type Marked<A> = AnyFiber & Record<symbol, A>

/**
 * A value that a fiber puts back into every context that it is given. Its forks therefore start with that value, and so
 * does a fiber that a callback runs from its context, which has no parent to ask.
 */
export class Pinned<A> {
  readonly #reference: Context.Reference<A>
  /** The value is a property of the fiber, since a `WeakMap` with an entry for each fiber slows garbage collection. */
  readonly #mark = Symbol("pinned")
  readonly #supervisor: Supervisor.Supervisor = {
    onStart: (fiber) => this.#attach(fiber, fiber.getRef(this.#reference)),
    onEnd: constVoid,
    onBlock: constVoid,
    onUnblock: constVoid
  }

  constructor(key: string, initial: A) {
    this.#reference = Context.Reference(key, { defaultValue: () => initial })
  }

  get(fiber: AnyFiber): A {
    return (fiber as Marked<A>)[this.#mark] ?? fiber.getRef(this.#reference) // Any object can be given a property.
  }

  /** A fiber that is not pinned stays so. It may be a worker that runs each job under that job's own context. */
  set(fiber: AnyFiber, value: A): void {
    if (this.#mark in fiber) this.pin(fiber, value)
    else fiber.setContext(Context.add(fiber.context, this.#reference, value))
  }

  /** Pins a value for the rest of a fiber's life. */
  pin(fiber: AnyFiber, value: A): void {
    this.#attach(fiber, value)
    fiber.setContext(fiber.context)
  }

  /** A context in which each fiber that starts has the value pinned, as do all that it starts in turn. */
  forNewFibers<R>(context: Context.Context<R>, value: A): Context.Context<R> {
    const present = Context.get(context, Supervisor.Supervisor)
    const supervisor =
      present && present !== this.#supervisor ? Supervisor.combine(present, this.#supervisor) : this.#supervisor
    const supervised = supervisor === present ? context : Context.add(context, Supervisor.Supervisor, supervisor)
    return Context.get(context, this.#reference) === value
      ? supervised
      : Context.add(supervised, this.#reference, value)
  }

  #attach(fiber: AnyFiber, value: A): void {
    const marked = fiber as Marked<A> // As above.
    const isPinned = this.#mark in marked
    marked[this.#mark] = value
    if (isPinned) return
    // Every change of a fiber's context goes through this method, and Effect has no hook for one.
    const setContext = fiber.setContext.bind(fiber)
    fiber.setContext = (context, ...rest) => {
      const own = this.forNewFibers(context, marked[this.#mark] as A) // It was set above.
      // The rest is what Effect has already worked out about the given context.
      if (own === context) setContext(context, ...rest)
      else setContext(own)
    }
  }
}
