/** A language model with instructions and tools, as a subagent whose input is its prompt. */
import type { Ledger } from "@understudy/core/Ledger"
import type { Subagent } from "@understudy/core/Subagent"
import type { NoInfer } from "effect/Types"
import type { Content } from "./Content.js"
import * as Citations from "./internal/agent/citations.js"
import * as AnswerFormat from "./internal/agent/answerFormat.js"
import { agent } from "./internal/agent/agent.js"
import { reject } from "./internal/check.js"
import type { AnySchema } from "./internal/agent/schema.js"
import type { Options } from "./internal/agent/settings.js"
import type { Verify } from "./internal/agent/verify.js"
import type * as Tool from "./Tool.js"

export type { Cited, Claim, Unsupported } from "./internal/agent/citations.js"
export type { Verify, Work } from "./internal/agent/verify.js"
export type { Options }

/** The options that give an agent its types. */
interface Typed<A, RVerify, Media extends boolean> {
  /**
   * Can reject an answer, which then goes back for correction, but cannot change or supply one. It gives `true` or
   * `undefined` to accept, and `false` or a reason to reject, directly or in an Effect. Past `maxCorrections` the task
   * fails as `rejected`, and the last answer is a finding.
   *
   * @experimental
   */
  readonly verify?: Verify<NoInfer<A>, RVerify> | undefined
  /**
   * Whether the input may be a `Content`, with images or PDFs, as well as text. Default false.
   *
   * @experimental
   */
  readonly acceptsMedia?: Media | undefined
}

type Input<Media extends boolean> = [Media] extends [true] ? string | Content : string

/**
 * Makes a subagent of a model, its instructions and its tools.
 *
 * Its value is the model's final reply, or what `output` decodes from it. With tools it is an evidence subagent, which
 * must make a successful call. Without them it is a reasoning subagent, for `Task.reasoning`.
 *
 * @example
 * ```ts
 * import { Agent, type Model, type Tool } from "@understudy/agents"
 * import { Fanout, Task } from "@understudy/core"
 *
 * declare const model: Model.Model
 * declare const price: Tool.Tool
 *
 * const scout = Agent.make({ name: "scout", model, instructions: "Look prices up.", tools: [price], maxTurns: 8 })
 * const report = Fanout.run({ tea: Task.make(scout, "What does tea cost?") })
 * ```
 */
export const make = <
  RModel,
  T extends Tool.Any = never,
  A = string,
  I = never,
  ROutput = never,
  RRetry = never,
  RVerify = never,
  Media extends boolean = false
>(
  options: Options<RModel, RRetry> &
    Typed<A, RVerify, Media> & {
      /** What the model may call. Default: none. */
      readonly tools?: ReadonlyArray<T> | undefined
      /**
       * An `effect/Schema`, or a Standard Schema that can give a JSON Schema, as Zod's can. The model is asked for JSON that
       * fits it, and an answer that does not goes back for correction.
       */
      readonly output?: AnySchema<A, I, ROutput> | undefined
    }
): Subagent<
  Input<NoInfer<Media>>,
  NoInfer<A>,
  NoInfer<Exclude<RModel | Tool.Needs<T> | ROutput | RVerify, Ledger> | RRetry>,
  [NoInfer<T>] extends [never] ? "reasoning" : "evidence"
> => {
  const { name, tools = [], output, verify } = options
  // Without an `output`, `A` is its own default.
  const format =
    output === undefined
      ? (AnswerFormat.text as AnswerFormat.AnswerFormat<A>)
      : AnswerFormat.json(output, `Agent.make "${name}"`)
  return agent<A>("Agent.make", options, tools, { format, verify })
}

/**
 * Makes an agent that answers with claims, each of which quotes a tool's result.
 *
 * The quotation is checked against what the call returned. An unsupported claim goes back once, if a turn is left, and
 * is then moved to `unsupported`. So `claims` may be empty.
 *
 * Only a successful call can be cited, and only the parts of its result that the model was shown. Case and punctuation
 * count. White space does not, except that it cannot join or part two words: `4 50` does not support `450`. A string in
 * a JSON result may be quoted with or without its escapes.
 *
 * @example
 * ```ts
 * import { Agent, type Model, type Tool } from "@understudy/agents"
 * import { Promises } from "@understudy/core"
 *
 * declare const model: Model.Model
 * declare const read: Tool.Tool
 *
 * const reader = Agent.cited({ name: "reader", model, tools: [read] })
 * const { claims, unsupported } = await Promises.call(reader, "What is the refund policy?")
 * ```
 */
export const cited = <RModel, T extends Tool.Any, RRetry = never, RVerify = never, Media extends boolean = false>(
  options: Options<RModel, RRetry> & Typed<Citations.Cited, RVerify, Media> & { readonly tools: ReadonlyArray<T> }
): Subagent<
  Input<NoInfer<Media>>,
  Citations.Cited,
  NoInfer<Exclude<RModel | Tool.Needs<T> | RVerify, Ledger> | RRetry>,
  "evidence"
> => {
  const { name, tools = [], verify } = options
  if (tools.length === 0) reject(`Agent.cited "${name}"`, "it needs a tool, whose results the claims can cite")
  return agent("Agent.cited", options, tools, { format: Citations.cited, verify })
}
