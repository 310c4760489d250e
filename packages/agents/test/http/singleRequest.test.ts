import { describe, expect } from "@effect/vitest"
import * as Http from "@understudy/agents/Http"
import { Fanout, Ledger, Subagent, Task } from "@understudy/core"
import type { Duration } from "effect"
import { Effect } from "effect"
import { service } from "../support/service.js"
import { failureOf, once, test } from "./shop.js"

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

  const firstRefused = (ask: (url: string, value: string) => Http.RequestOptions) =>
    Effect.gen(function* () {
      const { url } = yield* service((response, _, count) => response.writeHead(count === 1 ? 403 : 200).end("found"))
      const run = () => Effect.allSuccesses(["PROJ-1111", "PROJ-2222"].map((value) => Http.request(ask(url, value))))
      const { outcomes } = yield* Fanout.run([Task.make(Subagent.make({ ...once, run }), undefined)])
      return { url, outcome: outcomes[0] }
    })

  test("a request does not make good another that reads like it only once a guess is masked", () =>
    Effect.gen(function* () {
      const { url, outcome } = yield* firstRefused((url, value) => ({ url: `${url}/?key=${value}` }))
      const attempted = { query: `GET ${url}/?key=[redacted]` }
      expect(outcome).toMatchObject({ _tag: "Incomplete", failure: { reason: "forbidden", attempted } })
    }))

  test("a request with a renewed credential makes good the one that was refused", () =>
    Effect.gen(function* () {
      const { outcome } = yield* firstRefused((url, value) => ({ url: `${url}/?key=${value}`, secrets: [value] }))
      expect(outcome).toMatchObject({ _tag: "Delivered", value: ["found"] })
    }))

  test("a request that cannot be sent is a miss", () =>
    Effect.gen(function* () {
      const failure = yield* failureOf(across("nowhere", ["a"], "1 minute"), "tea")
      expect(failure).toMatchObject({ reason: "invalid_input", attempted: { source: "a" } })
    }))

  test("a timeout that is not positive is refused, and nothing is sent", () =>
    Effect.gen(function* () {
      const { url, seen } = yield* service((response) => response.end("found"))
      for (const timeout of [0, -1, NaN]) {
        const { reason, message } = yield* failureOf(across(url, ["a"], timeout), "tea")
        expect([reason, message]).toEqual(["invalid_input", expect.stringContaining("timeout must be a positive")])
      }
      expect(seen).toEqual([])
    }))

  test("a call has a timeout of its own", () =>
    Effect.gen(function* () {
      const { url } = yield* service(() => undefined)
      const failure = yield* failureOf(across(url, ["a"], "50 millis"), "tea")
      expect(failure).toMatchObject({ reason: "timeout", attempted: { source: "a" } })
    }))
})
