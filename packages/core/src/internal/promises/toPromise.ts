/** Runs an effect as a promise, under the options of `Promises`. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { type Options, type SetUp, setUp } from "./options.js"

/** Rejects with the error itself, where `Effect.runPromise` would wrap it. */
export const toPromise = async <A>(
  where: string,
  options: Options | undefined,
  work: (stopWhen: SetUp["stopWhen"]) => Effect.Effect<A, unknown, unknown>
): Promise<A> => {
  const { stopWhen, services } = setUp(where, options)
  // The callers' signatures have checked that the services are all there.
  const exit = await Effect.runPromiseExit(Effect.provide(work(stopWhen) as Effect.Effect<A, unknown>, services))
  if (Exit.isSuccess(exit)) return exit.value
  throw Cause.originalError(Cause.squash(exit.cause))
}
