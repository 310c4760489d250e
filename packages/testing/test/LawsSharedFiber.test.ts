import { expect, it } from "@effect/vitest"
import { Fanout, type Ledger, Subagent, Task } from "@understudy/core"
import { Laws } from "@understudy/testing"
import { Effect, Fiber, Runtime } from "effect"
import { items, prices } from "./support/coordinators.js"

it.effect("an attempt that joins another task's fiber keeps its own nested tasks", () =>
  Effect.gen(function* () {
    const run = Effect.gen(function* () {
      const login = yield* Effect.cached(Effect.forkDaemon(Effect.sleep(10)))
      const shop = Subagent.make({
        name: "shop",
        run: (item: string) =>
          Effect.zipRight(Effect.flatMap(login, Fiber.join), Fanout.nested({ price: Task.make(prices, item) }))
      })
      return yield* Fanout.run(Object.fromEntries(items.map((item) => [item, Task.make(shop, item)])))
    })
    const tasks = items.flatMap((item) => [item, `${item}/price`])
    const { calls, violations } = yield* Laws.run(Laws.coordinator({ tasks, run: () => run, patience: 0 }), {})
    expect(calls.map(({ task }) => task).sort()).toEqual(tasks.toSorted())
    expect(violations).toEqual([])
  })
)

type Work = Effect.Effect<unknown, never, Ledger.Ledger>

const later = (work: Work): Work =>
  Effect.flatMap(Effect.runtime<Ledger.Ledger>(), (runtime) =>
    Effect.promise(() => Promise.resolve().then(() => Runtime.runPromise(runtime, work)))
  )

it.effect.each<readonly [string, (work: Work) => Work]>([
  ["directly", (work) => work],
  ["on a fork", (work) => Effect.flatMap(Effect.fork(work), Fiber.join)],
  ["in a callback", later]
])("an attempt keeps the nested tasks that it runs under another's context, %s", ([, place]) =>
  Effect.gen(function* () {
    const run = Effect.gen(function* () {
      const firstContext = yield* Effect.cached(Effect.context<Ledger.Ledger>())
      const shop = Subagent.make({
        name: "shop",
        run: (item: string) =>
          Effect.flatMap(firstContext, (context) =>
            Effect.provide(place(Fanout.nested({ price: Task.make(prices, "any") })), context)
          ).pipe(Effect.as(item))
      })
      return yield* Fanout.run(Object.fromEntries(items.map((item) => [item, Task.make(shop, item)])))
    })
    const tasks = items.flatMap((item) => [item, `${item}/price`])
    const coordinator = Laws.coordinator({ tasks, run: () => run, patience: 0 })
    const { calls, violations } = yield* Laws.run(coordinator, { "prices#gin/price": "503" })
    expect(calls.map(({ task, step }) => `${task} ${step ?? ""}`.trim()).sort()).toEqual([
      "gin",
      "gin/price 503",
      "gin/price succeed",
      "tea",
      "tea/price succeed"
    ])
    expect(violations).toEqual([])
  })
)
