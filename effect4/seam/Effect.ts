import * as Clock from "effect/Clock"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { dual } from "effect/Function"
import * as Latch from "effect/Latch"
import type * as LogLevel from "effect/LogLevel"
import * as Option from "effect/Option"
import * as References from "effect/References"
import type * as Scope from "effect/Scope"
import type { Concurrency } from "effect/Types"
import { interruptSoon, soon } from "./turns.js"

export * from "effect/Effect"
export {
  andThen as zipRight,
  catch as catchAll,
  catchCause as catchAllCause,
  catchDefect as catchAllDefect,
  result as either,
  tap as zipLeft,
  tapCause as tapErrorCause,
  updateContext as mapInputContext,
  when as whenEffect
} from "effect/Effect"
export { Clock as clock } from "effect/Clock"
export type { Latch } from "effect/Latch"
export { make as makeSemaphore, makeUnsafe as unsafeMakeSemaphore } from "effect/Semaphore"

export const dieMessage = (message: string): Effect.Effect<never> => Effect.die(new Error(message))

/** The services and settings that callbacks are run with. See `Runtime.ts`. */
export const runtime = Effect.context

// `turns.ts` says why fibers are started and woken in this way.

const nextStep: Effect.Effect<void> = Effect.withFiber((fiber) =>
  Effect.callback((resume) => soon(fiber, () => resume(Effect.void)))
)

/** A priority puts the fiber after all that is ready, which on Effect 4 takes a turn of the event loop. */
export const yieldNow = (options?: { readonly priority: number }): Effect.Effect<void> =>
  options ? Effect.yieldNowWith(options.priority) : nextStep

export const async = <A, E = never, R = never>(
  register: (
    resume: (result: Effect.Effect<A, E, R>) => void,
    signal: AbortSignal
  ) => void | Effect.Effect<void, never, R>
): Effect.Effect<A, E, R> =>
  Effect.withFiber((fiber) => {
    const start: typeof register = (resume, signal) => {
      let isWaiting = false
      const onInterrupt = register((result) => {
        if (isWaiting) soon(fiber, () => resume(result))
        else resume(result)
      }, signal)
      isWaiting = true
      return onInterrupt
    }
    // A signal is costly, and is made only for a function that declares a second parameter.
    return Effect.callback(register.length > 1 ? start : (resume) => start(resume, undefined as never))
  })

export const unsafeMakeLatch = (isOpen = false): Latch.Latch => {
  const latch = Latch.makeUnsafe(isOpen)
  const woken = Effect.andThen(latch.await, nextStep)
  return Object.assign(latch, { await: Effect.suspend(() => (Latch.isOpen(latch) ? Effect.void : woken)) })
}

export const makeLatch = (isOpen?: boolean): Effect.Effect<Latch.Latch> => Effect.sync(() => unsafeMakeLatch(isOpen))

/** On Effect 3, a fiber that is forked where it cannot be interrupted cannot be interrupted either. */
const INHERIT = { uninterruptible: "inherit", startImmediately: true } as const

export const fork = <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<Fiber.Fiber<A, E>, never, R> =>
  Effect.forkChild(Effect.andThen(nextStep, work), INHERIT)

export const forkDaemon = <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<Fiber.Fiber<A, E>, never, R> =>
  Effect.forkDetach(Effect.andThen(nextStep, work), INHERIT)

export const forkScoped = <A, E, R>(
  work: Effect.Effect<A, E, R>
): Effect.Effect<Fiber.Fiber<A, E>, never, R | Scope.Scope> =>
  Effect.forkScoped(Effect.andThen(nextStep, work), INHERIT)

/** An interruption goes on without waiting for the work's finalizers. */
export const disconnect = <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.uninterruptibleMask((restore) =>
    Effect.flatMap(forkDaemon(restore(work)), (fiber) =>
      Effect.onInterrupt(restore(Fiber.join(fiber)), () => Effect.sync(() => interruptSoon(fiber)))
    )
  )

/** Gives the failures first. Effect 4 gives the successes first. */
export const partition = <A, B, E, R>(
  all: Iterable<A>,
  f: (one: A, index: number) => Effect.Effect<B, E, R>,
  options?: { readonly concurrency?: Concurrency | undefined }
): Effect.Effect<[Array<E>, Array<B>], never, R> =>
  Effect.map(Effect.partition(all, f, options), ([successes, failures]) => [failures, successes])

export const timeoutTo =
  <A, B, C>(options: {
    readonly duration: Duration.Input
    readonly onSuccess: (value: A) => B
    readonly onTimeout: () => C
  }) =>
  <E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<B | C, E, R> =>
    Effect.timeoutOrElse(Effect.map(work, options.onSuccess), {
      duration: options.duration,
      orElse: () => Effect.sync(options.onTimeout)
    })

export const timeoutFail =
  <F>(options: { readonly duration: Duration.Input; readonly onTimeout: () => F }) =>
  <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E | F, R> =>
    Effect.timeoutOrElse(work, { duration: options.duration, orElse: () => Effect.failSync(options.onTimeout) })

export const withClock: {
  (clock: Clock.Clock): <A, E, R>(work: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>
  <A, E, R>(work: Effect.Effect<A, E, R>, clock: Clock.Clock): Effect.Effect<A, E, R>
} = dual(2, <A, E, R>(work: Effect.Effect<A, E, R>, clock: Clock.Clock) =>
  Effect.provideService(work, Clock.Clock, clock)
)

export const withUnhandledErrorLogLevel =
  (level: Option.Option<LogLevel.Severity>) =>
  <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    Effect.provideService(work, References.UnhandledLogLevel, Option.getOrUndefined(level))
