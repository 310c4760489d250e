/** `type: claude-code` and `type: codex`. */
import * as ClaudeCode from "@understudy/agents/ClaudeCode"
import * as Codex from "@understudy/agents/Codex"
import * as Effect from "effect/Effect"
import type { Of } from "../plan/agentSchema.js"
import { common, type Maker, processOf } from "./site.js"

/** Where each program looks for its key. */
const keyVariables = { "claude-code": "ANTHROPIC_API_KEY", codex: "CODEX_API_KEY" } as const

export const make: Maker<Of<"claude-code" | "codex">> = (agent, site) => {
  const { command, args, model, maxTurns, writes, cwd, apiKeyEnv } = agent
  const env = { ...(apiKeyEnv && { [keyVariables[agent.type]]: { env: apiKeyEnv } }), ...agent.env }
  const options = { ...common(agent, site), ...processOf({ cwd, env }, site), command, args, model, maxTurns, writes }
  return Effect.succeed(
    agent.type === "codex" ? Codex.make(options) : ClaudeCode.make({ ...options, maxCost: agent.maxCost })
  )
}
