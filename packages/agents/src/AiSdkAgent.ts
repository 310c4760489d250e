/** A `ToolLoopAgent` of the AI SDK, version 6 or 7, as a subagent that keeps its own loop. It imports nothing from the SDK. */
import type { Grounding } from "@understudy/core/Attempt"
import type { Subagent } from "@understudy/core/Subagent"
import * as Predicate from "effect/Predicate"
import type { NoInfer } from "effect/Types"
import type { Specialist } from "./Delegation.js"
import { reject } from "./internal/check.js"
import { type Agent, drive } from "./internal/sdkAgent/aiSdkLoop.js"
import { type DelegationOptions, type DelegationTool, delegationTool } from "./internal/sdkAgent/delegation.js"
import type { Options as Common } from "./internal/sdkAgent/settings.js"
import { subagent } from "./internal/sdkAgent/subagent.js"

export type { DelegationOptions, DelegationTool }

/** What `new ToolLoopAgent(...)` gives. */
export interface ToolLoopAgent {
  readonly version: "agent-v1"
  generate(call: never): PromiseLike<{ readonly output: unknown }>
}

/** What the agent's `output` gives, or else its text. */
export type Output<T extends ToolLoopAgent> = [Awaited<ReturnType<T["generate"]>>["output"]] extends [never]
  ? string
  : Awaited<ReturnType<T["generate"]>>["output"]

/** The agent, and what it does not say about itself. */
export interface Options<
  T extends ToolLoopAgent,
  G extends Grounding = Grounding,
  Final extends string = string,
  RRetry = never
> extends Common<G, RRetry> {
  readonly agent: T
  /** The `options` of each call, for an agent that has a `callOptionsSchema`. */
  readonly callOptions?: unknown
  /** The tool whose call ends its work, as with `stopWhen: hasToolCall(name)`. That call's input is then the value. */
  readonly finalTool?: Final | undefined
}

const isAgent = (agent: unknown): agent is Agent =>
  Predicate.hasProperty(agent, "generate") &&
  Predicate.hasProperty(agent, "settings") &&
  Predicate.isRecord(agent.settings)

/**
 * Makes a subagent of a `ToolLoopAgent`, whose input is its prompt.
 *
 * Every turn, token and tool call goes to the ledger. List each tool that changes the world in `writes`.
 *
 * @example
 * ```ts
 * import { AiSdkAgent } from "@understudy/agents"
 * import { Promises } from "@understudy/core"
 * import type { ToolLoopAgent } from "ai"
 *
 * declare const agent: ToolLoopAgent
 *
 * const buyer = AiSdkAgent.make({ name: "buyer", agent, writes: ["order"] })
 * const answer = await Promises.call(buyer, "Order a tin of tea")
 * ```
 */
export const make = <
  T extends ToolLoopAgent,
  G extends Grounding = "evidence",
  Final extends string = never,
  RRetry = never
>(
  options: Options<T, G, Final, RRetry>
): Subagent<string, NoInfer<[Final] extends [never] ? Output<T> : unknown>, NoInfer<RRetry>, NoInfer<G>> => {
  const where = `AiSdkAgent.make "${options.name}"`
  const { agent, finalTool } = options
  if (!isAgent(agent)) return reject(where, "agent must be a ToolLoopAgent of AI SDK 6 or 7")
  const names = Object.keys(agent.settings.tools ?? {})
  if (finalTool !== undefined && !names.includes(finalTool)) {
    reject(where, `finalTool is ${JSON.stringify(finalTool)}, but the tools are: ${names.join(", ") || "none"}`)
  }
  const hasAny = names.some((name) => name !== finalTool)
  const isOpen = agent.settings.prepareCall !== undefined
  return subagent(where, options, { names, hasAny, isOpen }, drive(agent, options))
}

/**
 * What `delegation` gives: a tool of either version of the SDK, whose `inputSchema` is a Standard Schema.
 *
 * @experimental
 */
export interface Tool {
  readonly description: string
  readonly inputSchema: {
    readonly "~standard": {
      readonly version: 1
      readonly vendor: string
      readonly validate: (value: unknown) => { readonly value: unknown }
      readonly jsonSchema: Readonly<Record<"input" | "output", () => Record<string, unknown>>>
    }
  }
  readonly execute: (args: unknown, options: { readonly abortSignal?: AbortSignal | undefined }) => Promise<string>
}

/**
 * Makes the coordinator's `delegate` tool for an AI SDK agent, or for `generateText`.
 *
 * The run's abort signal stops the specialists. It remembers what has failed and what has been spent, so make one for
 * each conversation.
 *
 * @example
 * ```ts
 * import { AiSdkAgent, type Delegation } from "@understudy/agents"
 * import { type LanguageModel, ToolLoopAgent } from "ai"
 *
 * declare const model: LanguageModel
 * declare const specialists: ReadonlyArray<Delegation.Specialist>
 *
 * const { tool, note } = await AiSdkAgent.delegation({ specialists, budget: { tokens: 200_000 } })
 * const lead = new ToolLoopAgent({ model, tools: { delegate: tool } })
 * const { text } = await lead.generate({ prompt: "What should we stock?" })
 * console.log(text, await note())
 * ```
 * @experimental
 */
export const delegation = <S extends Specialist<unknown>, RPolicy = never>(
  options: DelegationOptions<S, RPolicy>
): Promise<DelegationTool<Tool>> =>
  delegationTool<Tool>("AiSdkAgent.delegation", options, ({ description, parameters, execute }) => {
    // The SDK changes the schema that it is given. `execute` checks the arguments, and tells the model what is wrong.
    const input = (): Record<string, unknown> => structuredClone(parameters)
    const jsonSchema = { input, output: input }
    return {
      description,
      inputSchema: { "~standard": { version: 1, vendor: "understudy", validate: (value) => ({ value }), jsonSchema } },
      execute: (args, { abortSignal }) => execute(args, abortSignal)
    }
  })
