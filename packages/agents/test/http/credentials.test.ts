import { FetchHttpClient, HttpClient, HttpClientRequest } from "@effect/platform"
import { describe, expect } from "@effect/vitest"
import * as Http from "@understudy/agents/Http"
import { Fanout, Report, Subagent, Task } from "@understudy/core"
import { Effect, Layer, Redacted } from "effect"
import { inspect } from "node:util"
import { service } from "../support/service.js"
import { failureOf, once, over, test } from "./shop.js"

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

  test("an echo of a token that the client adds reaches no failure", () =>
    Effect.gen(function* () {
      const { url } = yield* service((response) => response.writeHead(401).end("Who is plantedzebra?"))
      const client = HttpClient.mapRequest(yield* HttpClient.HttpClient, HttpClientRequest.bearerToken("plantedzebra"))
      const asked = Subagent.run(Http.make({ ...once, url: `${url}/{input}` }), "tea")
      const failure = yield* Effect.flip(Effect.provideService(asked, HttpClient.HttpClient, client))
      expect(failure.message).toBe("HTTP 401: Who is [redacted]?")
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
