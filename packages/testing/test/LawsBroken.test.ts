import { describe, expect, it } from "@effect/vitest"
import { Fanout, Subagent, Task } from "@understudy/core"
import { Explore, Injected, Laws } from "@understudy/testing"
import { Effect, Fiber, Schedule } from "effect"
import {
  brokenIn,
  claimAll,
  claiming,
  halves,
  honest,
  items,
  mirror,
  orders,
  price,
  prices,
  reviews
} from "./support/coordinators.js"

const hasGap = (claims: ReadonlyArray<Laws.Claim>) => claims.some(({ status }) => status === "missing")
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
          claimAll((item) => Effect.tap(price(item), (value) => Effect.sync(() => arrived.push(value)))),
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
