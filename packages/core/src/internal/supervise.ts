/** Runs a subagent's own code on a fiber of its own, so that nothing it does can hold up or bring down the caller. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberRef from "effect/FiberRef"
import type { Failure } from "../Failure.js"
import { currentLive, type Live } from "./live.js"

const abandoned: Exit.Exit<never> = Exit.failCause(Cause.empty)

/**
 * Calls `close` exactly once with how the work ended, even if the caller is interrupted. Work that is stopped gets
 * its grace period to clean up, and is then left behind.
 */
export const supervise = <A, B>(
  live: Live,
  work: Effect.Effect<A, unknown>,
  interruption: () => Failure,
  close: (exit: Exit.Exit<A, unknown>) => B
): Effect.Effect<B> =>
  Effect.uninterruptibleMask((restore) => {
    // The fiber never fails, so Effect never logs an error that may hold a credential.
    const isolated = Effect.zipRight(FiberRef.set(currentLive, live), Effect.exit(Effect.interruptible(work)))
    return Effect.flatMap(Effect.forkDaemon(isolated), (fiber) => {
      const { timer } = live
      let isAbandoned = false
      const ended = Effect.async<Exit.Exit<A, unknown>>((resume) => {
        if (isAbandoned) return resume(Effect.succeed(abandoned))
        timer.onAbandon = () => {
          isAbandoned = true
          resume(Effect.succeed(abandoned))
        }
        fiber.addObserver((exit) => resume(Effect.succeed(Exit.flatten(exit))))
      })
      timer.onStop = () => fiber.unsafeInterruptAsFork(fiber.id())
      timer.arm()
      return Effect.matchCauseEffect(restore(ended), {
        onSuccess: (exit) => Effect.succeed(close(exit)),
        onFailure: (cause) => {
          timer.stop(interruption())
          return Effect.zipRight(Effect.map(ended, close), Effect.failCause(cause))
        }
      })
    })
  })
