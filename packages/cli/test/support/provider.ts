import * as FakeProvider from "@understudy/testing/FakeProvider"
import { Effect, Exit, Scope } from "effect"
import { onTestFinished } from "vitest"

/** A fake provider for the length of a test. */
export const provider = async (script: FakeProvider.Script, options?: FakeProvider.Options) => {
  const scope = Effect.runSync(Scope.make())
  onTestFinished(() => Effect.runPromise(Scope.close(scope, Exit.void)))
  const { url, requests } = await Effect.runPromise(Scope.extend(FakeProvider.make(script, options), scope))
  return { url, requests: () => Effect.runSync(requests) }
}
