/** `type: mcp`. The server is started when a task first needs it. */
import * as Mcp from "@understudy/agents/Mcp"
import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import type { Of } from "../plan/agentSchema.js"
import * as Credentials from "../plan/credentials.js"
import { fillData, INPUT } from "../plan/template.js"
import { common, headersOf, type Maker, processOf } from "./site.js"

export const make: Maker<Of<"mcp">> = (agent, site) => {
  const { tool, as, writes, startTimeout, url, command = [], arguments: template = { input: INPUT } } = agent
  const headers = headersOf(agent)
  const options = common(agent, site)
  const endpoint =
    url === undefined
      ? { command, ...processOf(agent, site) }
      : { url, headers: Credentials.resolve(site.env, headers) }
  return Effect.map(Mcp.server({ ...endpoint, startTimeout, secrets: options.secrets }), (server) =>
    Mcp.subagent(server, {
      ...{ ...options, tool, as, writes },
      arguments: (input: string) => Record.map(template, (value) => fillData(value, input))
    })
  )
}
