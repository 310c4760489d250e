import { FetchHttpClient, HttpClient, HttpClientRequest } from "@effect/platform"
import { NodeHttpClient } from "@effect/platform-node"
import { describe, expect, expectTypeOf, it } from "@effect/vitest"
import * as Http from "@understudy/agents/Http"
import { Failure, Fanout, Ledger, Report, Subagent, Task } from "@understudy/core"
import { Duration, Effect, Layer, Option, Redacted, Runtime, Schedule, Schema, type Scope, TestClock } from "effect"
import { inspect } from "node:util"
import { gzipSync } from "node:zlib"
import { service } from "./support/service.js"

type Body = () => Effect.Effect<unknown, unknown, HttpClient.HttpClient | Scope.Scope>

const over = (client: Layer.Layer<HttpClient.HttpClient>) => (name: string, body: Body) =>
  it.scopedLive(name, () => Effect.provide(body(), client))
const test = over(FetchHttpClient.layer)

const once = { name: "shop", retry: Schedule.stop }
const eager = { name: "shop", retry: Schedule.recurs(2) }
const failureOf = <I, A, R>(agent: Subagent.Subagent<I, A, R>, input: I) => Effect.flip(Subagent.run(agent, input))
const kind = ({ category, reason }: Failure.Failure) => `${category}/${reason}`

describe("the request", () => {
  test("an input stays text in the path and the query", () =>
    Effect.gen(function* () {
      const { url, seen } = yield* service((response) => response.end("ok"))
      const shop = Http.make({ ...once, url: `${url}/a/{input}/b?q={input}` })
      expect(yield* Subagent.run(shop, "../x?y=$&#é")).toBe("ok")
      const encoded = "..%2Fx%3Fy%3D%24%26%23%C3%A9"
      expect(seen[0]?.url).toBe(`/a/${encoded}/b?q=${encoded}`)
    }))

  test("an input of dots is refused in the path and sent in the query", () =>
    Effect.gen(function* () {
      const { url, seen } = yield* service((response) => response.end("ok"))
      for (const [path, input] of [
        ["{input}/b", ".."],
        ["{input}", "."],
        [".{input}/b", "."],
        ["{input}", "\ud800"]
      ]) {
        const failure = yield* failureOf(Http.make({ ...once, url: `${url}/a/${path}` }), input!)
        expect(kind(failure)).toBe("validation/invalid_input")
      }
      yield* Subagent.run(Http.make({ ...once, url: `${url}/a?q={input}` }), "..")
      expect(seen.map(({ url }) => url)).toEqual(["/a?q=.."])
    }))

  it.each([
    [{ url: "http://{input}.example/" }, /not in its host/],
    [{ url: "http://shop.example{input}" }, /not in its host/],
    [{ url: "http://shop.example:80{input}/" }, /not in its host/],
    [{ url: "{input}" }, /must start with http/],
    [{ maxBytes: 0 }, /maxBytes/],
    [{ as: "xml" }, /as must be/],
    [{ method: "get" }, /method must be/],
    [{ method: "GET", body: String }, /cannot have a body/],
    [{ writes: "yes" }, /writes must be/],
    [{ headers: { "x-key": "one\ntwo" } }, /^Http.make "shop": the header "x-key" needs [^\n]*$/]
  ])("%j is refused before anything runs", (options, message) => {
    expect(() => Http.make({ ...once, url: "http://shop.example/", ...(options as object) })).toThrow(message)
  })

  test("a body is sent as JSON, text or a form, by POST", () =>
    Effect.gen(function* () {
      const { url, seen } = yield* service((response) => response.end("ok"))
      const shop = Http.make({ ...once, url, body: (input: unknown) => input })
      for (const input of [{ a: "é" }, "é", new URLSearchParams({ a: "é" })]) yield* Subagent.run(shop, input)
      expect(seen.map(({ method, headers, body }) => [method, headers["content-type"], body])).toEqual([
        ["POST", "application/json", '{"a":"é"}'],
        ["POST", "text/plain; charset=utf-8", "é"],
        ["POST", "application/x-www-form-urlencoded", "a=%C3%A9"]
      ])
    }))
})

describe("the value", () => {
  test("is text, lines or JSON, and is typed to match", () =>
    Effect.gen(function* () {
      const { url } = yield* service((response) => response.end("[1,\r\n\n2]\n"))
      const text = yield* Subagent.run(Http.make({ ...once, url }), "")
      const lines = yield* Subagent.run(Http.make({ ...once, url, as: "lines" }), "")
      const output = Schema.Array(Schema.Number)
      const numbers = Http.make({ ...once, url: (id: number) => `${url}/${id}`, as: "json", output })
      expect([text, lines, yield* Subagent.run(numbers, 1)]).toEqual(["[1,\r\n\n2]\n", ["[1,", "2]"], [1, 2]])
      expectTypeOf(text).toEqualTypeOf<string>()
      expectTypeOf(lines).toEqualTypeOf<ReadonlyArray<string>>()
      expectTypeOf(numbers).toEqualTypeOf<
        Subagent.Subagent<number, ReadonlyArray<number>, HttpClient.HttpClient, "evidence">
      >()
    }))

  test("an empty list is delivered as having found nothing", () =>
    Effect.gen(function* () {
      const { url } = yield* service((response) => response.end("[]"))
      const { outcomes } = yield* Fanout.run([Task.make(Http.make({ ...once, url, as: "json" }), "tea")])
      expect(outcomes[0]).toMatchObject({ _tag: "Delivered", value: [], attempts: [{ calls: [{ empty: true }] }] })
    }))

  test("a body that is not JSON fails, and a 204 is null", () =>
    Effect.gen(function* () {
      const { url } = yield* service((response, { url }) => response.writeHead(url === "/none" ? 204 : 200).end("{"))
      const shop = Http.make({ ...once, url: `${url}/{input}`, as: "json" })
      expect(kind(yield* failureOf(shop, "half"))).toBe("validation/invalid_output")
      expect(yield* Subagent.run(shop, "none")).toBeNull()
    }))

  test("text is decoded whole, in its declared charset", () =>
    Effect.gen(function* () {
      const { url } = yield* service((response, { url }) => {
        response.setHeader("content-type", `text/plain; charset=${url.slice(1)}`)
        const bytes = Buffer.from("thé", url === "/utf-8" ? "utf8" : "latin1")
        response.write(bytes.subarray(0, 3), () => response.end(bytes.subarray(3)))
      })
      const shop = Http.make({ ...once, url: `${url}/{input}` })
      expect([yield* Subagent.run(shop, "utf-8"), yield* Subagent.run(shop, "iso-8859-1")]).toEqual(["thé", "thé"])
      expect((yield* failureOf(shop, "runes")).message).toContain("unknown charset")
    }))
})

describe("classification", () => {
  test("a 503 is retried, and a 403 is tried once and escalated", () =>
    Effect.gen(function* () {
      const flaky = yield* service((response, _, count) => response.writeHead(count < 3 ? 503 : 200).end("ok"))
      const locked = yield* service((response) => response.writeHead(403).end())
      const report = yield* Fanout.run([
        Task.make(Http.make({ ...eager, url: flaky.url }), "tea"),
        Task.make(Http.make({ ...eager, name: "vault", url: `${locked.url}/{input}` }), "gin")
      ])
      expect(report.outcomes).toMatchObject([
        { value: "ok" },
        { failure: { reason: "forbidden", attempted: { source: "vault", query: `GET ${locked.url}/gin` } } }
      ])
      expect([flaky.seen.length, locked.seen.length, report.escalations.length]).toEqual([3, 1, 1])
    }))

  test("a long Retry-After goes up with the failure", () =>
    Effect.gen(function* () {
      const { url, seen } = yield* service((response) => response.writeHead(429, { "retry-after": "120" }).end())
      const failure = yield* failureOf(Http.make({ ...eager, url }), "")
      expect([kind(failure), failure.retryAfter, seen.length]).toEqual([
        "transient/rate_limited",
        Duration.seconds(120),
        1
      ])
    }))

  test("an error in a 200 fails unless inspection is off, and the user's rules come first", () =>
    Effect.gen(function* () {
      const body = '{"error":{"message":"Rate limit exceeded"}}'
      const { url } = yield* service((response) => response.end(body))
      const rules = [() => Option.some(new Failure.BusinessError({ reason: "rule", message: "Closed" }))]
      expect(kind(yield* failureOf(Http.make({ ...once, url }), ""))).toBe("transient/rate_limited")
      expect(kind(yield* failureOf(Http.make({ ...once, url, rules }), ""))).toBe("business/rule")
      expect(yield* Subagent.run(Http.make({ ...once, url, inspectSuccess: false }), "")).toBe(body)
    }))

  test("the size limit counts decompressed bytes, and allows exactly the limit", () =>
    Effect.gen(function* () {
      const { url } = yield* service((response) =>
        response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("x".repeat(5000)))
      )
      expect(yield* Subagent.run(Http.make({ ...once, url, maxBytes: 5000 }), "")).toHaveLength(5000)
      expect((yield* failureOf(Http.make({ ...once, url, maxBytes: 4999 }), "")).message).toContain("4999 bytes")
    }))
})

describe.each([
  ["fetch", FetchHttpClient.layer],
  ["node:http", NodeHttpClient.layer],
  ["undici", NodeHttpClient.layerUndici],
  [
    "a client that rejects bad statuses",
    Layer.provide(
      Layer.effect(HttpClient.HttpClient, Effect.map(HttpClient.HttpClient, HttpClient.filterStatusOk)),
      FetchHttpClient.layer
    )
  ]
])("over %s", (_, client) => {
  const test = over(client)

  test("a stall before or in the body is a timeout, and the socket is closed", () =>
    Effect.gen(function* () {
      const { url, seen } = yield* service((response, { url }) => url === "/body" && response.write("half"))
      const shop = Http.make({ ...once, url: `${url}/{input}`, idleTimeout: "300 millis" })
      for (const where of ["head", "body"]) expect(kind(yield* failureOf(shop, where))).toBe("transient/timeout")
      yield* Effect.promise(() => Promise.all(seen.map(({ closed }) => closed)))
    }))

  test("a cut body is a network failure", () =>
    Effect.gen(function* () {
      const { url } = yield* service((response) =>
        response.writeHead(200, { "content-length": 100 }).write("half", () => response.destroy())
      )
      expect(kind(yield* failureOf(Http.make({ ...once, url }), ""))).toBe("transient/network")
    }))

  test("a body that never ends is stopped at the limit, whatever its status, and the socket is closed", () =>
    Effect.gen(function* () {
      const { url, seen } = yield* service((response, { url }) =>
        response.writeHead(Number(url.slice(1))).write("x".repeat(2_000_000))
      )
      const shop = Http.make({ ...once, url: `${url}/{input}`, maxBytes: 1000 })
      expect(kind(yield* failureOf(shop, "200"))).toBe("budget/output_truncated")
      expect(kind(yield* failureOf(shop, "403"))).toBe("permission/forbidden")
      yield* Effect.promise(() => Promise.all(seen.map(({ closed }) => closed)))
    }))

  test("a redirect takes credentials to the same origin only", () =>
    Effect.gen(function* () {
      const other = yield* service((response) => response.end("moved"))
      const { url, seen } = yield* service((response, { url }) =>
        response.writeHead(302, { location: url === "/" ? "/next" : other.url }).end()
      )
      const shop = Http.make({ ...once, url, headers: { "x-tenant": "planted-tenant", accept: "text/plain" } })
      const value = yield* Subagent.run(shop, "").pipe(
        Effect.updateService(HttpClient.HttpClient, HttpClient.mapRequest(HttpClientRequest.bearerToken("planted-1")))
      )
      expect([value, seen[1]?.headers["x-tenant"], other.seen[0]?.headers.accept]).toEqual([
        "moved",
        "planted-tenant",
        "text/plain"
      ])
      expect(inspect(other.seen)).not.toContain("planted")
    }))
})

it.effect("each chunk is a sign of life", () =>
  Effect.gen(function* () {
    const run = Runtime.runPromise(yield* Effect.runtime())
    let chunks = 0
    const pull = async (controller: ReadableStreamDefaultController) => {
      await run(TestClock.adjust("1 minute"))
      if (++chunks > 5) controller.close()
      else controller.enqueue(Buffer.from("x"))
    }
    const slow = () => Promise.resolve(new Response(new ReadableStream({ pull }, { highWaterMark: 0 })))
    const shop = Http.make({ ...once, url: "http://shop.example/", idleTimeout: "90 seconds" })
    expect(yield* Effect.provideService(Subagent.run(shop, ""), FetchHttpClient.Fetch, slow)).toBe("xxxxx")
  }).pipe(Effect.provide(FetchHttpClient.layer))
)

describe("writes", () => {
  it.scopedLive.each([
    [500, "", true],
    [503, "", true],
    [307, "", true],
    [200, "not json", true],
    [200, '{"error":{"message":"Rate limit exceeded"}}', true],
    [400, "", false]
  ] as const)("a %s %s is sent once", ([status, body, landed]) =>
    Effect.gen(function* () {
      const { url, seen } = yield* service((response) => response.writeHead(status, { location: "/b" }).end(body))
      const failure = yield* failureOf(Http.make({ ...eager, url, method: "POST", as: "json" }), "")
      expect([failure.landed === true, seen.length]).toEqual([landed, 1])
    }).pipe(Effect.provide(FetchHttpClient.layer))
  )

  test("an idempotent write and a POST that only reads are retried", () =>
    Effect.gen(function* () {
      const { url, seen } = yield* service((response) => response.writeHead(503).end())
      yield* failureOf(Http.make({ ...eager, url, method: "PUT", writes: "idempotent" }), "")
      const read = yield* failureOf(Http.make({ ...eager, url, method: "POST", writes: false }), "")
      expect([read.landed, seen.length]).toEqual([undefined, 6])
    }))
})

describe("credentials", () => {
  const keyed = (url: string) => ({
    url: `${url.replace("//", "//me:planted%2Fpass@")}/{input}?api_key=planted%2Bquery`,
    headers: { "x-custom": Redacted.make("planted/header"), cookie: "theme=dark; id=planted-cookie" }
  })

  test("an echo of them reaches neither a failure nor a value", () =>
    Effect.gen(function* () {
      const { url, seen } = yield* service((response, { url, headers }) => {
        const echo = [url.split("=")[1], "planted+query planted/pass planted-cookie", ...Object.values(headers)].join(
          " "
        )
        response
          .writeHead(url.startsWith("/bad") ? 400 : 200)
          .end(JSON.stringify([echo, "dark"]).replaceAll("/", "\\/"))
      })
      const shop = Http.make({ ...once, ...keyed(url), as: "json" })
      const report = yield* Fanout.run([Task.make(shop, "bad"), Task.make(shop, "good")])
      const basic = btoa("me:planted/pass")
      expect(seen[0]?.headers).toMatchObject({ authorization: `Basic ${basic}`, "x-custom": "planted/header" })
      expect(report.outcomes).toMatchObject([
        { _tag: "Gap" },
        { value: [expect.stringContaining("[redacted]"), "dark"] }
      ])
      const shown = inspect([report.outcomes, Report.toJson(report)], { depth: null })
      expect(shown).not.toMatch(new RegExp(`planted|${basic}`))
    }))

  test("an input is data even in a parameter named key", () =>
    Effect.gen(function* () {
      const { url } = yield* service((response) => response.end("green-tea: 4.5"))
      const shop = Http.make({ ...once, url: `${url}/?key={input}` })
      expect(yield* Subagent.run(shop, "green-tea")).toBe("green-tea: 4.5")
    }))

  test("a redirect that would carry the query's key elsewhere is not followed", () =>
    Effect.gen(function* () {
      const other = yield* service((response) => response.end())
      const { url } = yield* service((response, { url }) =>
        response.writeHead(302, { location: other.url + url }).end()
      )
      const { message } = yield* failureOf(Http.make({ ...once, ...keyed(url) }), "tea")
      expect([message, other.seen]).toEqual([`HTTP 302: redirected to ${other.url}/tea?api_key=[redacted]`, []])
    }))

  test("a loop of redirects ends", () =>
    Effect.gen(function* () {
      const { url, seen } = yield* service((response) => response.writeHead(302, { location: "/" }).end())
      expect([(yield* failureOf(Http.make({ ...once, url }), "")).isRetryable, seen.length]).toEqual([false, 6])
    }))

  over(Layer.provide(FetchHttpClient.layer, Layer.succeed(FetchHttpClient.RequestInit, { headers: { "x-own": "1" } })))(
    "the client's own options still apply",
    () =>
      Effect.gen(function* () {
        const { url } = yield* service((response, { headers }) => response.end(headers["x-own"]))
        expect(yield* Subagent.run(Http.make({ ...once, url }), "")).toBe("1")
      })
  )
})

describe("Http.request", () => {
  const across = (url: string, sources: ReadonlyArray<string>, timeout: Duration.DurationInput) =>
    Subagent.make({
      ...once,
      run: (topic: string) =>
        Effect.partition(
          sources,
          (source) => Effect.tap(Http.request({ source, url: `${url}/${source}?q=${topic}`, timeout }), Ledger.finding),
          { concurrency: 6 }
        )
    })

  test("one 403 among six sources leaves five findings and names the query", () =>
    Effect.gen(function* () {
      const { url, seen } = yield* service((response, { url }) =>
        response.writeHead(url.startsWith("/d") ? 403 : 200).end("found")
      )
      const report = yield* Fanout.run([Task.make(across(url, [..."abcdef"], "1 minute"), "tea")])
      expect(report.outcomes[0]).toMatchObject({
        _tag: "Incomplete",
        findings: Array(5).fill("found"),
        failure: { reason: "forbidden", attempted: { source: "d", query: `GET ${url}/d?q=tea` } }
      })
      expect([seen.length, report.escalations.length]).toEqual([6, 1])
    }))

  test("a request that cannot be sent is a miss", () =>
    Effect.gen(function* () {
      const failure = yield* failureOf(across("nowhere", ["a"], "1 minute"), "tea")
      expect(failure).toMatchObject({ reason: "invalid_input", attempted: { source: "a" } })
    }))

  test("a call has a timeout of its own", () =>
    Effect.gen(function* () {
      const { url } = yield* service(() => undefined)
      const failure = yield* failureOf(across(url, ["a"], "50 millis"), "tea")
      expect(failure).toMatchObject({ reason: "timeout", attempted: { source: "a" } })
    }))
})
