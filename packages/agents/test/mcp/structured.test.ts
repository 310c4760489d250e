import { describe, expect, it } from "@effect/vitest"
import { ListToolsRequestSchema, CallToolRequestSchema } from "@modelcontextprotocol/sdk/types.js"
import { Tool } from "@understudy/agents"
import * as Mcp from "@understudy/agents/Mcp"
import { Classify, Fanout, Subagent, Task } from "@understudy/core"
import { Effect, Option } from "effect"
import { call, play } from "../agent/scripted.js"
import { eager, hosted, kind, once, restartable, says, use } from "./shop.js"

describe("structured content", () => {
  it.scopedLive.each([
    ["Found 2.", { names: ["heron", "otter"] }, 'Found 2.\n{"names":["heron","otter"]}'],
    ['{ "b": 2, "a": 1 }', { a: 1, b: 2 }, '{ "b": 2, "a": 1 }'],
    ["A page", { content: "A page" }, "A page"],
    ["[1, 2]", { result: [1, 2] }, "[1, 2]"],
    ['{"a":1}', { a: 1, b: 2 }, '{"a":1}\n{"a":1,"b":2}']
  ] as const)("is shown to a model once: %j", ([text, structuredContent, shown]) =>
    Effect.gen(function* () {
      const { server } = yield* hosted()
      const result = { ...says(text), structuredContent }
      const { told } = yield* play([call("reply", { result }), "Seen."], [...(yield* Mcp.tools(server))])
      expect(told(1)).toBe(shown)
    })
  )

  it.scopedLive("is shown to a model that has the subagent as a tool, and is no part of a task's text", () =>
    Effect.gen(function* () {
      const { server } = yield* hosted()
      const price = Mcp.subagent(server, { tool: "shop.price", arguments: (item: string) => ({ item }) })
      const tool = Tool.fromSubagent(price, { description: "A price." })
      const { told } = yield* play([call("shop_price", { input: "tea" }), "4.5"], [tool])
      expect([told(1), yield* Subagent.run(price, "tea")]).toEqual(['tea costs 4.5\n{"price":4.5}', "tea costs 4.5"])
    })
  )
})

describe("an error without isError", () => {
  it.scopedLive.each([
    { error: { code: 429, message: "Rate limit exceeded" } },
    { ok: false, error: "invalid_auth" },
    { errors: [{ message: "Service unavailable" }], data: null },
    { response: { error: { code: 503, message: "Backend is down" } } },
    { timed_out: true, hits: { hits: [] } }
  ])("is what the same body is over HTTP, as text or as structured content: %j", (envelope) =>
    Effect.gen(function* () {
      const { server } = yield* hosted()
      const body = JSON.stringify(envelope)
      const overHttp = kind(Option.getOrThrow(Classify.http({ status: 200, headers: {}, body })))
      for (const result of [says(body), { ...says("Done."), structuredContent: envelope }]) {
        expect(kind(yield* Effect.flip(use(server, "reply", { result })))).toBe(overHttp)
      }
      const trusting = Mcp.subagent(server, { ...once, tool: "reply", inspectSuccess: false })
      expect(yield* Subagent.run(trusting, { result: says(body) })).toBe(body)
    })
  )

  it.scopedLive("that says it is partial is kept as a finding, for a task and for an agent", () =>
    Effect.gen(function* () {
      const { server } = yield* hosted()
      const body = { incomplete_results: true, items: ["heron"] }
      const args = { result: says(JSON.stringify(body)) }
      const reply = Mcp.subagent(server, { ...once, tool: "reply", writes: false })
      const { outcomes } = yield* Fanout.run({ task: Task.make(reply, args) })
      const tools = yield* Mcp.tools(server, { writes: false })
      const { outcome } = yield* play([call("reply", args), "None."], [...tools], once)
      for (const { _tag, attempts } of [outcomes.task, outcome]) {
        expect(_tag).not.toBe("Delivered")
        expect(attempts[0]?.findings).toContainEqual(body)
      }
    })
  )

  it.scopedLive("does not show that a write was turned away, and its credentials are masked", () =>
    Effect.gen(function* () {
      const { server, seen } = yield* hosted()
      const result = says('{"error":{"message":"Too many requests for planted-key"}}')
      const reply = Mcp.subagent(server, { ...eager, tool: "reply", writes: true })
      const { landed, message } = yield* Effect.flip(Subagent.run(reply, { result }))
      expect([landed, seen.filter(({ body }) => body.includes("tools/call")).length]).toEqual([true, 1])
      expect(message).toBe("A result with an error: Too many requests for [redacted]")
    })
  )
})

const pair = { properties: { at: { prefixItems: [{ type: "number" }, { type: "number" }], items: false } } }
const draft7 = { $schema: "http://json-schema.org/draft-07/schema#" }
const oldPair = { ...draft7, properties: { at: { items: [{ type: "number" }], additionalItems: false } } }
const dated = { properties: { format: { anyOf: [{ type: "string", format: "date-time" }, { type: "null" }] } } }
const besideRef = { definitions: { n: { type: "number" } }, properties: { a: { $ref: "#/definitions/n", maximum: 1 } } }

it.scopedLive.each([
  [pair, { at: [1, 2] }, true],
  [pair, { at: [1, "2"] }, false],
  [pair, { at: [1, 2, 3] }, false],
  [pair, undefined, false],
  [{ $schema: "https://json-schema.org/draft/2020-12/schema", ...pair }, { at: [1, 2] }, true],
  [{ allOf: [{ properties: { a: {} } }], unevaluatedProperties: false }, { a: 1, b: 2 }, false],
  [{ dependentRequired: { a: ["b"] } }, { a: 1 }, false],
  [{ properties: { constructor: { type: "string" } } }, {}, true],
  [dated, { format: "2026-01-02T03:04:05" }, true],
  [dated, { format: 1 }, false],
  [{ ...draft7, ...dated }, { format: "soon" }, false],
  [oldPair, { at: [1] }, true],
  [oldPair, { at: [1, 2] }, false],
  [besideRef, { a: 2 }, false],
  [{ ...draft7, ...besideRef }, { a: 2 }, true]
] as const)("an output schema is 2020-12 unless it says otherwise: %j", ([schema, structuredContent, fits]) =>
  Effect.gen(function* () {
    const { server } = yield* restartable(({ server }) => {
      const tool = { name: "t", inputSchema: { type: "object" }, outputSchema: { type: "object", ...schema } }
      server.registerCapabilities({ tools: {} })
      server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [tool] }))
      server.setRequestHandler(CallToolRequestSchema, () => ({ content: [], structuredContent }))
    })
    const ended = yield* Effect.match(use(server, "t"), { onFailure: kind, onSuccess: () => "delivered" })
    expect(ended).toBe(fits ? "delivered" : "validation/invalid_output")
  })
)
