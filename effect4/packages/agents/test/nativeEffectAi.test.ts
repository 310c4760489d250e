/** What only Effect 4's `effect/ai` has. `EffectAiModel.test.ts` has the rest. */
import { Delegation } from "@understudy/agents"
import * as DelegationToolkit from "@understudy/agents/DelegationToolkit"
import * as EffectAiModel from "@understudy/agents/EffectAiModel"
import { Effect, Stream } from "effect"
import { AiError, LanguageModel, type Response, Tool } from "effect/ai"
import { expect, it } from "vitest"
import { hello, price } from "./support/models.js"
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
