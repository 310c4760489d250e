import { createAnthropic } from "@ai-sdk/anthropic"
import { AnthropicClient, AnthropicLanguageModel } from "@effect/ai-anthropic"
import * as FetchHttpClient from "@effect/platform/FetchHttpClient"
import { describe, expect, it } from "@effect/vitest"
import { Agent, AiSdkModel, Coordinator, Model, Tool } from "@understudy/agents"
import * as EffectAiModel from "@understudy/agents/EffectAiModel"
import { Failure, Live, Subagent } from "@understudy/core"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import { Effect, Layer, Schedule, Schema, Stream } from "effect"
import { adapters } from "../providers/support.js"
import { apiKey, KEY } from "../support/models.js"
import { call, play, scripted } from "./scripted.js"

const tool = (run: () => Effect.Effect<string, Failure.Failure>) =>
  Tool.make({ name: "price", description: "A price.", parameters: Schema.Struct({ item: Schema.String }), run })
const price = tool(() => Effect.succeed("4.50"))

/** The events, and what a screen that follows them is left with. */
const watch = <A, E, R>(effect: Effect.Effect<A, E, R>) =>
  Effect.gen(function* () {
    const events: Array<Live.Event> = []
    const result = yield* Live.listen((event) => events.push(event))(effect)
    const turns = new Map<number, string>()
    for (const event of events) {
      if (event._tag === "Text") turns.set(event.turn, (turns.get(event.turn) ?? "") + event.text)
      if (event._tag === "Discarded") turns.delete(event.turn)
    }
    const tags = events.map(({ _tag }) => _tag).filter((tag, at, all) => tag !== "Text" || all[at - 1] !== tag)
    return { result, events, tags, screen: [...turns.values()] }
  })

const models: Record<string, (baseUrl: string) => Model.Model> = {
  ...Object.fromEntries(
    Object.entries(adapters).map(([api, make]) => [api, (baseUrl: string) => make({ model: "m", baseUrl, apiKey })])
  ),
  "AI SDK": (url) =>
    AiSdkModel.make({
      model: createAnthropic({ baseURL: `${url}/v1`, apiKey: KEY })("claude-sonnet-4-5"),
      secrets: [KEY]
    }),
  "@effect/ai": (apiUrl) => {
    const model = EffectAiModel.make({ name: "m", secrets: [apiKey] })
    const layer = AnthropicLanguageModel.layer({ model: "m" }).pipe(
      Layer.provide(AnthropicClient.layer({ apiKey, apiUrl })),
      Layer.provide(FetchHttpClient.layer)
    )
    return {
      name: "m",
      source: "m",
      secrets: model.secrets,
      turn: (...args) => Effect.provide(model.turn(...args), layer)
    }
  }
}

describe.each(Object.entries(models))("%s", (_, connect) => {
  const scout = (script: FakeProvider.Script) =>
    Effect.map(FakeProvider.make(script), ({ url }) =>
      Agent.make({ name: "scout", model: connect(url), tools: [price], retry: Schedule.recurs(2) })
    )

  it.scopedLive("text arrives before its reply has ended", () =>
    Effect.gen(function* () {
      const agent = yield* scout([FakeProvider.stall("The first half of")])
      const first = yield* Stream.runHead(Live.stream(Subagent.run(agent, "Price tea")))
      expect(first).toMatchObject({ value: { _tag: "Text", key: "scout" } })
    })
  )

  it.scopedLive("a broken turn is discarded, and reasoning, commentary and the key are never shown", () =>
    Effect.gen(function* () {
      const toolCalls = [{ name: "price", arguments: { item: "tea" } }]
      const agent = yield* scout([
        FakeProvider.reply({ reasoning: "Pondering", commentary: "Pondering", text: "Looking.", toolCalls }),
        FakeProvider.errorEvent("Tea costs 45"),
        `Tea costs 4.50, says ${KEY} today.`
      ])
      const { events, result, screen, tags } = yield* watch(Subagent.run(agent, "Price tea"))
      expect(tags).toEqual(["Text", "ToolCall", "ToolResult", "Text", "Discarded", "Text"])
      expect(screen).toEqual(["Looking.", "Tea costs 4.50, says [redacted] today."])
      expect(screen.at(-1)).toBe(result)
      expect(JSON.stringify(events)).not.toMatch(/Ponder|planted/)
    })
  )
})

/** A model that says its reply a character at a time. */
const spelling = (script: Parameters<typeof scripted>[0], then?: Failure.Failure): Model.Model => {
  const { model } = scripted(script)
  return {
    ...model,
    turn: (request, alive, hooks) =>
      Effect.tap(model.turn(request, alive), ({ text }) => {
        for (const character of text) hooks?.onText?.(character)
        return then ? Effect.fail(then) : Effect.void
      })
  }
}

describe("what stays on the screen", () => {
  it.effect("a model that gives no pieces is shown whole", () =>
    Effect.gen(function* () {
      const { events } = yield* watch(play([call("price"), "It is 4.50."], [price]))
      expect(events).toMatchObject([
        { _tag: "ToolCall", name: "price", arguments: `{"item":"tea"}` },
        { _tag: "ToolResult", name: "price", text: "4.50", isError: false },
        { _tag: "Text", text: "It is 4.50." }
      ])
    })
  )

  it.effect.each([
    ["<think>Hmm, tea.</think>\n\nIt is 4.50.\n", ["Text"]],
    ["Hmm, tea.</think>\nIt is 4.50.", ["Text", "Discarded", "Text"]]
  ] as const)("thinking is left out: %j", ([reply, expected]) =>
    Effect.gen(function* () {
      const { screen, tags } = yield* watch(play([], [], { model: spelling([reply]) }))
      expect(tags).toEqual(expected)
      expect(screen.map((text) => text.trim())).toEqual(["It is 4.50."])
    })
  )

  it.effect("an answer that goes back for correction is discarded", () =>
    Effect.gen(function* () {
      const model = spelling(["About 4.", call("price"), "It is 4.50."])
      const { screen } = yield* watch(play([], [price], { model, requiredTools: ["price"] }))
      expect(screen).toEqual(["It is 4.50."])
    })
  )

  it.effect("a guess after a failed tool is discarded when the audit rejects it", () =>
    Effect.gen(function* () {
      const denied = tool(() => new Failure.PermissionError({ reason: "forbidden", message: "No access" }))
      const { screen, tags } = yield* watch(play([call("price"), "It is 4.50."], [denied]))
      expect(tags).toEqual(["ToolCall", "ToolResult", "Text", "Discarded"])
      expect(screen).toEqual([])
    })
  )

  it.effect("an answer that was in doubt comes back if no turn is left to ask about it", () =>
    Effect.gen(function* () {
      const model = spelling([call("price"), "Let me check the price."])
      const { screen, tags } = yield* watch(play([], [price], { model, maxTurns: 2 }))
      expect(tags.slice(2)).toEqual(["Text", "Discarded", "Text"])
      expect(screen).toEqual(["Let me check the price."])
    })
  )

  it.effect("a truncated reply is discarded", () =>
    Effect.gen(function* () {
      const { events } = yield* watch(play([], [], { model: spelling([{ text: "It", finish: "truncated" }]) }))
      expect(events.at(-1)).toMatchObject({ _tag: "Discarded", reason: "The reply was cut off at the output limit" })
    })
  )

  it.effect("a backup's text replaces that of the model which broke off", () =>
    Effect.gen(function* () {
      const down = new Failure.PermissionError({ reason: "forbidden", message: "No access" })
      const model = Model.failover([spelling(["It is"], down), spelling(["It is 4.50."])])
      const { screen, tags } = yield* watch(play([], [], { model }))
      expect([tags, screen]).toEqual([["Text", "Discarded", "Text"], ["It is 4.50."]])
    })
  )

  it.effect("an answer that is given through the finish tool is shown as text", () =>
    Effect.gen(function* () {
      const { screen } = yield* watch(play([call("finish", { answer: "It is 4.50." })], [], { ending: "tool" }))
      expect(screen).toEqual(["It is 4.50."])
    })
  )
})

it.effect("a coordinator, its specialist and an agent under that are told apart by their keys", () =>
  Effect.gen(function* () {
    const clerk = Agent.make({ name: "clerk", model: spelling([call("price"), "4.50"]), tools: [price] })
    const tools = [Tool.fromSubagent(clerk, { description: "Asks the clerk." })]
    const scout = Agent.make({ name: "scout", model: spelling([call("clerk", { input: "Tea?" }), "Tea: 4.50"]), tools })
    const model = spelling([call("delegate", { tasks: [{ specialist: "scout", prompt: "Price tea" }] }), "It is 4.50."])
    const specialists = [{ subagent: scout, description: "Finds prices." }]
    const { events, screen } = yield* watch(Coordinator.run("Tea?", { model, specialists }))
    expect(screen).toEqual(["4.50", "Tea: 4.50", "It is 4.50."])
    expect(events.flatMap((event) => (event._tag === "ToolCall" ? [[event.key, event.name]] : []))).toEqual([
      ["coordinator", "delegate"],
      ["coordinator/task-1", "clerk"],
      ["coordinator/task-1/clerk", "price"]
    ])
  })
)
