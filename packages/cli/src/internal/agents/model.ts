/** `type: model`. Only the SDK of the agent's own API is loaded. */
import * as Agent from "@understudy/agents/Agent"
import type { Model } from "@understudy/agents/Model"
import type { Options } from "@understudy/agents/OpenAiModel"
import * as Tool from "@understudy/agents/Tool"
import * as Effect from "effect/Effect"
import type { Of } from "../plan/agentSchema.js"
import * as Credentials from "../plan/credentials.js"
import { methodOf, type Plan, toolsOf } from "../plan/plan.js"
import { common, type Maker, type Platform, type Site } from "./site.js"

const adapters: Record<Of<"model">["api"], () => Promise<{ readonly make: (options: Options) => Model }>> = {
  openai: () => import("@understudy/agents/OpenAiModel"),
  anthropic: () => import("@understudy/agents/AnthropicModel")
}

/** Whether calls to an agent must be kept in order. If only running it can tell, they are. */
const writesOf = (plan: Plan, name: string): boolean | "idempotent" => {
  // A set is walked to its end even as it grows.
  const reached = new Set([name])
  for (const one of reached) {
    const agent = plan.agents.get(one)
    if (agent?.type === "model") toolsOf(agent).forEach((tool) => reached.add(tool))
    else if (agent?.writes !== undefined) {
      if (agent.writes) return one === name ? agent.writes : true
    } else if (agent?.type === "http") {
      if (!["GET", "HEAD", "OPTIONS"].includes(methodOf(agent))) return true
    } else if (agent?.type !== "command") return true
  }
  return false
}

const toolFor = (name: string, { plan, made }: Site): ReadonlyArray<Tool.Tool<Platform>> => {
  const subagent = made.get(name)
  const description = plan.agents.get(name)?.description ?? `Gives the input to the agent "${name}".`
  return subagent ? [Tool.fromSubagent(subagent, { description, writes: writesOf(plan, name) })] : []
}

export const make: Maker<Of<"model">> = (agent, site) =>
  Effect.map(Effect.promise(adapters[agent.api]), (adapter) => {
    const { model, baseUrl, params, stream, price, apiKeyEnv, instructions, maxTurns, maxOutputTokens } = agent
    const apiKey = apiKeyEnv === undefined ? undefined : Credentials.secret(site.env, apiKeyEnv)
    const headers = Credentials.resolve(site.env, agent.headers)
    return Agent.make({
      ...common(agent, site),
      ...{ instructions, maxTurns, maxOutputTokens },
      model: adapter.make({ model, baseUrl, apiKey, headers, params, stream, price }),
      tools: toolsOf(agent).flatMap((name) => toolFor(name, site))
    })
  })
