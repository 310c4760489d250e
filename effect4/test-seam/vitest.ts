/** The part of `@effect/vitest` that the tests use. Its Effect 4 release needs a later Node than this project does. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import type * as Scope from "effect/Scope"
import * as FastCheck from "fast-check"
import * as Vitest from "vitest"
import * as TestClock from "./TestClock.js"

export * from "vitest"

type Test<Args extends Array<unknown>> = (...args: Args) => Effect.Effect<unknown, unknown, Scope.Scope>
type Options = number | (Vitest.TestOptions & { readonly fastCheck?: FastCheck.Parameters<[unknown]> })
type Arbitraries = ReadonlyArray<FastCheck.Arbitrary<unknown>> | Record<string, FastCheck.Arbitrary<unknown>>

const optionsOf = (options: Options = {}) => (typeof options === "number" ? { timeout: options } : options)

const together = (all: Arbitraries): FastCheck.Arbitrary<unknown> =>
  Array.isArray(all)
    ? FastCheck.tuple(...(all as Array<FastCheck.Arbitrary<unknown>>))
    : FastCheck.record(all as Record<string, FastCheck.Arbitrary<unknown>>)

const tester = (services: Layer.Layer<never>) => {
  const run = async (context: Vitest.TestContext, test: Test<[]>) => {
    const finished = new AbortController()
    const running = Effect.runPromise(Effect.provide(Effect.scoped(Effect.suspend(test)), services), finished)
    // A test that has timed out is interrupted, and its finalizers are waited for.
    context.onTestFinished(async () => {
      finished.abort()
      await Promise.allSettled([running])
    })
    await running
  }
  const using =
    (it: ReturnType<typeof Vitest.it.skipIf>) => (name: string, test: Test<[Vitest.TestContext]>, options?: Options) =>
      it(name, optionsOf(options), (context) => run(context, () => test(context)))
  return Object.assign(using(Vitest.it), {
    skipIf: (condition: unknown) => using(Vitest.it.skipIf(condition)),
    runIf: (condition: unknown) => using(Vitest.it.runIf(condition)),
    each:
      <A>(cases: ReadonlyArray<A>) =>
      (name: string, test: Test<[A]>, options?: Options) =>
        Vitest.it.for(cases)(name, optionsOf(options), (one, context) => run(context, () => test(one))),
    prop: (name: string, all: Arbitraries, test: Test<[unknown]>, options?: Options) =>
      Vitest.it(name, optionsOf(options), (context) =>
        FastCheck.assert(
          FastCheck.asyncProperty(together(all), (values) => run(context, () => test(values))),
          optionsOf(options).fastCheck
        )
      )
  })
}

const inTestTime = tester(Layer.merge(TestClock.layer(), Logger.layer([Logger.tracerLogger])))
const inRealTime = tester(Layer.empty)

const added = {
  effect: inTestTime,
  scoped: inTestTime,
  live: inRealTime,
  scopedLive: inRealTime,
  prop: (name: string, all: Arbitraries, test: (values: unknown) => void, options?: Options) =>
    Vitest.it(name, optionsOf(options), () =>
      FastCheck.assert(FastCheck.property(together(all), test), optionsOf(options).fastCheck)
    )
}

export const it = Object.assign(Vitest.it, added)
