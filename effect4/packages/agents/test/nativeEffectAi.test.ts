/** What only Effect 4's `effect/ai` has. `EffectAiModel.test.ts` has the rest. */
import { OpenAiClient, OpenAiLanguageModel } from "@effect/ai-openai-compat"
import * as NodeHttpClient from "@effect/platform-node/NodeHttpClient"
import { Agent, Delegation, Tool as OurTool } from "@understudy/agents"
import * as DelegationToolkit from "@understudy/agents/DelegationToolkit"
import * as EffectAiModel from "@understudy/agents/EffectAiModel"
import { Subagent } from "@understudy/core"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import { Effect, Exit, Layer, Stream } from "effect"
import { AiError, LanguageModel, type Response, Tool } from "effect/ai"
import { FetchHttpClient, type HttpClient } from "effect/http"
import { describe, expect, it } from "vitest"
import { apiKey, exposure, hello, KEY, price } from "./support/models.js"
import { source } from "./support/specialists.js"

type Reply = Stream.Stream<Response.StreamPartEncoded, AiError.AiError>

const turn = (streamText: (options: LanguageModel.ProviderOptions) => Reply) =>
  EffectAiModel.make({ name: "m" })
    .turn({ ...hello, tools: [price] }, Effect.void)
    .pipe(
      Effect.provideServiceEffect(
        LanguageModel.LanguageModel,
        LanguageModel.make({ generateText: () => Effect.succeed([]), streamText })
      ),
      Effect.runPromise
    )

const answer = (usage: typeof Response.Usage.Encoded): Reply =>
  Stream.fromArray([
    { type: "text-delta", id: "0", delta: "4.50" },
    { type: "finish", reason: "stop", usage }
  ])

it("no tool is sent in strict mode, which allows no optional argument", async () => {
  const { tools } = await Effect.runPromise(
    Effect.flatMap(Delegation.make({ specialists: [source("a")] }), DelegationToolkit.make)
  )
  const sent: Array<Tool.Any> = [tools.delegate]
  await turn((options) => (sent.push(...options.tools), answer({ inputTokens: {}, outputTokens: {} })))
  expect(sent.map((tool) => Tool.getStrictMode(tool))).toEqual([false, false])
})

it("tokens are added up where a provider states only their parts", async () => {
  const usage = {
    inputTokens: { uncached: 1, cacheRead: 20, cacheWrite: 300 },
    outputTokens: { text: 4, reasoning: 50 }
  }
  expect(await turn(() => answer(usage))).toMatchObject({
    usage: { inputTokens: 321, outputTokens: 54 },
    cache: { readTokens: 20, writtenTokens: 300 }
  })
})

it("a call that a provider itself rejects is returned alone, to be corrected", async () => {
  const reason = new AiError.ToolNotFoundError({ toolName: "prize", availableTools: ["price"] })
  const started: Reply = Stream.fromArray([
    { type: "tool-call", id: "1", name: "price", params: {} },
    { type: "tool-params-start", id: "2", name: "prize" }
  ])
  const rejected = Stream.fail(AiError.make({ module: "M", method: "streamText", reason }))
  expect(await turn(() => Stream.concat(started, rejected))).toMatchObject({
    finish: "tool_calls",
    toolCalls: [{ name: "prize" }]
  })
})

describe.each([true, false])("@effect/ai-openai-compat, stream: %s", (stream) => {
  const model = EffectAiModel.make({ name: "m", stream })
  const tools = [OurTool.fromJsonSchema({ ...price, run: () => Effect.succeed("4.50") })]
  const ask = Subagent.run(Agent.make({ name: "scout", model, tools }), "Tea?")

  const against = <A, E>(
    script: FakeProvider.Script,
    work: Effect.Effect<A, E, LanguageModel.LanguageModel>,
    client: Layer.Layer<HttpClient.HttpClient> = FetchHttpClient.layer
  ) =>
    Effect.gen(function* () {
      const provider = yield* FakeProvider.make(script)
      const layer = OpenAiLanguageModel.layer({ model: "m" }).pipe(
        Layer.provide(OpenAiClient.layer({ apiKey, apiUrl: `${provider.url}/v1` })),
        Layer.provide(client)
      )
      return { ...(yield* exposure(Effect.provide(work, layer))), requests: yield* provider.requests }
    }).pipe(Effect.scoped, Effect.runPromise)

  it("an agent calls its tool and answers, after a call with an unknown name", async () => {
    const script = [FakeProvider.call("prize", {}), FakeProvider.call("price", { item: "tea" }), "Tea costs 4.50."]
    const { exit, requests } = await against(script, ask)
    expect(exit).toEqual(Exit.succeed("Tea costs 4.50."))
    expect(requests[0]!.tools[0]).toEqual(price)
  })

  it.each([
    ["fetch", FetchHttpClient.layer, true],
    ["node:http", NodeHttpClient.layerNodeHttp, true],
    ["fetch, with tracing off", FetchHttpClient.layer, false]
  ])("a key that the adapter was not told is masked in an echo, over %s", async (_, client, isTraced) => {
    const echo = FakeProvider.status(401, { body: { error: { message: `Who is ${KEY}?` } } })
    const turn = Effect.withTracerEnabled(model.turn(hello, Effect.void), isTraced)
    const { logs, result, spans } = await against([echo], turn, client)
    expect(result).toContain("Who is [redacted]?")
    expect(result + logs + spans).not.toContain(KEY)
    expect(spans.match(/^ {4}name: .*/gm)).toEqual(["    name: 'caller',"])
  })

  it("Gemini's thought signature goes back with its call", async () => {
    const extra_content = { google: { thought_signature: "signed" } }
    const call = { index: 0, id: "a", type: "function", function: { name: "price", arguments: "{}" }, extra_content }
    const choice = { index: 0, [stream ? "delta" : "message"]: { tool_calls: [call] }, finish_reason: "tool_calls" }
    const reply = JSON.stringify({ id: "1", model: "m", created: 1, choices: [choice] })
    const body = stream ? `data: ${reply}\n\ndata: [DONE]\n\n` : reply
    const { requests } = await against([FakeProvider.status(200, { body }), "Tea costs 4.50."], ask)
    expect(requests[1]!.body).toMatchObject({
      messages: expect.arrayContaining([
        expect.objectContaining({ tool_calls: [expect.objectContaining({ extra_content })] })
      ]) as unknown
    })
  })
})
