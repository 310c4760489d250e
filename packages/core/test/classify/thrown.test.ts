import { createOpenAICompatible } from "@ai-sdk/openai-compatible"
import Anthropic from "@anthropic-ai/sdk"
import { LanguageModel } from "@effect/ai"
import { AnthropicClient, AnthropicLanguageModel } from "@effect/ai-anthropic"
import { OpenAiClient, OpenAiLanguageModel } from "@effect/ai-openai"
import { FetchHttpClient, FileSystem, HttpClient } from "@effect/platform"
import { NodeFileSystem, NodeHttpClient } from "@effect/platform-node"
import { describe, expect, it } from "@effect/vitest"
import * as Classify from "@understudy/core/Classify"
import * as Failure from "@understudy/core/Failure"
import { generateText, streamText } from "ai"
import { Config, Duration, Effect, FastCheck, Layer, Option, Redacted, Schema, Stream } from "effect"
import { once } from "node:events"
import * as Http from "node:http"
import type { AddressInfo } from "node:net"
import { inspect } from "node:util"
import OpenAI from "openai"
import { onTestFinished } from "vitest"
import { line } from "../../../../test/support/line.js"
import { Undici } from "../../../../test/support/undici.js"

/** It does not look like a key, so only knowing it can mask it. */
const KEY = "plantedopensesame"

const listen = async (handler: Http.RequestListener) => {
  const server = Http.createServer((request, response) => request.resume().on("end", () => handler(request, response)))
  await once(server.listen(0, "127.0.0.1"), "listening")
  const close = () => new Promise<void>((done) => server.close(() => done()).closeAllConnections())
  onTestFinished(close)
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close }
}

const serve = async (handler: Http.RequestListener) => (await listen(handler)).url

const closedPort = async () => {
  const { close, url } = await listen(() => {})
  await close()
  return url
}

const report = (type: string, message: string) => ({ type: "error", error: { type, message }, request_id: "r" })

const answer = (status: number, body: unknown, headers = {}) =>
  serve((_, response) => {
    response.writeHead(status, { "content-type": "application/json", ...headers })
    response.end(typeof body === "string" ? body : JSON.stringify(body))
  })

const reset = () => serve((request) => request.socket.destroy())

const cut = () =>
  serve((_, response) => {
    response.writeHead(200, { "content-type": "text/event-stream" }).write(": hello\n\n", () => response.destroy())
  })

const failingStream = () =>
  answer(200, `event: error\ndata: ${JSON.stringify(report("overloaded_error", "Busy"))}\n\n`, {
    "content-type": "text/event-stream"
  })

/** Classifies a rejection, and checks that the key is nowhere in the result. */
const classify = async (call: PromiseLike<unknown>, options?: Classify.ErrorOptions) => {
  const failure = await call.then(
    () => expect.unreachable("The call succeeded"),
    (error) => Classify.error(error, options)
  )
  expect(inspect(failure, { depth: null, showHidden: true, customInspect: false })).not.toContain(KEY)
  expect(JSON.stringify(failure)).not.toContain(KEY)
  return failure
}

const mayHaveBeenSent = (failure: Failure.Failure) => failure.reason === "network" && failure.landed === undefined

const drain = async (stream: AsyncIterable<unknown>) => {
  for await (const part of stream) void part
}

const messages = [{ role: "user" as const, content: "Hi" }]
const openai = (baseURL: string) => new OpenAI({ baseURL, apiKey: KEY, maxRetries: 0 }).chat.completions
const anthropic = (baseURL: string) => new Anthropic({ baseURL, apiKey: KEY, maxRetries: 0 }).messages
const model = (baseURL: string) => createOpenAICompatible({ name: "test", baseURL, apiKey: KEY })("m")

const effectAnthropic = (apiUrl: string) =>
  AnthropicLanguageModel.layer({ model: "m" }).pipe(
    Layer.provide(AnthropicClient.layer({ apiUrl, apiKey: Redacted.make(KEY) })),
    Layer.provide(FetchHttpClient.layer)
  )
const effectOpenAi = (apiUrl: string) =>
  OpenAiLanguageModel.layer({ model: "m" }).pipe(
    Layer.provide(OpenAiClient.layer({ apiUrl, apiKey: Redacted.make(KEY) })),
    Layer.provide(FetchHttpClient.layer)
  )
const generate = (layer: Layer.Layer<LanguageModel.LanguageModel>) =>
  Effect.runPromise(Effect.provide(LanguageModel.generateText({ prompt: "Hi" }), layer))

const clients: Record<string, (url: string) => PromiseLike<unknown>> = {
  openai: (url) => openai(url).create({ model: "m", messages }),
  "@anthropic-ai/sdk": (url) => anthropic(url).create({ model: "m", messages, max_tokens: 1 }),
  ai: (url) => generateText({ model: model(url), messages, maxRetries: 0 }),
  "@effect/ai-anthropic": (url) => generate(effectAnthropic(url)),
  // There is no OpenAI provider to run on Effect 4, whose errors are the same for every provider.
  ...(line === 3 && { "@effect/ai-openai": (url: string) => generate(effectOpenAi(url)) })
}

describe.each(Object.entries(clients))("%s", (name, call) => {
  it("gives a rate limit with its wait, to be retried", async () => {
    const failure = await classify(
      call(await answer(429, report("rate_limit_error", "Not now"), { "retry-after": "7" }))
    )
    expect(failure).toMatchObject({
      reason: "rate_limited",
      message: "HTTP 429: Not now",
      retryAfter: Duration.millis(7000)
    })
    expect(failure.exhausted).toBeUndefined()
    expect(failure.landed).toBeUndefined()
  })

  it("goes by the body and not the status", async () => {
    const url = await answer(400, report("invalid_request_error", "The prompt is too long"))
    expect(await classify(call(url))).toMatchObject({ category: "budget", reason: "context_overflow" })
  })

  it("reads a proxy's page", async () => {
    const url = await answer(502, "<html><title>Bad Gateway</title></html>", { "content-type": "text/html" })
    expect(await classify(call(url))).toMatchObject({ reason: "unavailable", message: "HTTP 502: Bad Gateway" })
  })

  it("masks a key that the server echoes", async () => {
    const url = await answer(401, report("authentication_error", `Who is ${KEY}?`))
    // Only @effect/ai's errors carry the request's headers, and only on Effect 3.
    const failure = await classify(call(url), { secrets: name.startsWith("@effect") && line === 3 ? [] : [KEY] })
    expect(failure).toMatchObject({ reason: "unauthenticated", message: "HTTP 401: Who is [redacted]?" })
  })

  it("knows that a refused connection sent nothing, and that a reset one may have", async () => {
    expect(await classify(call(await closedPort()))).toMatchObject({ reason: "network", landed: false })
    expect(await classify(call(await reset()))).toSatisfy(mayHaveBeenSent)
  })
})

describe("streams", () => {
  const streams: Record<string, (url: string) => Promise<unknown>> = {
    openai: (url) => openai(url).create({ model: "m", messages, stream: true }).then(drain),
    "@anthropic-ai/sdk": (url) =>
      anthropic(url).create({ model: "m", messages, max_tokens: 1, stream: true }).then(drain),
    ai: (url) =>
      new Promise((resolve, reject) => {
        // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- `ai` reports a plain object
        const result = streamText({ model: model(url), messages, maxRetries: 0, onError: ({ error }) => reject(error) })
        drain(result.fullStream).then(resolve, reject)
      })
  }

  it.each(Object.entries(streams))("%s: an error event is read, and a cut is a network failure", async (_, stream) => {
    expect(await classify(stream(await failingStream()))).toMatchObject({ reason: "overloaded" })
    expect(await classify(stream(await cut()))).toMatchObject({ reason: "network" })
  })

  it.each(line === 3 ? [effectAnthropic, effectOpenAi] : [effectAnthropic])(
    "@effect/ai: a cut is a network failure without the key",
    async (layer) => {
      const stream = Stream.runDrain(LanguageModel.streamText({ prompt: "Hi" }))
      const failure = await classify(Effect.runPromise(Effect.provide(stream, layer(await cut()))))
      expect(failure.reason).toBe("network")
    }
  )
})

describe("@effect/ai", () => {
  it("recovers an error whose shape the provider could not decode", async () => {
    const url = await answer(429, { error: { message: "Out of credits" } })
    expect(await classify(generate(effectAnthropic(url)))).toMatchObject({ reason: "quota_exhausted" })
  })

  it("gives invalid output for an answer of the wrong shape", async () => {
    expect(await classify(generate(effectAnthropic(await answer(200, { a: 1 }))))).toMatchObject({
      reason: "invalid_output"
    })
  })
})

describe("an SDK's own retries", () => {
  it("are marked as spent when ai gives up", async () => {
    const url = await answer(503, report("api_error", "Down"), { "retry-after-ms": "1" })
    const failure = await classify(generateText({ model: model(url), messages, maxRetries: 1 }))
    expect(failure).toMatchObject({ reason: "unavailable", exhausted: true })
  })

  it("may have sent the request although the last try was refused", async () => {
    const server = await listen((_, response) => {
      response.writeHead(500, { "retry-after-ms": "50", connection: "close" }).end(() => void server.close())
    })
    const failure = await classify(generateText({ model: model(server.url), messages, maxRetries: 1 }))
    expect(failure.exhausted).toBe(true)
    expect(failure.landed).toBeUndefined()
  })
})

describe("timeouts and aborts", () => {
  const get = (url: string, options: Http.RequestOptions = {}) =>
    new Promise((resolve, reject) => Http.get(url, options, resolve).on("error", reject))

  it.each<[string, (url: string) => PromiseLike<unknown>]>([
    ["timeout", (url) => fetch(url, { signal: AbortSignal.timeout(1) })],
    ["timeout", (url) => get(url, { signal: AbortSignal.timeout(1) })],
    ["timeout", (url) => openai(url).create({ model: "m", messages }, { timeout: 1 })],
    ["timeout", (url) => anthropic(url).create({ model: "m", messages, max_tokens: 1 }, { timeout: 1 })],
    ["timeout", () => Effect.runPromise(Effect.timeout(Effect.never, 0))],
    ["interrupted", () => Effect.runPromise(Effect.interrupt)],
    ["interrupted", (url) => fetch(url, { signal: AbortSignal.abort() })],
    ["interrupted", (url) => openai(url).create({ model: "m", messages }, { signal: AbortSignal.abort() })]
  ])("are told apart: %s (%#)", async (reason, call) => {
    expect(await classify(call(await serve(() => {})))).toMatchObject({ reason })
  })

  it.each([fetch, get])("are not confused with network errors (%#)", async (call) => {
    expect(await classify(call(await closedPort()))).toMatchObject({ reason: "network", landed: false })
    expect(await classify(call(await reset()))).toSatisfy(mayHaveBeenSent)
    expect(await classify(call("not a url"))).toMatchObject({ reason: "invalid_input", landed: false })
  })
})

describe.each([
  ["fetch", FetchHttpClient.layer],
  ["node:http", NodeHttpClient.layer],
  // Effect 4 brings undici 8, which does not load before Node 22.
  ...(Undici ? [["undici", NodeHttpClient.layerUndici] as const] : [])
] as const)("@effect/platform on %s", (_, layer) => {
  const get = (url: string) =>
    HttpClient.HttpClient.pipe(
      Effect.flatMap((client) => HttpClient.filterStatusOk(client).get(`${url}/${KEY}?api_key=${KEY}`)),
      Effect.flatMap((response) => response.json),
      Effect.provide(layer),
      Effect.runPromise
    )

  it("goes by the status and headers", async () => {
    const failure = await classify(get(await answer(503, "", { "retry-after": "2" })))
    expect(failure).toMatchObject({ reason: "unavailable", retryAfter: Duration.millis(2000) })
  })

  it("masks a key that was given as a parameter", async () => {
    const url = `${await reset()}/${KEY}`
    const sent = Effect.flatMap(HttpClient.HttpClient, (client) => client.get(url, { urlParams: { api_key: KEY } }))
    expect((await classify(Effect.runPromise(Effect.provide(sent, layer)))).message).toContain("/[redacted]")
  })

  it("tells a refused connection, a cut body and bad JSON apart", async () => {
    expect(await classify(get(await closedPort()))).toMatchObject({ reason: "network", landed: false })
    const cutShort = await classify(get(await cut()))
    expect(cutShort.reason).toBe("network")
    expect(cutShort.message).toMatch(/^The response was cut short \(200 GET /)
    expect(await classify(get(await answer(200, "{")))).toMatchObject({ reason: "invalid_output" })
  })
})

describe("other values", () => {
  const coded = (code: string) => new TypeError("fetch failed", { cause: Object.assign(new Error(code), { code }) })

  it.each([
    ["ENOTFOUND", "network"],
    ["UND_ERR_CONNECT_TIMEOUT", "timeout"],
    ["CERT_HAS_EXPIRED", "precondition"],
    ["DEPTH_ZERO_SELF_SIGNED_CERT", "precondition"]
  ])("%s sent nothing", (code, reason) => {
    expect(Classify.error(coded(code))).toMatchObject({ reason, landed: false, message: `fetch failed: ${code}` })
  })

  it("a missing file is not found", async () => {
    const read = Effect.flatMap(FileSystem.FileSystem, (files) => files.readFile(`${import.meta.filename}.missing`))
    expect(await classify(Effect.runPromise(Effect.provide(read, NodeFileSystem.layer)))).toMatchObject({
      reason: "not_found"
    })
  })

  it("a value that a schema rejects is invalid output", async () => {
    expect(await classify(Effect.runPromise(Schema.decodeUnknown(Schema.Number)("lots")))).toMatchObject({
      reason: "invalid_output"
    })
  })

  it("a setting that is missing is a precondition", async () => {
    expect(await classify(Effect.runPromise(Config.string("UNDERSTUDY_NOT_SET")))).toMatchObject({
      reason: "precondition"
    })
  })

  it("a rejection that Effect has wrapped goes by what is inside", async () => {
    const refused = Effect.tryPromise(() => Promise.reject(coded("ENOTFOUND")))
    expect(await classify(Effect.runPromise(refused))).toMatchObject({ reason: "network", landed: false })
  })

  it("a failure passes through, even from inside a rejected Effect", async () => {
    const failure = new Failure.BusinessError({ reason: "rule", message: "Closed" })
    expect(Classify.error(failure, { rules: [() => expect.unreachable()] })).toBe(failure)
    expect(await classify(Effect.runPromise(failure))).toMatchObject({ _tag: "BusinessError", message: "Closed" })
  })

  it("the user's rules come first, and one that throws is a defect", () => {
    const mine = new Failure.PermanentError({ reason: "dependency", message: "Start the database" })
    expect(Classify.error(coded("ECONNREFUSED"), { rules: [() => Option.none(), () => Option.some(mine)] })).toBe(mine)
    const broken = () => Option.some(JSON.parse("{") as Failure.Failure)
    expect(Classify.error(coded("ECONNREFUSED"), { rules: [broken] }).message).toContain("a rule threw")
  })

  it("a bug is a defect that keeps its stack in a copy, whatever it says", () => {
    const bug = Object.assign(new RangeError("rate limit exceeded"), { config: { headers: { "X-Api-Key": KEY } } })
    const failure = Classify.error(bug)
    expect(failure).toMatchObject({ _tag: "CrashError", reason: "defect", message: "rate limit exceeded" })
    expect(failure.cause).not.toHaveProperty("config")
    expect((failure.cause as Error).stack).toMatch(/^RangeError: rate limit exceeded\n {4}at .*thrown/)
  })

  it("values that resist reading are defects, also when it is passed to map", () => {
    const circular: Record<string, unknown> = {}
    circular.cause = circular
    const revoked = Proxy.revocable({}, {})
    revoked.revoke()
    const throwing = Object.defineProperty(new Error(), "message", { get: () => expect.unreachable() })
    const values = [circular, revoked.proxy, throwing, Object.create(null), null, undefined, Symbol("s"), 1n, "text"]
    const failures = values.map(Classify.error as (error: unknown) => Failure.Failure)
    expect(failures.map((failure) => failure.reason)).toEqual(values.map(() => "defect"))
  })

  it("anything at all gives a failure", () => {
    FastCheck.assert(
      FastCheck.property(FastCheck.anything({ withMap: true, withNullPrototype: true }), (value) =>
        Failure.isFailure(Classify.error(value))
      ),
      { seed: 1 }
    )
  })
})
