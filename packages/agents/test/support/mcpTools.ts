import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js"
import { z } from "zod"

const text = (text: string) => ({ content: [{ type: "text" as const, text }] })
const annotations = { readOnlyHint: true }

/** A server on the official SDK. `note` hears of each call that stalls, and of its cancellation. */
export const shop = (note: (event: string) => void = () => undefined) => {
  const server = new McpServer({ name: "shop", version: "1.0.0" })
  const never = (signal: AbortSignal) =>
    new Promise<never>(() => {
      note("stalled")
      signal.addEventListener("abort", () => note("cancelled"))
    })

  server.registerTool(
    "shop.price",
    { annotations, inputSchema: { item: z.string() }, outputSchema: { price: z.number() } },
    ({ item }) => ({ ...text(`${item} costs 4.5`), structuredContent: { price: 4.5 } })
  )
  server.registerTool(
    "reply",
    { annotations, inputSchema: { result: z.any() } },
    ({ result }) => result as CallToolResult
  )
  server.registerTool(
    "typed",
    { annotations, inputSchema: { result: z.any() }, outputSchema: { price: z.number() } },
    ({ result }) => result as CallToolResult
  )
  server.registerTool("large", { annotations }, () => text("x".repeat(11 * 1024 * 1024)))
  server.registerTool("self", { annotations }, () => text(JSON.stringify({ pid: process.pid, env: process.env })))
  server.registerTool("exit", { annotations }, () => {
    return new Promise(() => process.stderr.write("Out of memory\n", () => process.exit(1)))
  })
  server.registerTool("scan", { annotations, inputSchema: { stalls: z.boolean() } }, async ({ stalls }, extra) => {
    const params = { progressToken: extra._meta?.progressToken ?? "", progress: 320, total: 500 }
    await extra.sendNotification({ method: "notifications/progress", params })
    // The round trip lets the client take the progress before the result.
    await server.server.ping()
    return stalls ? never(extra.signal) : text("scanned")
  })

  const fail = () => {
    note("wrote")
    throw new Error("503 Service Unavailable")
  }
  server.registerTool("order", {}, fail)
  server.registerTool("set", { annotations: { idempotentHint: true } }, fail)
  return server
}
