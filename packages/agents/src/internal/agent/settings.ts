/** An agent's options, checked and with their defaults filled in. */
import type { Failure } from "@understudy/core/Failure"
import type { Secret } from "@understudy/core/Redact"
import * as Retry from "@understudy/core/Retry"
import type * as Subagent from "@understudy/core/Subagent"
import type { Usage } from "@understudy/core/Usage"
import * as Duration from "effect/Duration"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import type * as Schedule from "effect/Schedule"
import type { Model, Tool as Offered } from "../../Model.js"
import { count, distinct, reject } from "../check.js"
import type { AnswerFormat } from "./answerFormat.js"
import { isDynamic } from "./dynamicTools.js"
import { type EndingTools, finishTool, giveUpTool } from "./endings.js"
import { THINKING_TIMEOUT, type Timeouts } from "../model/silence.js"
import { invoke, type Tool } from "./tool.js"

/**
 * What every agent takes. `retry` applies to each turn and each tool call, and `budget` limits tokens and cost. The
 * budget covers nested subagents, and what the provider had counted of a turn that fails.
 */
export interface Options<RModel = never, RRetry = never> extends Subagent.Options<RRetry> {
  /** Its `secrets` are masked in replies, tool results, failures and reports. */
  readonly model: Model<RModel>
  /** The system prompt. Default: none. */
  readonly instructions?: string | undefined
  /**
   * The most turns of this model on one task, across retries. The last turn's tool calls are still made. An approved
   * `Continue` grants them again. Default 20.
   */
  readonly maxTurns?: number | undefined
  /** The most tokens in one reply. Default: the model adapter's. */
  readonly maxOutputTokens?: number | undefined
  /** How many turns in a row may go back as mistakes, such as bad arguments or invalid output. Default 3. */
  readonly maxCorrections?: number | undefined
  /** The most characters of one tool result that are kept and shown, half from each end. Default 30,000. */
  readonly maxResultLength?: number | undefined
  /**
   * With `"tool"`, the model must end by calling `finish` or `give_up`, and nothing is guessed from its words. Default
   * `"reply"`: a turn without a tool call is the answer.
   *
   * @experimental
   */
  readonly ending?: "reply" | "tool" | undefined
  /**
   * The names of tools that must each have succeeded before an answer is taken. Default: none.
   *
   * @experimental
   */
  readonly requiredTools?: ReadonlyArray<string> | undefined
}

/** A budget that is kept outside the runtime. */
export interface Account {
  readonly charge: (turn: Usage) => void
  /** The failure, if no further turn may be taken. */
  readonly reached: () => Failure | undefined
}

/** Marks a coordinator. It reasons, and does not give up: what its specialists lack is a part of its answer. */
export interface Parent {
  readonly account: Account | undefined
}

export interface Settings<R> extends Timeouts {
  readonly name: string
  readonly model: Model<R>
  readonly instructions: string | undefined
  /** The instructions, and how to answer. */
  readonly system: string | undefined
  readonly tools: ReadonlyArray<Tool<R>>
  readonly endings: EndingTools
  /** The agent's tools and those that end its work, as the model sees them. */
  readonly offered: ReadonlyArray<Offered>
  readonly requiredTools: ReadonlyArray<string>
  /** The JSON Schema that the text of the last reply must fit. */
  readonly replySchema: object | undefined
  readonly account: Account | undefined
  readonly retry: Schedule.Schedule<unknown, Failure, R>
  readonly secrets: ReadonlyArray<Secret>
  readonly maxTurns: number
  readonly maxOutputTokens: number | undefined
  readonly maxCorrections: number
  readonly maxResultLength: number
}

/** The subagent's own check rejects a bad duration, with its name. */
export const idleMillis = ({ idleTimeout = "2 minutes" }: Pick<Options, "idleTimeout">): number =>
  Option.match(Duration.decodeUnknown(idleTimeout), { onNone: () => 0, onSome: Duration.toMillis })

export const timeoutsOf = (options: Pick<Options, "idleTimeout">): Timeouts => ({
  idleTimeout: idleMillis(options),
  firstPieceTimeout: options.idleTimeout === undefined ? THINKING_TIMEOUT : idleMillis(options)
})

const howToAnswer = ({ finish }: EndingTools, schema: object | undefined): string | undefined => {
  if (finish)
    return `When the work is done, call ${finish.name} with your answer. A reply in words does not end the task.`
  return (
    schema && `Give your final answer as JSON that fits this JSON Schema, and nothing else:\n${JSON.stringify(schema)}`
  )
}

const checkRequired = (where: string, required: ReadonlyArray<string>, names: ReadonlyArray<string>): void => {
  if (!Array.isArray(required)) reject(where, "requiredTools must be a list of the names of tools")
  const unknown = required.filter((name) => !names.includes(name))
  if (unknown.length === 0) return
  reject(where, `requiredTools has ${JSON.stringify(unknown[0])}, but the tools are: ${names.join(", ") || "none"}`)
}

export const settingsOf = <R>(
  where: string,
  options: Options<R, R>,
  tools: ReadonlyArray<Tool<R>>,
  format: AnswerFormat<unknown, R>,
  parent: Parent | undefined
): Settings<R> => {
  const { ending = "reply", requiredTools = [] } = options
  const { name, model, instructions, retry = Retry.defaultSchedule, secrets = [] } = options
  if (!Predicate.hasProperty(model, "turn")) reject(where, "model must be a Model, such as one from OpenAiModel.make")
  for (const one of model.chain ?? [model]) count(where, "the model's tokensPerMinute", one.tokensPerMinute)
  if (!tools.every(Predicate.hasProperty(invoke))) {
    reject(where, "each tool must come from Tool.make, Tool.fromPromise, Tool.fromJsonSchema or Tool.fromSubagent")
  }
  const names = tools.map((tool) => tool.name)
  distinct(where, "tools", names)
  if (!tools.some(isDynamic)) checkRequired(where, requiredTools, names)
  if (ending !== "reply" && ending !== "tool") reject(where, `ending must be "reply" or "tool"`)
  const finish = ending === "tool" ? finishTool(names, format.schema) : undefined
  const endings = { finish, giveUp: !parent && (finish || tools.length > 0) ? giveUpTool(names) : undefined }
  const own = tools.map(({ name, description, parameters }) => ({ name, description, parameters }))
  const system = [instructions, format.instructions, howToAnswer(endings, format.schema)].filter(Boolean).join("\n\n")
  return {
    name,
    model,
    instructions,
    system: system || undefined,
    tools,
    endings,
    offered: [...own, finish, endings.giveUp].filter(Predicate.isNotUndefined),
    requiredTools,
    replySchema: finish ? undefined : format.schema,
    account: parent?.account,
    retry,
    secrets: [...model.secrets, ...secrets],
    ...timeoutsOf(options),
    maxTurns: count(where, "maxTurns", options.maxTurns) ?? 20,
    maxOutputTokens: count(where, "maxOutputTokens", options.maxOutputTokens),
    maxCorrections: count(where, "maxCorrections", options.maxCorrections, 0) ?? 3,
    maxResultLength: count(where, "maxResultLength", options.maxResultLength) ?? 30_000
  }
}
