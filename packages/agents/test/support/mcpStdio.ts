import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js"
import { shop } from "./mcpTools.js"

if (process.argv.includes("--stubborn")) {
  process.on("SIGTERM", () => undefined)
  setInterval(() => undefined, 1000)
}
await shop().connect(new StdioServerTransport())
