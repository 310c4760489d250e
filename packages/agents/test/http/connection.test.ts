import { FetchHttpClient, HttpClient, HttpClientRequest } from "@effect/platform"
import { NodeHttpClient } from "@effect/platform-node"
import { describe, expect, it } from "@effect/vitest"
import * as Http from "@understudy/agents/Http"
import { Subagent } from "@understudy/core"
import { Effect, Layer, Runtime, TestClock } from "effect"
import { inspect } from "node:util"
import { service } from "../support/service.js"
import { failureOf, kind, once, over } from "./shop.js"
import { Undici } from "../../../../test/support/undici.js"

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
])("over %s", (name, client) => {
  const test = over(client, name === "undici" && !Undici)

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

  test("the client makes no span, which would hold the URL and the headers", () =>
    Effect.gen(function* () {
      const { url, seen } = yield* service((response) => response.end("tea"))
      yield* Subagent.run(Http.make({ ...once, url }), "")
      yield* Effect.flatMap(HttpClient.get(url), (response) => response.text)
      // A client names each span that it makes to the server.
      expect(seen.map(({ headers }) => "traceparent" in headers)).toEqual([false, true])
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
