import { describe, expect, it } from "@effect/vitest"
import { Agent, type Model } from "@understudy/agents"
import * as AnthropicModel from "@understudy/agents/AnthropicModel"
import * as OpenAiModel from "@understudy/agents/OpenAiModel"
import * as OpenAiResponsesModel from "@understudy/agents/OpenAiResponsesModel"
import { Fanout, Task, Usage } from "@understudy/core"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import { type Duration, Effect, Fiber, Schedule, TestClock } from "effect"
import { vi } from "vitest"
import { hello } from "../support/models.js"

describe("an agent's wait for its model", () => {
  type Work = (alive: Effect.Effect<void>, keptAlive: Effect.Effect<void>) => Effect.Effect<unknown>
  const every30s = (sign: Effect.Effect<void>, times: number) =>
    Effect.repeatN(Effect.delay(sign, "30 seconds"), times - 1)

  it.effect.each<[string, Work, string, Duration.DurationInput?]>([
    ["allows minutes of thought before the first piece", () => Effect.sleep("290 seconds"), "Delivered"],
    ["ends after five silent minutes", () => Effect.never, "no sign of life for 5m"],
    [
      "is two minutes once the reply has begun",
      (alive) => Effect.zipRight(alive, Effect.never),
      "no sign of life for 2m"
    ],
    ["is the idleTimeout, if one is given", () => Effect.never, "no sign of life for 10s", "10 seconds"],
    ["is made longer by keep-alives", (alive, kept) => Effect.zipRight(alive, every30s(kept, 14)), "Delivered"],
    ["ends after eight minutes of them", (_, kept) => every30s(kept, 100), "only keep-alives for 8m"],
    ["goes on while pieces arrive", (alive) => every30s(alive, 24), "Delivered"]
  ])("%s", ([, work, expected, idleTimeout]) =>
    Effect.gen(function* () {
      const turn: Model.Turn = { text: "Tea.", toolCalls: [], finish: "stop", usage: Usage.zero }
      const model: Model.Model = {
        name: "m",
        source: "m",
        secrets: [],
        turn: (_, alive, hooks) => Effect.as(work(alive, hooks!.keptAlive!), turn)
      }
      const agent = Agent.make({ name: "a", model, idleTimeout, retry: Schedule.stop })
      const fiber = yield* Effect.fork(Fanout.run([Task.reasoning(agent, "Think")]))
      yield* TestClock.adjust("14 minutes")
      const [outcome] = (yield* Fiber.join(fiber)).outcomes
      expect("failure" in outcome ? outcome.failure.message : outcome._tag).toContain(expected)
    })
  )
})

it.scoped("a turn goes through the process's dispatcher, with its limits on silence turned off", () =>
  Effect.gen(function* () {
    const provider = yield* FakeProvider.make(() => "Tea.")
    const turn = OpenAiModel.make({ model: "m", baseUrl: provider.url }).turn(hello, Effect.void)
    yield* turn
    const spies = [1, 2]
      .flatMap((version) => (Reflect.get(globalThis, Symbol.for(`undici.globalDispatcher.${version}`)) as []) ?? [])
      .map((dispatcher: { dispatch: (options: object) => boolean }) => vi.spyOn(dispatcher, "dispatch"))
    yield* Effect.addFinalizer(() => Effect.sync(() => vi.restoreAllMocks()))
    yield* turn
    expect(spies.flatMap(({ mock }) => mock.calls)[0]?.[0]).toMatchObject({ headersTimeout: 0, bodyTimeout: 0 })
  })
)

it.scoped.each([
  [
    OpenAiModel.make,
    { choices: [{ delta: { role: "assistant", content: "" } }] },
    { choices: [{ delta: { reasoning: "Hm" } }] }
  ],
  [AnthropicModel.make, { type: "ping" }, { type: "content_block_delta", index: 0, delta: { type: "thinking_delta" } }],
  [OpenAiResponsesModel.make, { type: "keepalive" }, { type: "response.reasoning_summary_text.delta", delta: "Hm" }]
] as const)("an adapter tells keep-alives from reasoning (%#)", ([make, ping, thought]) =>
  Effect.gen(function* () {
    const body = `: waiting\n\n${[ping, thought, ping].map((event) => `data: ${JSON.stringify(event)}\n\n`).join("")}`
    const provider = yield* FakeProvider.make([FakeProvider.status(200, { body })])
    const signs = { alive: 0, keptAlive: 0 }
    const count = (sign: keyof typeof signs) => Effect.sync(() => void signs[sign]++)
    yield* Effect.flip(
      make({ model: "m", baseUrl: provider.url }).turn(hello, count("alive"), { keptAlive: count("keptAlive") })
    )
    expect(signs.alive).toBe(1)
    expect(signs.keptAlive).toBeGreaterThan(0)
  })
)
