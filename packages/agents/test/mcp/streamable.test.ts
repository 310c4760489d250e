import { describe, expect, it } from "@effect/vitest"
import * as Mcp from "@understudy/agents/Mcp"
import { Subagent } from "@understudy/core"
import { Duration, Effect, Schedule } from "effect"
import { inspect } from "node:util"
import { service } from "../support/service.js"
import { hosted, kind, use } from "./shop.js"

describe("over HTTP", () => {
  it.scopedLive("a refused handshake keeps its category, and a wrong URL is a precondition", () =>
    Effect.gen(function* () {
      const { url } = yield* service((response, { url }) => response.writeHead(Number(url.slice(1, 4))).end(url))
      const failures = yield* Effect.forEach([401, 503, 404], (status) =>
        Effect.flatMap(Mcp.server({ url: `${url}/${status}?token=planted` }), (server) =>
          Effect.flip(Mcp.tools(server))
        )
      )
      expect(failures.map(kind)).toEqual([
        "permission/unauthenticated",
        "transient/unavailable",
        "permanent/precondition"
      ])
      expect(inspect(failures, { depth: null })).not.toContain("planted")
    })
  )

  it.scopedLive("a write that got a 500 is made once, whatever the body says", () =>
    Effect.gen(function* () {
      const body = '{"error":{"message":"Saved, but the mailer said: too many requests"}}'
      const { server, seen } = yield* hosted((response) => !!response.writeHead(500).end(body))
      const order = Mcp.subagent(server, { tool: "order", retry: Schedule.recurs(2) })
      const failure = yield* Effect.flip(Subagent.run(order, {}))
      expect([failure.landed, seen.filter(({ body }) => body.includes("tools/call")).length]).toEqual([true, 1])
    })
  )

  it.scopedLive("a 429 keeps its stated wait", () =>
    Effect.gen(function* () {
      const { server } = yield* hosted((response) => !!response.writeHead(429, { "retry-after": "120" }).end())
      const failure = yield* Effect.flip(use(server, "order"))
      expect([kind(failure), Duration.toMillis(failure.retryAfter!)]).toEqual(["transient/rate_limited", 120_000])
    })
  )

  it.scopedLive("a stream that is cut fails its call at once", () =>
    Effect.gen(function* () {
      const { server } = yield* hosted((response) =>
        response.writeHead(200, { "content-type": "text/event-stream" }).write(": wait\n\n", () => response.destroy())
      )
      expect(yield* Effect.flip(use(server, "order"))).toMatchObject({ reason: "network", landed: true })
    })
  )

  it.scopedLive("a session that the server forgot is begun again, even for a write", () =>
    Effect.gen(function* () {
      const { server, sessions } = yield* hosted()
      const price = Mcp.subagent(server, { tool: "shop.price", writes: true })
      yield* Subagent.run(price, { item: "tea" })
      sessions.clear()
      expect([yield* Subagent.run(price, { item: "gin" }), sessions.size]).toEqual(["gin costs 4.5", 1])
    })
  )
})
