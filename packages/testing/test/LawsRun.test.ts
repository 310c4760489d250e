import { describe, expect, it } from "@effect/vitest"
import { type Failure, Fanout, Ledger, Subagent, Task } from "@understudy/core"
import { Explore, Laws } from "@understudy/testing"
import { Clock, Context, Effect, Layer, Random } from "effect"
import { vi } from "vitest"
import { brokenIn, claimAll, claiming, honest, items, mirror, prices, reviews } from "./support/coordinators.js"

describe("a run", () => {
  const slowly = <A>(value: A) => Effect.promise(() => new Promise<A>((resolve) => setTimeout(() => resolve(value), 5)))

  it.effect("has the caller's services", () => {
    class Supplier extends Context.Tag("Supplier")<Supplier, typeof prices>() {}
    const coordinator = claiming(
      claimAll((item) => Effect.flatMap(Supplier, (supplier) => Subagent.run(supplier, item)))
    )
    return Effect.provideService(Explore.check(coordinator, { maxFaults: 1 }), Supplier, prices)
  })

  it.effect("gives a layer that is provided inside it a fresh start, even one that the caller has too", () => {
    class Spent extends Context.Tag("Spent")<Spent, { count: number }>() {}
    const once = Effect.filterOrFail(Spent, (spent) => ++spent.count === 1)
    const layer = Layer.sync(Spent, () => ({ count: 0 }))
    const run = Effect.provide(Effect.zipRight(once, honest), layer)
    const check = Explore.check(claiming(run), { maxFaults: 1, faults: ["401"] })
    return Effect.zipRight(check, Effect.provide(check, layer))
  })

  it.effect("awaits real promises, and does not time them out", () =>
    Effect.gen(function* () {
      const real = Subagent.make({ name: "real", run: (item: string) => Ledger.observe("real", item)(slowly(item)) })
      const tasks = { tea: Task.make(prices, "tea", { fallbacks: [mirror] }), gin: Task.make(real, "gin") }
      const run = Effect.zipRight(slowly(0), Fanout.run(tasks, { policy: ({ allowed }) => slowly(allowed[0]) }))
      const verdict = yield* Laws.run(Laws.coordinator({ tasks: items, run: () => run, patience: "30 seconds" }), {
        "prices#tea": "401"
      })
      expect(verdict.violations).toEqual([])
      expect(verdict.claims.map(({ status }) => status)).toEqual(["delivered", "delivered"])
      expect(verdict.calls.map(({ at }) => at)).toEqual([0, 0, 0])
    })
  )

  it.effect("waits in real time only once for a sleep that no fault explains", () =>
    Effect.gen(function* () {
      const timers = vi.spyOn(globalThis, "setTimeout")
      yield* Explore.check(claiming(Effect.delay(honest, "1 day"), { patience: "7 millis" }), { maxFaults: 1 })
      expect(timers.mock.calls.filter(([, millis]) => millis === 7)).toHaveLength(1)
      timers.mockRestore()
    })
  )

  it.effect("is on a clock of its own, with Random seeded", () =>
    Effect.gen(function* () {
      const times = (seed: number) =>
        Effect.map(Laws.run(claiming(honest, { seed }), { "prices#tea": "503, hang" }), ({ calls }) =>
          calls.map(({ at }) => at)
        )
      const first = yield* times(1)
      expect(first.at(-1)).toBeGreaterThan(120_000)
      yield* Random.next
      expect(yield* times(1)).toEqual(first)
      expect(yield* times(2)).not.toEqual(first)
      expect(yield* Clock.currentTimeMillis).toBe(0)
    })
  )

  it.effect("is the same under a TestClock as under the real one", () =>
    Effect.gen(function* () {
      const run = Laws.run(
        claiming(honest),
        { "prices#tea": "503, hang", "prices#gin": "take 3m and succeed" },
        { shuffle: 5 }
      )
      const live = yield* Effect.promise(() => Effect.runPromise(run))
      expect(live.calls.at(-1)?.at).toBeGreaterThan(120_000)
      expect(yield* run).toEqual(live)
    })
  )

  it.effect("takes a negative sleep or patience for zero", () =>
    Effect.map(Laws.run(claiming(Effect.delay(honest, -5), { patience: -1 })), ({ calls, violations }) => {
      expect(violations).toEqual([])
      expect(calls.map(({ at }) => at)).toEqual([0, 0])
    })
  )

  it.effect("gives up on a loop of promises that never ends", () =>
    Effect.map(Laws.run(claiming(Effect.forever(Effect.promise(() => Promise.resolve())))), (verdict) => {
      expect(Laws.describe(verdict)).toContain("never ended")
    })
  )

  it.effect("interrupts what was left running, after it has been judged", () =>
    Effect.gen(function* () {
      let isStopped = false
      const leak = Effect.forkDaemon(Effect.onInterrupt(Effect.never, () => Effect.sync(() => (isStopped = true))))
      expect(brokenIn(yield* Laws.run(claiming(Effect.zipRight(leak, honest))))).toEqual(["nothing-left-running"])
      expect(isStopped).toBe(true)
    })
  )

  it.effect("accepts a copy of a value, and not a changed one", () =>
    Effect.gen(function* () {
      const through = (f: (value: Array<{ id: number }>) => unknown) =>
        Laws.run(claiming(claimAll((item) => Effect.map(Subagent.run(reviews, item), f))))
      expect(brokenIn(yield* through((value) => structuredClone(value)))).toEqual([])
      expect(brokenIn(yield* through((value) => [...value, { id: 0 }]))).toEqual(["values-are-real"])
    })
  )

  it.effect("holds core's own reruns to `repairs`, and leaves out the laws in `except`", () =>
    Effect.gen(function* () {
      const run = Fanout.run({
        tea: Task.make(prices, "tea", { repair: (_: Failure.Failure, input) => Effect.succeedSome(input) })
      })
      const broken = (options: Laws.Settings & { repairs: Array<string> }) =>
        Effect.map(
          Laws.run(Laws.coordinator({ tasks: ["tea"], run: () => run, ...options }), { "prices#tea": "404" }),
          brokenIn
        )
      expect(yield* broken({ repairs: [] })).toEqual(["no-futile-retry"])
      expect(yield* broken({ repairs: ["tea"] })).toEqual([])
      expect(yield* broken({ repairs: [], except: ["no-futile-retry"] })).toEqual([])
    })
  )
})
