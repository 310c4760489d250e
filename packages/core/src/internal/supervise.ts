/** Runs a subagent's own code on a fiber of its own, so that nothing it does can hold up or bring down the caller. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Fiber from "effect/Fiber"
import * as FiberRefs from "effect/FiberRefs"
import * as Runtime from "effect/Runtime"
import * as RuntimeFlags from "effect/RuntimeFlags"
import type { Failure } from "../Failure.js"
import { currentLive, type Live } from "./live.js"
import type { Slot } from "./permits.js"

const abandoned: Exit.Exit<never> = Exit.failCause(Cause.empty)

/** The fiber that an attempt takes its services and settings from. */
export interface Origin {
  readonly fiber: Fiber.RuntimeFiber<unknown, unknown>
  readonly flags: RuntimeFlags.RuntimeFlags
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
  #onEnd: Array<() => void> | undefined

  constructor(slot: Slot | undefined) {
    this.slot = slot
  }

  /** Calls `close` once with how the work ended. Work that is stopped gets its grace period, and is then left behind. */
  run<A>(
    origin: Origin,
    live: Live,
    work: Effect.Effect<A, unknown>,
    close: (exit: Exit.Exit<A, unknown>) => void
  ): void {
    const end = (exit: Exit.Exit<A, unknown>): void => {
      if (!this.live) return
      this.live = undefined
      close(exit)
      this.#onEnd?.forEach((resume) => resume())
    }
    const { timer } = (this.live = live)
    timer.onAbandon = () => end(abandoned)
    timer.arm()
    // The fiber never fails, so Effect never logs an error that may hold a credential.
    const fiber = fork(origin, live, Effect.exit(work))
    fiber.addObserver((exit) => end(Exit.isSuccess(exit) ? exit.value : Exit.failCause(exit.cause)))
    timer.onStop = () => fiber.unsafeInterruptAsFork(fiber.id())
    // The work starts at once, and may have overdrawn its budget already.
    if (timer.stopped) timer.onStop()
  }

  /** Stops the attempt now, and gives an effect that waits for its end. */
  stop(why: Failure): Effect.Effect<void> {
    this.live?.timer.stop(why)
    if (!this.live) this.slot?.release()
    return Effect.async((resume) => {
      const release = (): void => resume(Effect.sync(() => this.slot?.release()))
      if (this.live) (this.#onEnd ??= []).push(release)
      else release()
    })
  }
}
