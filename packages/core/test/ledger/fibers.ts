/** What each line of Effect lets a program do to fibers, in its own way. */
import { Effect, type Fiber, FiberRefs, Supervisor } from "effect"

export const settings = Effect.getFiberRefs

/** Runs work after taking on another fiber's settings, in each way that there is. */
export const adopt = <A, E, R>(refs: FiberRefs.FiberRefs, work: Effect.Effect<A, E, R>) =>
  Effect.zipRight(
    Effect.zipRight(
      FiberRefs.setAll(refs),
      Effect.updateFiberRefs(() => refs)
    ),
    work
  )

/** Gives the id of each fiber that a supervisor of the caller's is told of. */
export const watched = <A, E, R>(work: Effect.Effect<A, E, R>) => {
  const started: Array<unknown> = []
  class Watcher extends Supervisor.AbstractSupervisor<void> {
    readonly value = Effect.void
    override onStart(_context: unknown, _work: unknown, _parent: unknown, fiber: Fiber.RuntimeFiber<unknown, unknown>) {
      started.push(fiber.id())
    }
  }
  return Effect.map(Effect.supervised(work, new Watcher()), (result) => [result, started] as const)
}
