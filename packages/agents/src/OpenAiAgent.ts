/** An agent of `@openai/agents`, which must be installed, as a subagent that keeps its own loop. */
import { Agent, type FunctionTool, Runner, tool } from "@openai/agents"
import type { Grounding } from "@understudy/core/Attempt"
import type { Subagent } from "@understudy/core/Subagent"
import type { NoInfer } from "effect/Types"
import type { Specialist } from "./Delegation.js"
import { count, reject } from "./internal/check.js"
import { type DelegationOptions, type DelegationTool, delegationTool } from "./internal/sdkAgent/delegation.js"
import { drive, reachableFrom, toolNamesOf } from "./internal/sdkAgent/openAiLoop.js"
import type { Options as Common } from "./internal/sdkAgent/settings.js"
import { subagent } from "./internal/sdkAgent/subagent.js"

export type { DelegationOptions, DelegationTool }

/** An agent of any context and output type. */
export interface AnyAgent {
  readonly name: string
  processFinalOutput(output: string): unknown
}

/** What the agent's `outputType` gives. */
export type Output<T extends AnyAgent> = ReturnType<T["processFinalOutput"]>

/** The agent, and what you would pass to `run` with it. */
export interface Options<T extends AnyAgent, G extends Grounding = Grounding, RRetry = never> extends Common<
  G,
  RRetry
> {
  readonly agent: T
  /** Your runner, with its provider, guardrails, tracing and hooks. Default: one with the SDK's defaults. */
  readonly runner?: Runner | undefined
  /** The context that its tools, guardrails and hooks are given. */
  readonly context?: unknown
  /** The most turns on one task. An approved `Continue` grants them again. Default: the SDK's, which is 10. */
  readonly maxTurns?: number | undefined
}

/**
 * Makes a subagent of an `@openai/agents` agent, whose input is its prompt.
 *
 * Every turn, token and tool call goes to the ledger, those after a handoff too. List each tool that changes the world
 * in `writes`.
 *
 * The result of a tool that has output guardrails is kept out of findings and live events. An SDK `Model` of your own
 * must mark a cut message `incomplete`.
 *
 * @example
 * ```ts
 * import type { Agent } from "@openai/agents"
 * import * as OpenAiAgent from "@understudy/agents/OpenAiAgent"
 * import { Promises } from "@understudy/core"
 *
 * declare const agent: Agent
 *
 * const buyer = OpenAiAgent.make({ name: "buyer", agent, writes: ["order"] })
 * const answer = await Promises.call(buyer, "Order a tin of tea")
 * ```
 */
export const make = <T extends AnyAgent, G extends Grounding = "evidence", RRetry = never>(
  options: Options<T, G, RRetry>
): Subagent<string, NoInfer<Output<T>>, NoInfer<RRetry>, NoInfer<G>> => {
  const where = `OpenAiAgent.make "${options.name}"`
  const { runner, context } = options
  if (!(options.agent instanceof Agent)) {
    return reject(where, "agent must be an Agent of @openai/agents, from the copy that is loaded by import")
  }
  if (runner !== undefined && !(runner instanceof Runner)) reject(where, "runner must be a Runner of @openai/agents")
  const agent = options.agent as Agent // Its context and output type are not looked at.
  const agents = reachableFrom(agent)
  // The SDK runs a copy of such an agent, with tools that we are never shown.
  const sandboxed = agents.find((one) => "capabilities" in one && "runtimeManifest" in one)
  if (sandboxed) reject(where, `"${sandboxed.name}" is a SandboxAgent, whose calls cannot be recorded`)
  const names = toolNamesOf(agents)
  const isOpen = agents.some(({ mcpServers }) => mcpServers.length > 0)
  const maxTurns = count(where, "maxTurns", options.maxTurns)
  const tools = { names, isOpen, hasAny: isOpen || names.length > 0 }
  return subagent(where, options, tools, drive({ agent, runner, context, maxTurns }))
}

/**
 * Makes the coordinator's `delegate` tool for an `@openai/agents` agent.
 *
 * The run's abort signal stops the specialists. It remembers what has failed and what has been spent, so make one for
 * each conversation.
 *
 * @example
 * ```ts
 * import { Agent, run } from "@openai/agents"
 * import type { Delegation } from "@understudy/agents"
 * import * as OpenAiAgent from "@understudy/agents/OpenAiAgent"
 *
 * declare const specialists: ReadonlyArray<Delegation.Specialist>
 *
 * const { tool, note } = await OpenAiAgent.delegation({ specialists, budget: { tokens: 200_000 } })
 * const { finalOutput } = await run(new Agent({ name: "Lead", tools: [tool] }), "What should we stock?")
 * console.log(finalOutput, await note())
 * ```
 * @experimental
 */
export const delegation = <S extends Specialist<unknown>, RPolicy = never>(
  options: DelegationOptions<S, RPolicy>
): Promise<DelegationTool<FunctionTool<unknown, never, string>>> =>
  delegationTool("OpenAiAgent.delegation", options as never, ({ execute, parameters, ...heading }) =>
    // `execute` checks the arguments, and tells the model what is wrong.
    tool({
      ...heading,
      parameters: parameters as never,
      strict: false,
      execute: (args, _context, details) => execute(args, details?.signal)
    })
  )
