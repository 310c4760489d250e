import { AnthropicClient, AnthropicLanguageModel } from "@effect/ai-anthropic"
import { OpenAiClient, OpenAiLanguageModel } from "@effect/ai-openai"
import * as LanguageModel from "@effect/ai/LanguageModel"
import type * as Response from "@effect/ai/Response"
import * as FetchHttpClient from "@effect/platform/FetchHttpClient"
import { describe, expect, it } from "@effect/vitest"
import * as EffectAiModel from "@understudy/agents/EffectAiModel"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import { Deferred, Effect, Exit, Fiber, Layer, Stream } from "effect"
import { line } from "../../../test/support/line.js"
import { apiKey, conversation, exposure, hello, KEY, price } from "./support/models.js"

const anthropic = (apiUrl: string) =>
  AnthropicLanguageModel.layer({ model: "m" }).pipe(
    Layer.provide(AnthropicClient.layer({ apiKey, apiUrl })),
    Layer.provide(FetchHttpClient.layer)
  )

const start = (script: FakeProvider.Script, options?: Partial<EffectAiModel.Options>) =>
  Effect.map(FakeProvider.make(script), (provider) => ({
    provider,
    turn: (request = hello, alive: Effect.Effect<void> = Effect.void) =>
      Effect.provide(EffectAiModel.make({ name: "m", ...options }).turn(request, alive), anthropic(provider.url))
  }))

describe.each([true, false])("stream: %s", (stream) => {
  it.scoped("sends the conversation, the tools' schemas and the limit, and counts cached input", () =>
    Effect.gen(function* () {
      const usage = { inputTokens: 1000, cachedInputTokens: 600, outputTokens: 100 }
      const { provider, turn } = yield* start([FakeProvider.reply({ text: "Tea costs 4.50 and gin 19.00.", usage })], {
        stream,
        price: { input: 10, output: 50 },
        limitOutput: (turn, max_tokens) => AnthropicLanguageModel.withConfigOverride(turn, { max_tokens })
      })
      expect(yield* turn({ ...conversation, maxOutputTokens: 77 })).toEqual({
        text: "Tea costs 4.50 and gin 19.00.",
        toolCalls: [],
        cache: { readTokens: 600, writtenTokens: 0 },
        finish: "stop",
        usage: { tokens: 1100, inputTokens: 1000, outputTokens: 100, cost: 0.015, turns: 1 }
      })
      const [request] = yield* provider.requests
      expect(request).toMatchObject({ instructions: "Be brief.", stream, maxOutputTokens: 77 })
      expect(request!.tools).toEqual([price])
      expect(request!.messages).toMatchObject([
        ...conversation.messages.slice(0, 2),
        { role: "tool", callId: "a", text: `"4.50"` },
        { role: "tool", callId: "b", text: `"19.00"` }
      ])
    })
  )

  it.scoped("arguments of the wrong type are returned, not rejected", () =>
    Effect.gen(function* () {
      const { turn } = yield* start([FakeProvider.call("price", { item: 7, extra: true })], { stream })
      expect(yield* turn({ ...hello, tools: [price] })).toMatchObject({
        finish: "tool_calls",
        toolCalls: [{ id: "call_1", name: "price", arguments: `{"item":7,"extra":true}` }]
      })
    })
  )

  // Effect 3's provider cannot decode this stop reason in a stream.
  const isFullUnread = stream && line === 3

  it.scoped.each([["truncated"], ["refused"], ...(isFullUnread ? [] : ([["context_full"]] as const))] as const)(
    "reports a turn that is %s",
    ([finish]) =>
      Effect.gen(function* () {
        const { turn } = yield* start([FakeProvider.reply({ text: "Te", finish })], { stream })
        expect(yield* turn()).toMatchObject({ text: "Te", finish })
      })
  )

  it.scoped.each([
    ["a 401", FakeProvider.unauthorized, "unauthenticated"],
    ["overflow", FakeProvider.contextOverflow, "context_overflow"],
    ["a rate limit", FakeProvider.rateLimited(), "rate_limited"],
    [
      "the model's own malformed call",
      FakeProvider.status(400, {
        body: { type: "error", request_id: null, error: { type: "invalid_request_error", message: "tool_use_failed" } }
      }),
      "unavailable"
    ],
    ["a cut socket", FakeProvider.cut(), "network"],
    ...(stream
      ? ([
          ["an early end", FakeProvider.endEarly(), "network"],
          ["an error event", FakeProvider.errorEvent(), "overloaded"]
        ] as const)
      : []),
    ...(isFullUnread
      ? ([
          [
            "a stop reason that the provider cannot decode",
            FakeProvider.reply({ finish: "context_full" }),
            "invalid_output"
          ]
        ] as const)
      : [])
  ] as const)(
    "%s is a typed failure that lets the key out nowhere, though the adapter was not told it",
    ([, step, reason]) =>
      Effect.gen(function* () {
        const { turn } = yield* start([step], { stream })
        const { exit, logs, result, spans } = yield* exposure(turn())
        expect(yield* Effect.flip(exit)).toMatchObject({ reason })
        expect(result + logs + spans).not.toContain(KEY)
      })
  )

  it.scoped("a turn that fails states what was billed", () =>
    Effect.gen(function* () {
      const { url } = yield* FakeProvider.make([FakeProvider.reply({ text: "Looking.", finish: "tool_calls" })])
      let tokens = 0
      const turn = EffectAiModel.make({ name: "m", stream }).turn(hello, Effect.void, {
        onUsage: (soFar) => void (tokens = soFar.tokens)
      })
      yield* Effect.flip(Effect.provide(turn, anthropic(url)))
      expect(tokens).toBe(15)
    })
  )

  it.scoped("a reply over the size limit fails", () =>
    Effect.gen(function* () {
      const { turn } = yield* start(["x".repeat(101)], { stream, maxBytes: 100 })
      expect((yield* Effect.flip(turn())).message).toContain("limit of 100 bytes")
    })
  )
})

const echo = FakeProvider.status(401, {
  body: { type: "error", request_id: null, error: { type: "authentication_error", message: `Who is ${KEY}?` } }
})

it.scoped("without the adapter, the same check finds the key in the failure, the log and the spans", () =>
  Effect.gen(function* () {
    // Effect 4's errors do not hold the request, so there the key must be echoed.
    const provider = yield* FakeProvider.make([line === 3 ? FakeProvider.unauthorized : echo])
    const bare = Effect.provide(LanguageModel.generateText({ prompt: "Hello" }), anthropic(provider.url))
    const { logs, result, spans } = yield* exposure(bare)
    for (const text of [result, logs, spans]) expect(text).toContain(KEY)
  })
)

it.scoped.each([{ secrets: [apiKey] }, {}])("a key that a response echoes is masked, given or not (%#)", (options) =>
  Effect.gen(function* () {
    const { turn } = yield* start([echo], options)
    const { logs, result, spans } = yield* exposure(turn())
    expect(result).toContain("Who is")
    expect(result + logs + spans).not.toContain(KEY)
  })
)

it.scoped("a key that an error event echoes is masked when it is given as a secret", () =>
  Effect.gen(function* () {
    const event = { type: "error", error: { type: "overloaded_error", message: `No room for ${KEY}` } }
    const body = `event: error\ndata: ${JSON.stringify(event)}\n\n`
    const { turn } = yield* start([FakeProvider.status(200, { body })], { secrets: [apiKey] })
    const { logs, result, spans } = yield* exposure(turn())
    expect(result).toContain("No room for")
    expect(result + logs + spans).not.toContain(KEY)
  })
)

// This provider is Effect 3's. `nativeEffectAi.test.ts` runs Effect 4's OpenAI-compatible one.
it.scoped.skipIf(line === 4)("the OpenAI provider's errors let the key out nowhere", () =>
  Effect.gen(function* () {
    const provider = yield* FakeProvider.make([FakeProvider.status(404)])
    const layer = OpenAiLanguageModel.layer({ model: "m" }).pipe(
      Layer.provide(OpenAiClient.layer({ apiKey, apiUrl: provider.url })),
      Layer.provide(FetchHttpClient.layer)
    )
    const turn = EffectAiModel.make({ name: "m" }).turn(conversation, Effect.void)
    const { exit, logs, result, spans } = yield* exposure(Effect.provide(turn, layer))
    expect(yield* Effect.flip(exit)).toMatchObject({ reason: "not_found" })
    expect(result + logs + spans).not.toContain(KEY)
  })
)

it.scoped.each([
  ["an unknown tool", { name: "prize", arguments: `{"item":"tea"}` }],
  ["broken JSON", { name: "price", arguments: `{"item": "te` }]
] as const)("a streamed call with %s is returned, to be corrected", ([, call]) =>
  Effect.gen(function* () {
    const { turn } = yield* start([FakeProvider.reply({ toolCalls: [{ name: "price" }, call] })])
    // Effect 3 ends the stream at such a call, so the calls before it must not be run.
    const toolCalls = line === 3 ? [call] : [{ name: "price" }, call]
    expect(yield* turn({ ...hello, tools: [price] })).toMatchObject({ finish: "tool_calls", toolCalls })
  })
)

it.scoped("a streamed part is a sign of life, and interrupting the stall closes the socket", () =>
  Effect.gen(function* () {
    const { provider, turn } = yield* start([FakeProvider.stall()])
    const alive = yield* Deferred.make<void>()
    const fiber = yield* Effect.fork(turn(hello, Effect.asVoid(Deferred.succeed(alive, undefined))))
    yield* Deferred.await(alive)
    expect(Exit.isInterrupted(yield* Fiber.interrupt(fiber))).toBe(true)
    yield* provider.idle
  })
)

describe("any LanguageModel", () => {
  const usage =
    line === 3 ? { inputTokens: 1, outputTokens: 1, totalTokens: 2 } : ({ inputTokens: {}, outputTokens: {} } as never)
  const run = (
    stream: boolean,
    parts: Effect.Effect<Array<Response.PartEncoded & Response.StreamPartEncoded> | Array<never>>
  ) =>
    EffectAiModel.make({ name: "m", stream, secrets: [apiKey] })
      .turn(hello, Effect.void)
      .pipe(
        Effect.provideServiceEffect(
          LanguageModel.LanguageModel,
          LanguageModel.make({ generateText: () => parts, streamText: () => Stream.fromIterableEffect(parts) })
        )
      )

  it.effect("a finish of error is a failure", () =>
    Effect.gen(function* () {
      const failure = yield* Effect.flip(run(true, Effect.succeed([{ type: "finish", reason: "error", usage }])))
      expect(failure).toMatchObject({ _tag: "TransientError", reason: "unavailable" })
    })
  )

  it.effect("a defect becomes a failure without the key", () =>
    Effect.gen(function* () {
      const { exit, logs, result, spans } = yield* exposure(run(true, Effect.die(new Error(`No luck with ${KEY}`))))
      expect(yield* Effect.flip(exit)).toMatchObject({ _tag: "CrashError" })
      expect(result + logs + spans).not.toContain(KEY)
    })
  )

  it.effect("a refusal that is only in OpenAI's metadata is a refusal", () =>
    Effect.gen(function* () {
      const refusal = { type: "text", text: "", metadata: { openai: { refusal: "No." } } } as never
      const turn = yield* run(false, Effect.succeed([refusal, { type: "finish", reason: "stop", usage }]))
      expect(turn).toMatchObject({ finish: "refused", text: "No." })
    })
  )
})
