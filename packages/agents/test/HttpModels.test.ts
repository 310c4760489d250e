import { afterEach, describe, expect, it, vi } from "@effect/vitest"
import * as AnthropicModel from "@understudy/agents/AnthropicModel"
import * as Model from "@understudy/agents/Model"
import * as OpenAiModel from "@understudy/agents/OpenAiModel"
import * as OpenAiResponsesModel from "@understudy/agents/OpenAiResponsesModel"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import { Deferred, Duration, Effect, Exit, Fiber, Redacted, Schema } from "effect"
import { apiKey, conversation, exposure, hello, KEY, price } from "./support/models.js"
import { service } from "./support/service.js"

afterEach(() => {
  vi.unstubAllEnvs()
  vi.restoreAllMocks()
})

const adapters = [
  { api: "anthropic", make: AnthropicModel.make, path: "/v1/messages" },
  { api: "openai", make: OpenAiModel.make, path: "/v1/chat/completions" },
  { api: "openai", isResponses: true, make: OpenAiResponsesModel.make, path: "/v1/responses" }
] as const

describe.each(adapters)("$path", ({ api, isResponses, make, path }) => {
  const start = (script: FakeProvider.Script, options?: Partial<AnthropicModel.Options>) =>
    Effect.map(FakeProvider.make(script), (provider) => {
      const model = make({ model: "m", baseUrl: provider.url, apiKey, ...options })
      return { provider, model, turn: (request = hello) => model.turn(request, Effect.void) }
    })

  describe.each([true, false])("stream: %s", (stream) => {
    it.scoped("sends the whole request, and returns text with its usage and cost", () =>
      Effect.gen(function* () {
        const text = "Tea costs 4.50 € 🍵\nand gin costs 19.00."
        const usage = { inputTokens: 1000, cachedInputTokens: 600, outputTokens: 100 }
        const { provider, turn } = yield* start([FakeProvider.reply({ text, usage })], {
          stream,
          price: { input: 10, cachedInput: 1, output: 50 },
          params: { temperature: 0 },
          headers: { "x-team": "bar" }
        })
        expect(yield* turn({ ...conversation, maxOutputTokens: 99_000 })).toMatchObject({
          text,
          toolCalls: [],
          finish: "stop",
          usage: { tokens: 1100, inputTokens: 1000, outputTokens: 100, cost: 0.0096, turns: 1 },
          cache: { readTokens: 600, writtenTokens: 0 }
        })
        const [request] = yield* provider.requests
        expect(request).toMatchObject({ ...conversation, api, stream, model: "m", maxOutputTokens: 99_000 })
        expect(request!.isResponses).toBe(isResponses)
        expect(request).toMatchObject({ body: { temperature: 0 }, headers: { "x-team": "bar" } })
        expect(Redacted.value(request!.apiKey!)).toBe(KEY)
      })
    )

    it.scoped("returns mistaken calls as they were written, and can send them back after storage", () =>
      Effect.gen(function* () {
        const toolCalls = [
          { id: "a", name: "price", arguments: `{"item":"a long name for a tea"}` },
          { id: "b", name: "price", arguments: `{"item": "te` },
          { id: "c", name: "no such.tool", arguments: "{}" }
        ]
        const { provider, turn } = yield* start([FakeProvider.reply({ toolCalls }), "Sorry."], { stream })
        const first = yield* turn({ ...hello, tools: [price] })
        expect(first).toMatchObject({ finish: "tool_calls", toolCalls })

        const Stored = Schema.parseJson(Schema.Array(Model.Message))
        const stored = yield* Schema.encode(Stored)([
          ...hello.messages,
          { role: "assistant", text: " ", toolCalls: [] },
          { role: "assistant", text: first.text, toolCalls: first.toolCalls },
          ...toolCalls.map(({ id }) => ({ role: "tool" as const, callId: id, text: "No.", isError: true }))
        ])
        expect((yield* turn({ messages: yield* Schema.decode(Stored)(stored), tools: [price] })).text).toBe("Sorry.")
        expect((yield* provider.requests)[1]!.messages[1]).toMatchObject({
          toolCalls: [
            {},
            { arguments: JSON.stringify({ invalid_arguments: `{"item": "te` }) },
            { name: "no_such_tool" }
          ]
        })
      })
    )

    it.scoped("gives a call a new id if its own is missing or taken", () =>
      Effect.gen(function* () {
        const toolCalls = ["a", "", "z", "z"].map((id) => ({ id, name: "price" }))
        const { turn } = yield* start([FakeProvider.reply({ toolCalls, finish: "stop" })], { stream })
        const reply = yield* turn(conversation)
        expect(reply.finish).toBe("tool_calls")
        expect(reply.toolCalls.map(({ id }) => id)).toEqual(["call_3", "call_4", "z", "call_6"])
      })
    )

    it.scoped.each([
      ["an empty reply", FakeProvider.empty, "stop", ""],
      ["truncation", FakeProvider.truncated("Tea co"), "truncated", "Tea co"],
      ["a refusal", FakeProvider.refusal("No."), "refused", "No."],
      ["a silent refusal", FakeProvider.refusal(""), "refused", ""],
      [
        "a full window",
        FakeProvider.reply({ text: "Te", finish: "context_full" }),
        api === "anthropic" ? "context_full" : "truncated",
        "Te"
      ],
      ["a cut call", FakeProvider.reply({ toolCalls: [{ name: "price" }], finish: "truncated" }), "truncated", ""]
    ] as const)("reports %s in the turn's finish", ([, step, finish, text]) =>
      Effect.gen(function* () {
        const { turn } = yield* start([step], { stream })
        expect(yield* turn()).toMatchObject({ finish, text })
      })
    )

    const vllmOverflow = { object: "error", message: "This model's maximum context length is 4096 tokens." }
    it.scoped.each([
      ["a 401", FakeProvider.unauthorized, "permission", "unauthenticated"],
      ["exhausted quota", FakeProvider.quotaExhausted, "permission", "quota_exhausted"],
      ["overflow", FakeProvider.contextOverflow, "budget", "context_overflow"],
      ["overflow in another shape", FakeProvider.status(400, { body: vllmOverflow }), "budget", "context_overflow"],
      ["overload", FakeProvider.overloaded, "transient", "overloaded"],
      ["a 502", FakeProvider.status(502, { headers: { "x-should-retry": "true" } }), "transient", "unavailable"],
      ["a cut socket", FakeProvider.cut(), "transient", "network"],
      ["an early end", FakeProvider.endEarly({ toolCalls: [{ name: "price" }] }), "transient", "network"],
      ["an error event", FakeProvider.errorEvent(), "transient", "overloaded"],
      ["an empty 200", FakeProvider.status(200), "transient", "network"],
      ["a 204", FakeProvider.status(204), "transient", "network"],
      ["a 200 that is not a reply", FakeProvider.status(200, { body: { ok: true } }), "validation", "invalid_output"],
      ["a 200 of plain text", FakeProvider.status(200, { body: "It works" }), "validation", "invalid_output"],
      [
        "a 200 whose body is an error",
        FakeProvider.status(200, {
          body: { error: { code: "insufficient_quota", message: "You exceeded your quota" } }
        }),
        "permission",
        "quota_exhausted"
      ]
    ] as const)("%s is a typed failure after one request", ([, step, category, reason]) =>
      Effect.gen(function* () {
        const { provider, turn } = yield* start([step, "A retry would get this."], { stream })
        const failure = yield* Effect.flip(turn())
        expect([failure.category, failure.reason]).toEqual([category, reason])
        expect(yield* provider.requests).toHaveLength(1)
      })
    )

    it.scoped("a rate limit carries the wait that was asked for", () =>
      Effect.gen(function* () {
        const { turn } = yield* start([FakeProvider.rateLimited("7 seconds")], { stream })
        const failure = yield* Effect.flip(turn())
        expect([failure.reason, Duration.toMillis(failure.retryAfter!)]).toEqual(["rate_limited", 7000])
      })
    )

    it.scoped("interrupting a request that has no answer closes its socket", () =>
      Effect.gen(function* () {
        const { provider, turn } = yield* start([FakeProvider.hang], { stream })
        const fiber = yield* Effect.fork(turn())
        yield* provider.received(1)
        expect(Exit.isInterrupted(yield* Fiber.interrupt(fiber))).toBe(true)
        yield* provider.idle
      })
    )

    it.scoped("a piece of a reply is a sign of life, and interrupting the stall closes the socket", () =>
      Effect.gen(function* () {
        const { model, provider } = yield* start([FakeProvider.stall()], { stream })
        const alive = yield* Deferred.make<void>()
        const fiber = yield* Effect.fork(model.turn(hello, Effect.asVoid(Deferred.succeed(alive, undefined))))
        yield* Deferred.await(alive)
        expect(Exit.isInterrupted(yield* Fiber.interrupt(fiber))).toBe(true)
        yield* provider.idle
      })
    )

    it.scoped("a reply over the size limit fails, and its socket is closed", () =>
      Effect.gen(function* () {
        const { provider, turn } = yield* start([FakeProvider.stall("x".repeat(5000))], { stream, maxBytes: 2000 })
        const failure = yield* Effect.flip(turn())
        expect(failure.reason).toBe("invalid_output")
        expect(failure.message).toContain("limit of 2000 bytes")
        yield* provider.idle
      })
    )

    const echo = { error: { message: `We do not know ${KEY} here` } }
    it.scoped.each([
      ["a 401", FakeProvider.status(401, { body: echo, headers: { "x-echo": KEY } })],
      ["a 200", FakeProvider.status(200, { body: `Hello ${KEY}` })],
      ["an event", FakeProvider.status(200, { body: `event: error\ndata: ${JSON.stringify(echo)}\n\n` })],
      ["a cut stream", FakeProvider.cut(KEY)]
    ] as const)("a key that is echoed in %s reaches no failure, log or span", ([, step]) =>
      Effect.gen(function* () {
        const { turn } = yield* start([step], { stream, apiKey: Redacted.make(`${KEY}\n`) })
        const { exit, logs, result, spans } = yield* exposure(turn())
        expect(Exit.isFailure(exit)).toBe(true)
        expect(result + logs + spans).not.toContain(KEY)
      })
    )
  })

  it.scoped("takes no key, address, header or log level from the environment", () =>
    Effect.gen(function* () {
      const other = yield* FakeProvider.make([])
      for (const maker of ["ANTHROPIC", "OPENAI"]) {
        for (const name of ["API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "WORKSPACE_ID", "PROFILE"]) {
          vi.stubEnv(`${maker}_${name}`, "from-the-environment")
        }
        vi.stubEnv(`${maker}_CUSTOM_HEADERS`, "x-extra: from-the-environment\nauthorization: from-the-environment")
        vi.stubEnv(`${maker}_BASE_URL`, other.url)
        vi.stubEnv(`${maker}_LOG`, "debug")
      }
      const spies = (["debug", "info", "log", "warn", "error"] as const).map((level) => vi.spyOn(console, level))
      const { provider, turn } = yield* start(["Hi."], { apiKey: undefined })
      yield* turn()
      const [request] = yield* provider.requests
      expect(request!.apiKey).toBeUndefined()
      expect(JSON.stringify(request!.headers)).not.toContain("from-the-environment")
      expect(spies.flatMap((spy) => spy.mock.calls)).toEqual([])
      expect(make({ model: "m" }).source).toMatch(/^api\.(anthropic|openai)\.com\//)
    })
  )

  it.scoped.each([true, false])("reads the other kind of reply from a server that ignores stream: %s", (stream) =>
    Effect.gen(function* () {
      const provider = yield* FakeProvider.make(["Hi."])
      const relay = yield* service(async (response, { url, body }) => {
        const flipped = JSON.stringify({ ...(JSON.parse(body) as object), stream: !stream, stream_options: undefined })
        response.write("\n")
        response.end(await (await fetch(provider.url + url, { method: "POST", body: flipped })).text())
      })
      const turn = yield* make({ model: "m", baseUrl: relay.url, stream }).turn(hello, Effect.void)
      expect(turn).toMatchObject({ text: "Hi.", finish: "stop" })
    })
  )

  it.scoped.each(["/v1", "/v1/"])("a base URL that ends in %s gets the key at the usual path", (suffix) =>
    Effect.gen(function* () {
      const { url, seen } = yield* service((response) => response.end())
      yield* Effect.flip(make({ model: "m", baseUrl: url + suffix, apiKey }).turn(hello, Effect.void))
      expect(seen[0]!.url).toBe(path)
      expect(seen[0]!.headers.authorization).toBe(`Bearer ${KEY}`)
      expect(seen[0]!.headers["x-api-key"]).toBe(api === "anthropic" ? KEY : undefined)
    })
  )

  it("a limit or a price that cannot work is rejected at once", () => {
    expect(() => make({ model: "m", maxBytes: 0 })).toThrow("maxBytes must be")
    expect(() => make({ model: "m", price: { input: 3 } as Model.Price })).toThrow("price must have")
  })

  it.scoped("does not follow a redirect", () =>
    Effect.gen(function* () {
      const other = yield* FakeProvider.make(["Hi."])
      const location = other.url + path
      const { turn } = yield* start([FakeProvider.status(307, { headers: { location } })])
      expect((yield* Effect.flip(turn())).message).toContain("307")
      expect(yield* other.requests).toEqual([])
    })
  )

  it.effect("a server that has gone is a network failure", () =>
    Effect.gen(function* () {
      const { turn } = yield* Effect.scoped(start([]))
      expect(yield* Effect.flip(turn())).toMatchObject({ _tag: "TransientError", reason: "network" })
    })
  )

  it.scoped("a bad address or key is named, without being shown or sent", () =>
    Effect.gen(function* () {
      const provider = yield* FakeProvider.make([])
      for (const [options, named] of [
        [{ baseUrl: "" }, "baseUrl"],
        [{ baseUrl: provider.url.replace("http://", "") }, "baseUrl"],
        [{ baseUrl: provider.url.replace("//", `//me:${KEY}@`) }, "baseUrl"],
        [{ baseUrl: `${provider.url}?key=${KEY}` }, "baseUrl"],
        [{ baseUrl: provider.url, apiKey: Redacted.make(`${KEY}\nmore`) }, "apiKey"]
      ] as const) {
        const model = make({ model: "m", ...options })
        const failure = yield* Effect.flip(model.turn(hello, Effect.void))
        expect(failure.reason).toBe("invalid_input")
        expect(failure.message).toContain(named)
        expect(failure.message + JSON.stringify(model)).not.toContain(KEY)
      }
      expect(yield* provider.requests).toEqual([])
    })
  )

  it("has a source for each endpoint and model, and knows the credentials in its headers", () => {
    const model = make({ model: "m", baseUrl: "http://127.0.0.1:81/a/", headers: { "x-auth-token": `Bearer ${KEY}` } })
    expect(model.source).toBe("127.0.0.1:81/a/m")
    expect(model.secrets.map((secret) => Redacted.isRedacted(secret) && Redacted.value(secret))).toContain(KEY)
  })
})
