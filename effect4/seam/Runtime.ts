/** On Effect 4, a context holds all that a runtime did. */
import type * as Context from "effect/Context"

export {
  runForkWith as runFork,
  runPromiseExitWith as runPromiseExit,
  runPromiseWith as runPromise,
  runSyncWith as runSync
} from "effect/Effect"

export type Runtime<R> = Context.Context<R>
