/** Runs a subagent's own code on a fiber of its own, so that nothing it does can hold up or bring down the caller. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Fiber from "effect/Fiber"
import * as FiberRefs from "effect/FiberRefs"
import * as Runtime from "effect/Runtime"
import * as RuntimeFlags from "effect/RuntimeFlags"
import type { Attempt } from "../Attempt.js"
import type { Failure } from "../Failure.js"
import { workOf } from "./ending.js"
import { currentLive, type Live } from "./live.js"
import type { Slot } from "./permits.js"
import { contextFor } from "./previous.js"
import type { Spec } from "./subagent.js"

const abandoned: Exit.Exit<never> = Exit.failCause(Cause.empty)

/** The fiber that an attempt takes its services and settings from. */
export interface Origin {
  readonly fiber: Fiber.RuntimeFiber<unknown, unknown>
  readonly flags: RuntimeFlags.RuntimeFlags
}

/** `Effect.async`, with the fiber that waits. */
export const fromOrigin = <A, E>(
  register: (origin: Origin, resume: (result: Effect.Effect<A, E>) => void) => void
): Effect.Effect<A, E> =>
  Effect.withFiberRuntime((fiber, { runtimeFlags }) =>
    Effect.async((resume) => register({ fiber, flags: runtimeFlags }, resume))
  )

export interface Assignment {
  readonly agent: Spec
  readonly input: unknown
  /** The attempts at this input so far: the job's own, or those of one part of a split. */
  readonly trail: Array<Attempt>
}

const fork = <A>({ fiber, flags }: Origin, live: Live, work: Effect.Effect<A>): Fiber.RuntimeFiber<A> =>
  Runtime.runFork(
    Runtime.make({
      context: fiber.currentContext,
      fiberRefs: fiber.getFiberRefs(),
      runtimeFlags: RuntimeFlags.enable(RuntimeFlags.disable(flags, RuntimeFlags.WindDown), RuntimeFlags.Interruption)
    }),
    work,
    { updateRefs: (refs, fiberId) => FiberRefs.updateAs(refs, { fiberId, fiberRef: currentLive, value: live }) }
  )

/**
 * An attempt from its claim on a permit to its end. It ends by callback, whatever happens to the fiber that waits for
 * it, so that fiber needs no finalizer: finalizers on each attempt would be a third of the runtime's cost. Whoever
 * runs the job must `stop` it on an interruption.
 */
export class Supervisor {
  readonly slot: Slot | undefined
  /** Set while the attempt runs. */
  live: Live | undefined
  /** Once it is set, the attempt may not start. */
  stopped: Failure | undefined
  #onEnd: Array<() => void> | undefined

  constructor(slot: Slot | undefined) {
    this.slot = slot
  }

  /** Calls `close` once with how the work ended. Work that is stopped gets its grace period, and is then left behind. */
  run(
    origin: Origin,
    live: Live,
    { agent, input, trail }: Assignment,
    close: (exit: Exit.Exit<unknown, unknown>) => void
  ): void {
    const end = (exit: Exit.Exit<unknown, unknown>): void => {
      if (!this.live) return
      this.live = undefined
      close(exit)
      this.#onEnd?.forEach((resume) => resume())
    }
    const { timer } = (this.live = live)
    timer.onAbandon = () => end(abandoned)
    timer.arm()
    if (!live.terms.setting.hooks.attempt && agent.shortcut?.(live, input, contextFor(live, trail), end)) return
    // The fiber never fails, so Effect never logs an error that may hold a credential.
    const fiber = fork(origin, live, Effect.exit(workOf(live, agent, input, trail)))
    fiber.addObserver((exit) => end(Exit.isSuccess(exit) ? exit.value : Exit.failCause(exit.cause)))
    timer.onStop = () => fiber.unsafeInterruptAsFork(fiber.id())
    // The work starts at once, and may have overdrawn its budget already.
    if (timer.stopped) timer.onStop()
  }

  /** Stops the attempt now, and gives an effect that waits for its end. */
  stop(why: Failure): Effect.Effect<void> {
    this.stopped = why
    this.live?.timer.stop(why)
    if (!this.live) this.slot?.release()
    return Effect.async((resume) => {
      const release = (): void => resume(Effect.sync(() => this.slot?.release()))
      if (this.live) (this.#onEnd ??= []).push(release)
      else release()
    })
  }
}
