import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"

type Runtime = Context.Context<unknown>
type Work = Effect.Effect<unknown, unknown, unknown>

/** Takes the runtime by itself, or with the work. */
const dual =
  <A>(runWith: (runtime: Runtime) => (work: Work, options?: Effect.RunOptions) => A) =>
  (runtime: Runtime, work?: Work, options?: Effect.RunOptions) =>
    work ? runWith(runtime)(work, options) : runWith(runtime)

export const runFork = dual(Effect.runForkWith)
export const runPromise = dual(Effect.runPromiseWith)
export const runPromiseExit = dual(Effect.runPromiseExitWith)
export const runSync = dual(Effect.runSyncWith)
