import { describe, expect, it } from "@effect/vitest"
import { Fanout, type Subagent, Task } from "@understudy/core"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import { Clock, Effect, Schedule, TestClock } from "effect"
import { ask, sdks } from "./sdks.js"

describe.each(sdks.filter(({ stream }) => !stream))("a callback of $name", ({ make }) => {
  it.scoped("runs under its task's clock and span", () =>
    Effect.gen(function* () {
      const seen: Array<unknown> = []
      const look = Effect.all([
        Clock.currentTimeMillis,
        Effect.map(Effect.orDie(Effect.currentSpan), ({ name }) => name)
      ])
      const retry = Schedule.tapInput(Schedule.recurs(1), () => Effect.map(look, (both) => seen.push(both)))
      const { url } = yield* FakeProvider.make([FakeProvider.status(503), "4.50"])
      yield* TestClock.setTime(1234)
      expect((yield* Effect.withSpan(ask(make(url, { retry })), "caller")).ending).toBe("4.50")
      expect(seen).toEqual([[1234, "caller"]])
    })
  )

  it.scopedLive("is recorded for its own task, of several that share the agent", () =>
    Effect.gen(function* () {
      const { url } = yield* FakeProvider.make(({ messages }) =>
        messages.length === 1 ? FakeProvider.call("price", { item: messages[0]!.text }) : "4.50"
      )
      const agent = make(url, { tools: { price: () => "4.50" } }) as Subagent.Evidence<string, unknown>
      const items = ["tea", "gin", "rum"]
      const { outcomes } = yield* Fanout.run(items.map((item) => Task.make(agent, item)))
      const queries = outcomes.map(({ attempts }) =>
        attempts.flatMap(({ calls }) => calls.filter(({ source }) => source === "price").map(({ query }) => query))
      )
      expect(queries).toEqual(items.map((item) => [JSON.stringify({ item })]))
    })
  )
})
