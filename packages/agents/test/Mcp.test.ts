import { describe, expect, expectTypeOf, it, vi } from "@effect/vitest"
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js"
import * as Agent from "@understudy/agents/Agent"
import * as Mcp from "@understudy/agents/Mcp"
import type * as Model from "@understudy/agents/Model"
import { Event, Failure, Fanout, Subagent, Task, Usage, Wire } from "@understudy/core"
import { Effect, Fiber, Redacted, Schedule, Schema, Stream } from "effect"
import { randomUUID } from "node:crypto"
import type { ServerResponse } from "node:http"
import { join } from "node:path"
import { inspect } from "node:util"
import { shop } from "./support/mcpTools.js"
import { type Seen, service } from "./support/service.js"

const command = [process.execPath, "--import", "tsx", join(import.meta.dirname, "support/mcpStdio.ts")]
const once = { retry: Schedule.stop }
const eager = { retry: Schedule.recurs(2) }
const kind = ({ category, reason }: Failure.Failure) => `${category}/${reason}`
const eventually = (check: () => void) => Effect.promise(() => vi.waitFor(check, { timeout: 30_000 }))

const use = (server: Mcp.Server, tool: string, args = {}) => Subagent.run(Mcp.subagent(server, { ...once, tool }), args)

const self = (server: Mcp.Server) => {
  const output = Schema.Struct({ pid: Schema.Number, env: Schema.Object })
  return Subagent.run(Mcp.subagent(server, { ...once, tool: "self", as: "json", output }), {})
}

/** The shop over streamable HTTP. `fault` may answer a tool call in its place, by returning true. */
const hosted = (fault?: (response: ServerResponse, request: Seen) => boolean) =>
  Effect.gen(function* () {
    const events: Array<string> = []
    const sessions = new Map<unknown, StreamableHTTPServerTransport>()
    const begin = async () => {
      const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (id) => void sessions.set(id, transport)
      })
      await shop((event) => events.push(event)).connect(transport)
      return transport
    }
    const { url, seen } = yield* service(async (response, request) => {
      if (request.body.includes("tools/call") && fault?.(response, request)) return
      const id = request.headers["mcp-session-id"]
      const transport = id === undefined ? await begin() : sessions.get(id)
      if (!transport) return void response.writeHead(404).end()
      await transport.handleRequest(response.req, response, request.body === "" ? undefined : JSON.parse(request.body))
    })
    const server = yield* Mcp.server({ url, headers: { "x-shop": Redacted.make("planted-key") } })
    return { server, seen, events, sessions }
  })

describe("over stdio", () => {
  it.scopedLive("tasks share one child, which sees only its own environment and ends with the scope", () =>
    Effect.gen(function* () {
      vi.stubEnv("UNRELATED", "inherited")
      const { server, first, second } = yield* Effect.scoped(
        Effect.gen(function* () {
          const env = { REGION: "north", PASS: Redacted.make("planted-key") }
          const server = yield* Mcp.server({ command: [...command, "--stubborn"], env })
          const [first, second] = yield* Effect.all([self(server), self(server)], { concurrency: 2 })
          return { server, first, second }
        })
      )
      expect(second.pid).toBe(first.pid)
      expect(first.env).toMatchObject({ REGION: "north", PASS: "[redacted]" })
      expect(first.env).not.toHaveProperty("UNRELATED")
      yield* eventually(() => expect(() => process.kill(first.pid, 0)).toThrow("ESRCH"))
      expect((yield* Effect.flip(self(server))).message).toContain("after its scope had closed")
    })
  )

  it.scopedLive("a server that dies in a call is a crash, and is started again", () =>
    Effect.gen(function* () {
      const server = yield* Mcp.server({ command })
      const before = yield* self(server)
      const failure = yield* Effect.flip(use(server, "exit"))
      expect([kind(failure), failure.message]).toEqual(["crash/exit", expect.stringContaining("Out of memory")])
      expect((yield* self(server)).pid).not.toBe(before.pid)
      expect((yield* Effect.flip(use(server, "large"))).message).toContain("exceeded maximum size")
    })
  )

  it.scopedLive.each([
    [{ command: ["/no/such/server"] }, /ENOENT/],
    [{ command: [process.execPath, "-e", "console.error('Bad', process.env.KEY)"] }, /exited.*Bad \[redacted\]/],
    [{ command: [process.execPath, "-e", "process.stdin.resume()"], startTimeout: 200 }, /No answer in 200ms/]
  ] as const)("a server that does not start is its task's precondition: %j", ([options, message]) =>
    Effect.gen(function* () {
      const broken = yield* Mcp.server({ ...options, env: { KEY: Redacted.make("planted-key") } })
      const { server } = yield* hosted()
      const report = yield* Fanout.run([
        Task.make(Mcp.subagent(broken, { tool: "order" }), {}),
        Task.make(Mcp.subagent(server, { tool: "shop.price" }), { item: "tea" })
      ])
      expect(report.outcomes).toMatchObject([
        { failure: { reason: "precondition", message: expect.stringMatching(message) as unknown } },
        { value: "tea costs 4.5" }
      ])
      expect(report.escalations).toEqual([])
    })
  )
})

it.each([
  [{}, /either a command or a url/],
  [{ command: [] }, /command must be/],
  [{ url: "shop" }, /url must be/],
  [{ command, startTimeout: -1 }, /startTimeout/]
])("%j is refused before anything runs", (options, message) => {
  expect(() => Mcp.server(options as Mcp.ServerOptions)).toThrow(message)
})

describe("results", () => {
  it.scopedLive("nothing is sent until a task needs it, and the session is ended with the scope", () =>
    Effect.gen(function* () {
      const seen = yield* Effect.scoped(
        Effect.gen(function* () {
          const { server, seen } = yield* hosted()
          const output = Schema.Struct({ price: Schema.Number })
          const price = Mcp.subagent(server, {
            tool: "shop.price",
            arguments: (item: string) => ({ item }),
            as: "json",
            output
          })
          expectTypeOf(price).toEqualTypeOf<Subagent.Subagent<string, { readonly price: number }, never, "evidence">>()
          expect(seen).toEqual([])
          expect(yield* Subagent.run(price, "tea")).toEqual({ price: 4.5 })
          return seen
        })
      )
      expect(seen.at(-1)).toMatchObject({ method: "DELETE", headers: { "x-shop": "planted-key" } })
    })
  )

  it.scopedLive.each([
    ["Rate limit exceeded, retry in 2s", "transient/rate_limited"],
    ["Invalid API key planted-key", "permission/unauthenticated"],
    ["Permission denied", "permission/forbidden"],
    ["File not found", "permanent/not_found"],
    ["503 Service Unavailable", "transient/unavailable"],
    ["The index is corrupt", "permanent/precondition"],
    ["", "permanent/precondition"]
  ] as const)("an error result %j is classified", ([text, expected]) =>
    Effect.gen(function* () {
      const { server } = yield* hosted()
      const result = { isError: true, content: [{ type: "text", text }] }
      const failure = yield* Effect.flip(use(server, "reply", { result }))
      expect([kind(failure), failure.landed]).toEqual([expected, undefined])
      expect(inspect(failure, { depth: null })).not.toContain("planted")
    })
  )

  it.scopedLive("a structured error is read, even from a tool whose output schema it does not fit", () =>
    Effect.gen(function* () {
      const { server } = yield* hosted()
      const sent = new Failure.BudgetError({ reason: "turns", message: "Out of turns", findings: ["page 1"] })
      const payload = Wire.toolError(sent)
      for (const result of [
        { isError: true, content: [], structuredContent: payload },
        { isError: true, content: [{ type: "text", text: JSON.stringify(payload) }] }
      ]) {
        const failure = yield* Effect.flip(use(server, "typed", { result }))
        expect([kind(failure), failure.message, failure.findings]).toEqual(["budget/turns", "Out of turns", ["page 1"]])
      }
    })
  )

  it.scopedLive("a structured error needs no more than its category", () =>
    Effect.gen(function* () {
      const { server } = yield* hosted()
      const structuredContent = { errorCategory: "business", description: "Over the refund limit" }
      const failure = yield* Effect.flip(
        use(server, "reply", { result: { isError: true, content: [], structuredContent } })
      )
      expect([kind(failure), failure.message]).toEqual(["business/rule", "Over the refund limit"])
    })
  )

  it.scopedLive("a structured error that may have landed is not retried", () =>
    Effect.gen(function* () {
      const { server, seen } = yield* hosted()
      const sent = new Failure.TransientError({ reason: "rate_limited", message: "Half done", landed: true })
      const result = { isError: true, content: [], structuredContent: Wire.toolError(sent) }
      const reply = Mcp.subagent(server, { ...eager, tool: "reply", writes: true })
      expect((yield* Effect.flip(Subagent.run(reply, { result }))).landed).toBe(true)
      expect(seen.filter(({ body }) => body.includes("tools/call"))).toHaveLength(1)
    })
  )

  it.scopedLive.each([
    ["shop.price", { item: 1 }, "validation/invalid_input"],
    ["shop.price", "tea", "validation/invalid_input"],
    ["prize", {}, "permanent/precondition"],
    ["typed", { result: { content: [], structuredContent: { price: "low" } } }, "validation/invalid_output"],
    [
      "reply",
      { result: { content: [{ type: "image", data: "", mimeType: "image/png" }] } },
      "validation/invalid_output"
    ],
    ["large", {}, "budget/output_truncated"]
  ] as const)("a bad call or result fails: %j", ([tool, args, expected]) =>
    Effect.gen(function* () {
      const { server } = yield* hosted()
      expect(kind(yield* Effect.flip(use(server, tool, args)))).toBe(expected)
    })
  )

  it.scopedLive.each([
    [{ error: { code: -32602, message: "Bad item" } }, "validation/invalid_input"],
    [{ error: { code: -32601, message: "No such method" } }, "permanent/unsupported"],
    [{ error: { code: -32603, message: "x is undefined" } }, "crash/defect"],
    [{ error: { code: -32000, message: "Too many requests" } }, "transient/rate_limited"],
    [{ result: { content: "wrong" } }, "validation/invalid_output"],
    [{ result: { content: [], structuredContent: { price: "low" } } }, "validation/invalid_output"]
  ] as const)("a server's answer is classified: %j", ([answer, expected]) =>
    Effect.gen(function* () {
      const { server } = yield* hosted((response, { body }) => {
        const { id } = JSON.parse(body) as { id: number }
        response.setHeader("content-type", "application/json").end(JSON.stringify({ jsonrpc: "2.0", id, ...answer }))
        return true
      })
      expect(kind(yield* Effect.flip(use(server, "shop.price", { item: "tea" })))).toBe(expected)
    })
  )
})

describe("a call", () => {
  it.scopedLive.each([
    ["order", undefined, 1],
    ["order", false, 3],
    ["set", undefined, 3],
    ["set", true, 1]
  ] as const)("is repeated only if its hints or the option allow: %j", ([tool, writes, calls]) =>
    Effect.gen(function* () {
      const { server, events } = yield* hosted()
      const report = yield* Fanout.run([Task.make(Mcp.subagent(server, { ...eager, tool, writes }), {})])
      expect([events.length, report.escalations.length]).toEqual([calls, calls === 1 ? 1 : 0])
    })
  )

  it.scopedLive("reports its progress, and is delivered without a report of the last step", () =>
    Effect.gen(function* () {
      const { server } = yield* hosted()
      const events = Array.from(yield* Stream.runCollect(Event.stream(use(server, "scan", { stalls: false }))))
      expect(events.find(({ _tag }) => _tag === "Progress")).toMatchObject({ done: 320, total: 500 })
      expect(events.at(-1)).toMatchObject({ result: "scanned" })
    })
  )

  it.scopedLive("that is interrupted is cancelled on the server, and the session goes on", () =>
    Effect.gen(function* () {
      const { server, events, sessions } = yield* hosted()
      const fiber = yield* Effect.fork(use(server, "scan", { stalls: true }))
      yield* eventually(() => expect(events).toEqual(["stalled"]))
      yield* Fiber.interrupt(fiber)
      yield* eventually(() => expect(events).toEqual(["stalled", "cancelled"]))
      expect([yield* use(server, "shop.price", { item: "tea" }), sessions.size]).toEqual(["tea costs 4.5", 1])
    })
  )
})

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

  it.scopedLive("a 429 keeps its stated wait", () =>
    Effect.gen(function* () {
      const { server } = yield* hosted((response) => !!response.writeHead(429, { "retry-after": "120" }).end())
      const failure = yield* Effect.flip(use(server, "order"))
      expect([kind(failure), String(failure.retryAfter)]).toEqual(["transient/rate_limited", "Duration(2m)"])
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

describe("Mcp.tools", () => {
  it.scopedLive("describes the chosen tools, and rejects a name that the server lacks", () =>
    Effect.gen(function* () {
      const { server } = yield* hosted()
      const only = ["shop.price", "order", "set", "scan"]
      const tools = yield* Mcp.tools(server, { only, prefix: "a_", writes: { scan: true } })
      expect(tools.map(({ name, writes }) => [name, writes])).toEqual([
        ["a_shop_price", false],
        ["a_order", true],
        ["a_set", "idempotent"],
        ["a_scan", true]
      ])
      expect(tools[0]?.parameters).toMatchObject({ required: ["item"] })
      expect((yield* Effect.flip(Mcp.tools(server, { writes: { odrer: true } }))).message).toContain('no tool "odrer"')
    })
  )

  it.scopedLive("an agent corrects bad arguments and answers from the tool's result", () =>
    Effect.gen(function* () {
      const { server } = yield* hosted()
      const tries = ['{"item":1}', '{"item":"tea"}']
      const model: Model.Model = {
        name: "scripted",
        source: "scripted",
        secrets: [],
        turn: ({ messages }) =>
          Effect.sync(() => {
            const args = tries.shift()
            const usage = { ...Usage.zero, turns: 1 }
            return args === undefined
              ? { text: messages.at(-1)?.text ?? "", toolCalls: [], finish: "stop", usage }
              : {
                  text: "",
                  toolCalls: [{ id: args, name: "shop_price", arguments: args }],
                  finish: "tool_calls",
                  usage
                }
          })
      }
      const scout = Agent.make({ name: "scout", model, tools: yield* Mcp.tools(server) })
      expect(yield* Subagent.run(scout, "What does tea cost?")).toContain("tea costs 4.5")
    })
  )
})
