/** Runs the engine's work on some tasks for a caller who may be interrupted, or may be an attempt itself. */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import type { Restore } from "../attempt/activity.js"
import { OpenCall } from "../ledger/openCall.js"
import { withFiber } from "../runtime.js"
import type { Run } from "./run.js"
import type { TaskState } from "./taskState.js"

/**
 * Must be run uninterruptibly, so that the work always starts. If the caller is interrupted, the tasks are stopped and
 * the work runs on until they have ended with what they have. An enclosing attempt lends its limits meanwhile.
 */
export const stoppable = <A, E>(
  run: Run,
  tasks: ReadonlyArray<TaskState>,
  work: Effect.Effect<A, E>,
  restore: Restore
): Effect.Effect<A, E> => {
  const stop = Effect.sync(() => {
    const why = run.interruption
    for (const { underWay } of tasks) underWay.stop(why)
  })
  // A child fiber would be interrupted with the caller. As an `Exit`, a task's failure is not logged as a fiber's.
  const joined = Effect.flatMap(Effect.forkDaemon(Effect.interruptible(Effect.exit(work))), (fiber) =>
    Effect.onInterrupt(restore(Fiber.join(fiber)), () => Effect.zipRight(stop, Fiber.await(fiber)))
  ).pipe(Effect.flatten)
  const { parent } = run
  if (!parent) return joined
  return withFiber((fiber) => parent.activity.waitingMasked("nested", OpenCall.around(fiber), joined, restore))
}
