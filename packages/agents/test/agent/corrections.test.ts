import { describe, expect, it } from "@effect/vitest"
import { Agent } from "@understudy/agents"
import { Fanout, Subagent, Task } from "@understudy/core"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import { Effect, Schema } from "effect"
import { line } from "../../../../test/support/line.js"
import { lastText, serve, spy } from "../support/agents.js"
import { calls, missing, price, scout } from "./scout.js"

describe("corrections", () => {
  it.scoped.each([
    { step: price(7), told: line === 3 ? "item: Expected string, actual 7" : "item: Expected string" },
    {
      step: FakeProvider.call("price", { item: "tea", size: 2 }),
      told: line === 3 ? "size: is unexpected" : "size: Expected no excess property"
    },
    { step: FakeProvider.malformedCall("price"), told: "not a JSON object" },
    { step: FakeProvider.call("cost", { item: "tea" }), told: `no tool named "cost". The tools are: price` }
  ])("a bad call goes back to the model and is waived: $told", ({ step, told }) =>
    Effect.gen(function* () {
      const { tool, runs } = spy("price")
      const { run, requests } = yield* scout([step, price("tea"), "4.50"], [tool])
      const { outcome } = yield* run
      expect(outcome._tag).toBe("Delivered")
      expect(lastText((yield* requests)[1])).toContain(told)
      expect(runs).toEqual(["tea"])
      expect(outcome.attempts[0]?.misses.map(({ waived }) => waived)).toEqual([expect.stringContaining("correction")])
    })
  )

  it.scoped("corrections in a row are bounded, and a good call starts the count again", () =>
    Effect.gen(function* () {
      const script = ({ turn }: FakeProvider.Request) => price(turn === 2 ? "tea" : turn)
      const { run, requests } = yield* scout(script, [spy("price").tool], { maxCorrections: 2 })
      expect((yield* run).outcome).toMatchObject({ _tag: "Incomplete", failure: { reason: "invalid_output" } })
      expect(yield* requests).toHaveLength(6)
    })
  )

  const output = Schema.Struct({ price: Schema.NumberFromString })

  it.scoped("invalid output goes back until it decodes", () =>
    Effect.gen(function* () {
      const { model, requests } = yield* serve({ m: ["4.50", "Tea", 'Here:\n```json\n{"price": "4.5"}\n```'] })
      const agent = Agent.make({ name: "guess", model: model("m"), output })
      const [outcome] = (yield* Fanout.run([Task.reasoning(agent, "Price tea")])).outcomes
      expect(outcome).toMatchObject({ _tag: "Delivered", value: { price: 4.5 } })
      expect(outcome.attempts[0]?.misses.filter(({ waived }) => waived)).toHaveLength(2)
      const [first, , third] = yield* requests
      expect(first?.instructions).toContain(`"required":["price"]`)
      expect(lastText(third)).toContain("it is not JSON")
    })
  )

  it.scoped("output that stays invalid fails with the last answer kept", () =>
    Effect.gen(function* () {
      const { model, requests } = yield* serve({ m: () => "Tea" })
      const failure = yield* Effect.flip(Subagent.run(Agent.make({ name: "guess", model: model("m"), output }), "Go"))
      expect(failure).toMatchObject({ reason: "invalid_output", findings: ["Tea"], usage: { turns: 4 } })
      expect(yield* requests).toHaveLength(4)
    })
  )
})

describe("repetition", () => {
  it.scoped("calls that alternate without progress are a loop", () =>
    Effect.gen(function* () {
      const { tool, runs } = spy("price")
      const { run } = yield* scout(({ turn }) => price(turn % 2 ? "gin" : "tea"), [tool])
      expect(missing((yield* run).outcome).failure.reason).toBe("loop")
      expect(runs.length).toBeLessThanOrEqual(7)
    })
  )

  it.scoped("the same call with a changing result is not a loop", () =>
    Effect.gen(function* () {
      const { tool } = spy("price", (_, count) => Effect.succeed(`${count * 20}% done`))
      const { run } = yield* scout(({ turn }) => (turn < 5 ? price("tea") : "Done."), [tool])
      expect((yield* run).outcome._tag).toBe("Delivered")
    })
  )

  it.scoped("a write is not made twice running, but may follow another write", () =>
    Effect.gen(function* () {
      const { tool, runs } = spy("pay", undefined, { writes: true })
      const { run } = yield* scout([calls("pay", "tea", "tea"), calls("pay", "tea", "gin", "tea"), "Paid."], [tool])
      expect((yield* run).outcome._tag).toBe("Delivered")
      expect(runs).toEqual(["tea", "gin", "tea"])
    })
  )
})
