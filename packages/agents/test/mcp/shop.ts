import { vi } from "@effect/vitest"
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"
import {
  StreamableHTTPServerTransport,
  type StreamableHTTPServerTransportOptions
} from "@modelcontextprotocol/sdk/server/streamableHttp.js"
import * as Mcp from "@understudy/agents/Mcp"
import type { Failure } from "@understudy/core"
import { Subagent } from "@understudy/core"
import { Effect, Redacted, Schedule } from "effect"
import { randomUUID } from "node:crypto"
import type { ServerResponse } from "node:http"
import { compiled } from "../../../../test/support/compiled.js"
import { shop } from "../support/mcpTools.js"
import { type Seen, service } from "../support/service.js"

export const command = [process.execPath, compiled(new URL("../support/mcpStdio.ts", import.meta.url))]
export const once = { retry: Schedule.stop }
export const eager = { retry: Schedule.recurs(2) }
export const kind = ({ category, reason }: Failure.Failure) => `${category}/${reason}`
export const eventually = (check: () => void) => Effect.promise(() => vi.waitFor(check, { timeout: 30_000 }))

export const use = (server: Mcp.Server, tool: string, args = {}) =>
  Subagent.run(Mcp.subagent(server, { ...once, tool }), args)

/** A server on the SDK behind one transport, as in the SDK's simplest example. `restart` puts a new one at its URL. */
export const restartable = (
  define: (server: McpServer, transport: StreamableHTTPServerTransport) => unknown,
  options?: StreamableHTTPServerTransportOptions
) =>
  Effect.gen(function* () {
    const begin = async () => {
      const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID, ...options })
      const server = new McpServer({ name: "shop", version: "1.0.0" })
      define(server, transport)
      await server.connect(transport)
      return transport
    }
    let transport = yield* Effect.promise(begin)
    const { url, seen } = yield* service((response, { body }) =>
      transport.handleRequest(response.req, response, body === "" ? undefined : JSON.parse(body))
    )
    const restart = Effect.promise(async () => void (transport = await begin()))
    return { server: yield* Mcp.server({ url }), seen, restart }
  })

export const says = (text: string) => ({ content: [{ type: "text" as const, text }] })

/** The shop over streamable HTTP. `fault` may answer a tool call in its place, by returning true. */
export const hosted = (
  fault?: (response: ServerResponse, request: Seen) => boolean,
  unknown = { status: 404, body: "" }
) =>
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
      if (!transport) return void response.writeHead(unknown.status).end(unknown.body)
      await transport.handleRequest(response.req, response, request.body === "" ? undefined : JSON.parse(request.body))
    })
    const server = yield* Mcp.server({ url, headers: { "x-shop": Redacted.make("planted-key") } })
    return { server, url, seen, events, sessions }
  })
