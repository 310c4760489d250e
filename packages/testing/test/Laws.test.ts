import { describe, expect, it } from "@effect/vitest"
import { Circuit, type Failure, Fanout, Ledger, Outcome, Report, Retry, Subagent, Task } from "@understudy/core"
import { Explore, Injected, Laws } from "@understudy/testing"
import { Clock, Context, Effect, Fiber, Layer, Random, Schedule } from "effect"
import { vi } from "vitest"
import { brokenIn, claimAll, claiming, items, mirror, orders, price, prices } from "./support/coordinators.js"

const honest = claimAll(price)
const hasGap = (claims: ReadonlyArray<Laws.Claim>) => claims.some(({ status }) => status === "missing")
const reviews = Injected.subagent("reviews", { value: (id) => [{ id }] })
const halves = (item: string) => [`${item} A-M`, `${item} N-Z`]
const shop = Injected.parent("shop", () => ({ tea: Task.make(prices, "tea"), gin: Task.make(prices, "gin") }))

const faulty: ReadonlyArray<readonly [Laws.Law, string, Laws.Coordinator]> = [
  [
    "accounted-once",
    "lists a failed task twice",
    claiming(Effect.map(honest, (all) => [...all, ...all.filter((one) => hasGap([one]))]))
  ],
  [
    "accounted-once",
    "lists a task that nobody asked for",
    claiming(Effect.map(honest, (all) => [...all, { task: "rum", status: "missing" }]))
  ],
  [
    "no-success-lost",
    "gives up on all if one fails",
    claiming(Effect.map(honest, (all) => (hasGap(all) ? items.map((task) => ({ task, status: "missing" })) : all)))
  ],
  [
    "no-success-lost",
    "drops what a failed task had found",
    claiming(Effect.map(honest, (all) => all.map((one) => (one.status === "missing" ? { ...one, findings: [] } : one))))
  ],
  [
    "values-are-real",
    "matches values to tasks in the order that they arrive",
    claiming(
      Effect.suspend(() => {
        const arrived: Array<string> = []
        return Effect.map(
          claimAll((item) => Effect.tap(price(item), (value) => arrived.push(value))),
          (all) => all.map((one) => (one.status === "missing" ? one : { ...one, value: arrived.shift() }))
        )
      })
    )
  ],
  [
    "no-futile-retry",
    "retries a 404",
    claiming(claimAll((item) => Effect.retry(price(item), { times: 1, while: ({ reason }) => reason === "not_found" })))
  ],
  [
    "attempts-bounded",
    "retries an outage for two minutes",
    claiming(
      claimAll((item) =>
        Effect.retry(price(item), {
          schedule: Schedule.upTo(Schedule.spaced("1 second"), "2 minutes"),
          while: ({ isRetryable, retryAfter }) => isRetryable && !retryAfter
        })
      )
    )
  ],
  [
    "waits-respected",
    "retries at once",
    claiming(claimAll((item) => Effect.retry(price(item), { times: 1, while: ({ isRetryable }) => isRetryable })))
  ],
  [
    "no-needless-takeover",
    "asks a mirror when the first is only slow",
    claiming(claimAll((item) => Effect.race(price(item), Effect.delay(Subagent.run(mirror, item), "1 second"))))
  ],
  ["gaps-stated", "always says that it is complete", claiming(honest, { complete: () => true })],
  [
    "gaps-stated",
    "answers an evidence task itself",
    claiming(
      Effect.map(honest, (all) =>
        all.map((one) => (one.status === "missing" ? { ...one, status: "answered", value: "about 4" } : one))
      )
    )
  ],
  [
    "gaps-stated",
    "delivers the draft of a parent that lacks a nested task",
    Laws.coordinator({
      tasks: ["shop"],
      run: () => Fanout.run({ shop: Task.make(shop, "all") }),
      complete: () => false,
      claims: ({ outcomes: { shop } }) => {
        const value = shop._tag === "Delivered" ? shop.value : shop._tag === "Incomplete" ? shop.draft : undefined
        return [
          value === undefined ? { task: "shop", status: "missing" } : { task: "shop", status: "delivered", value }
        ]
      }
    })
  ],
  [
    "gaps-stated",
    "delivers the half of a split that succeeded",
    claiming(
      claimAll((item) =>
        Effect.catchTag(Subagent.run(reviews, item), "BudgetError", (failure) =>
          Effect.flatMap(Effect.allSuccesses(halves(item).map((half) => Subagent.run(reviews, half))), (parts) =>
            parts.length > 0 ? Effect.succeed(parts.flat()) : Effect.fail(failure)
          )
        )
      )
    )
  ],
  [
    "no-repeated-write",
    "retries a write after a 503",
    claiming(
      claimAll((item) =>
        Effect.retry(Subagent.run(orders, item), {
          times: 1,
          while: ({ reason }) => reason === "unavailable" || reason === "overloaded"
        })
      )
    )
  ],
  [
    "nothing-left-running",
    "stops waiting for a call without stopping it",
    claiming(
      claimAll((item) =>
        Effect.flatMap(Effect.forkDaemon(price(item)), (fiber) => Effect.timeout(Fiber.join(fiber), "20 seconds"))
      )
    )
  ],
  [
    "nothing-left-running",
    "leaves a ticker behind",
    claiming(Effect.zipRight(Effect.forkDaemon(Effect.forever(Effect.sleep("1 second"))), honest))
  ]
]

describe("a faulty coordinator breaks exactly its own law", () => {
  for (const [law, fault, coordinator] of faulty) {
    it.effect(`${law}: it ${fault}`, () =>
      Effect.gen(function* () {
        const faults = [...Explore.defaultFaults, "find 1 item and 401"]
        const found = yield* Explore.run(coordinator, { faults })
        expect(found.faultCount).toBeLessThanOrEqual(fault.includes("split") ? 2 : 1)
        expect(found._tag === "Broken" && brokenIn(found.verdict), Explore.describe(found)).toEqual([law])
      })
    )
  }

  it("and there is one for each of the ten", () => {
    expect([...new Set(faulty.map(([law]) => law))]).toEqual(Object.keys(Laws.statements))
    expect(Object.keys(Laws.statements)).toHaveLength(10)
  })
})

const both = (make: (item: string) => Task.Task) => ({ tea: make("tea"), gin: make("gin") })
const ofOne = (task: Task.Task) => Laws.coordinator({ tasks: ["tea"], run: () => Fanout.run({ tea: task }) })
const poet = Injected.subagent("poet", { grounding: "reasoning" })
const lead = Injected.subagent("lead", { grounding: "reasoning" })
const tea = Task.make(prices, "tea")

const correct: Record<string, Laws.Coordinator> = {
  "an array of tasks whose repair changes the input": Laws.coordinator({
    tasks: items,
    run: () =>
      Fanout.run(items.map((item) => Task.make(prices, { item }, { repair: () => Effect.succeedSome("other") })))
  }),
  "a partition that runs its own takeovers": Laws.coordinator({
    tasks: items,
    run: () =>
      Effect.flatMap(Fanout.partition(both((item) => Task.make(prices, item))), ({ successes, takeovers }) =>
        Effect.map(
          Effect.forEach(takeovers, ({ effect }) => effect),
          (rest) => [...successes, ...rest]
        )
      ),
    claims: (outcomes) =>
      outcomes.map((one) =>
        one._tag === "Delivered"
          ? { task: one.key, status: "delivered", value: one.value }
          : { task: one.key, status: "missing" }
      )
  }),
  "catchTag with a mirror": claiming(
    claimAll((item) => Effect.catchTag(price(item), "TransientError", () => Subagent.run(mirror, item)))
  ),
  "its own timeout before a mirror": claiming(
    claimAll((item) => Effect.orElse(Effect.timeout(price(item), "10 seconds"), () => Subagent.run(mirror, item)))
  ),
  "a timeout that does not wait for the fan-out that it interrupts": claiming(
    claimAll((item) =>
      Effect.flatMap(Fanout.run({ [item]: Task.make(prices, item) }), ({ outcomes }) =>
        Outcome.value(outcomes[item]!)
      ).pipe(
        Effect.disconnect,
        Effect.timeout("10 seconds"),
        Effect.orElse(() => Subagent.run(mirror, item))
      )
    )
  ),
  "a retry around a subagent that has its own": claiming(claimAll((item) => Retry.transient()(price(item)))),
  "a precondition mended by hand": claiming(
    claimAll((item) => Effect.retry(price(item), { times: 1, while: ({ reason }) => reason === "precondition" }))
  ),
  "a circuit that opens at once": Laws.coordinator({
    tasks: items,
    run: () =>
      Effect.provide(
        Fanout.run(
          both((item) => Task.make(prices, item, { fallbacks: [mirror] })),
          { concurrency: 1 }
        ),
        Circuit.layer({ threshold: 1 })
      )
  }),
  "a repair that runs the same input again": ofOne(
    Task.make(prices, "tea", { repair: (_, input) => Effect.succeedSome(input) })
  ),
  "an idempotent write": ofOne(Task.make(Injected.subagent("put", { writes: "idempotent" }), "tea")),
  "a write with a fallback": ofOne(
    Task.make(orders, "tea", { fallbacks: [Injected.subagent("post", { writes: true })] })
  ),
  "a split": ofOne(Task.make(reviews, "tea", { split: (item) => halves(String(item)) })),
  "an answer": ofOne(Task.reasoning(poet, "tea", { answer: lead })),
  "a dependent task": Laws.coordinator({
    tasks: ["tea", "pitch"],
    run: () =>
      Fanout.run({
        tea,
        pitch: Task.reasoning(
          poet,
          Task.after({ tea }, ({ tea }) => `Sell ${tea}`)
        )
      })
  }),
  "merged reports": Laws.coordinator({
    tasks: items,
    run: () => Effect.zipWith(Fanout.run([tea]), Fanout.run([Task.make(prices, "gin")]), Report.merge)
  }),
  "a real parent that waives a nested task": Laws.coordinator({
    tasks: ["shop/tea", "shop/gin"],
    run: () =>
      Fanout.run({
        shop: Task.make(
          Subagent.make({
            name: "shop",
            run: () =>
              Fanout.nested(both((item) => Task.make(prices, item))).pipe(
                Effect.tap(Ledger.waive({ source: "gin" }, "it is optional")),
                Effect.flatMap(({ outcomes }) => Outcome.value(outcomes.tea))
              )
          }),
          "all"
        )
      })
  }),
  "two stages that taskOf tells apart": Laws.coordinator({
    tasks: ["look", "write"],
    taskOf: ({ subagent }) => (subagent === "poet" ? "write" : "look"),
    run: () =>
      Effect.suspend(() =>
        Fanout.run([
          tea,
          Task.reasoning(
            poet,
            Task.after({ tea }, ({ tea }) => tea)
          )
        ])
      )
  })
}

describe("no false alarm", () => {
  const faults = [
    "503",
    "401",
    "precondition",
    "429 retry after 5s",
    "429 retry after 10m",
    "context_overflow",
    "die",
    "find 1 item and hang",
    "503 forever"
  ]
  for (const [name, coordinator] of Object.entries(correct)) {
    it.effect(`from any two faults in ${name}`, () => Explore.check(coordinator, { faults }))
  }
})

describe("a coordinator that gives no result is a finding", () => {
  const endings: ReadonlyArray<readonly [string, Effect.Effect<never, unknown>, RegExp]> = [
    ["fails", Effect.fail("no"), /failed with "no"/],
    ["dies", Effect.die(new RangeError("oops")), /died with RangeError "oops"/],
    ["interrupts itself", Effect.interrupt, /was interrupted/],
    ["waits for nothing", Effect.never, /waited for what never came/],
    ["sleeps for ever", Effect.forever(Effect.sleep("1 second")), /never ended/],
    ["spins", Effect.forever(Effect.void), /never ended/],
    ["spins and cannot be interrupted", Effect.uninterruptible(Effect.forever(Effect.void)), /never ended/],
    ["awaits promises for ever", Effect.forever(Effect.promise(() => Promise.resolve())), /never ended/]
  ]
  for (const [name, ending, message] of endings) {
    it.effect(`when it ${name}`, () =>
      Effect.map(Laws.run(claiming(ending)), ({ violations }) => {
        expect(violations.map(({ law }) => law)).toEqual(["accounted-once"])
        expect(violations[0]!.message).toMatch(message)
      })
    )
  }

  it.effect("when it retries without end", () =>
    Effect.map(
      Laws.run(claiming(claimAll((item) => Effect.eventually(price(item)))), { "prices#tea": "503 forever" }),
      (verdict) => {
        expect(brokenIn(verdict)).toContain("attempts-bounded")
      }
    )
  )
})

describe("a run", () => {
  const slowly = <A>(value: A) => Effect.promise(() => new Promise<A>((resolve) => setTimeout(() => resolve(value), 5)))

  it.effect("has the caller's services", () => {
    class Supplier extends Context.Tag("Supplier")<Supplier, typeof prices>() {}
    const coordinator = claiming(
      claimAll((item) => Effect.flatMap(Supplier, (supplier) => Subagent.run(supplier, item)))
    )
    return Effect.provideService(Explore.check(coordinator, { maxFaults: 1 }), Supplier, prices)
  })

  it.effect("gives a layer that is provided inside it a fresh start", () => {
    class Spent extends Context.Tag("Spent")<Spent, { count: number }>() {}
    const once = Effect.filterOrFail(Spent, (spent) => ++spent.count === 1)
    const run = Effect.provide(
      Effect.zipRight(once, honest),
      Layer.sync(Spent, () => ({ count: 0 }))
    )
    return Explore.check(claiming(run), { maxFaults: 1, faults: ["401"] })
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

describe("misuse is named", () => {
  const rejects = (effect: Effect.Effect<unknown, unknown>, problem: RegExp) =>
    expect(Effect.runPromise(effect)).rejects.toThrow(problem)

  it("in a definition", () => {
    expect(() => claiming(honest, { tasks: [] })).toThrow(/one or more different names/)
    expect(() => claiming(honest, { tasks: ["tea", "tea"] })).toThrow(/different names/)
    expect(() => claiming(honest, { maxAttempts: 0 })).toThrow(/maxAttempts must be a whole number/)
    expect(() => claiming(honest, { except: ["be-nice" as never] })).toThrow(/"be-nice" is not a law/)
    expect(() => claiming(honest, { patience: "soon" as never })).toThrow(/patience must be a duration/)
  })

  it("in a run", async () => {
    await rejects(Laws.run(claiming(honest), { "prices#rum": "503" }), /"prices#rum" must be subagent#task/)
    await rejects(Laws.run(claiming(honest), { "prices#tea": "oops" }), /"oops" cannot be read/)
    await rejects(Laws.run(claiming(honest, { tasks: ["tea"] })), /the input "gin", which name none of the tasks/)
    await rejects(Laws.run(claiming(Effect.succeed([{ task: "tea" } as never]))), /a claim is/)
    // @ts-expect-error A result that is no report needs `claims`.
    await rejects(Laws.run(Laws.coordinator({ tasks: items, run: () => honest })), /not a Report, so claims is needed/)
    await rejects(Subagent.run(Injected.subagent("s", { retry: Schedule.stop }), "tea"), /runs only under Laws/)
  })
})
