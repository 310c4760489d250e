/** Delegation as one tool, for a model loop of your own. */
import type { Budget } from "@understudy/core/Budget"
import * as Effect from "effect/Effect"
import type { NoInfer } from "effect/Types"
import { decode, jsonSchema } from "./internal/agent/schema.js"
import { unstringify } from "./internal/agent/unstringify.js"
import { type Delegated, openDelegations } from "./internal/coordinator/delegations.js"
import { currentServices } from "./internal/coordinator/services.js"
import { shared } from "./internal/coordinator/sharedBudget.js"
import type { Needs, Options as Common, Specialist } from "./internal/coordinator/specialists.js"

export type { Delegated, Needs, Specialist }

/** The specialists and their limits. */
export interface Options<S extends Specialist<unknown>, RPolicy = never> extends Common<S, RPolicy> {
  /**
   * The specialists' tokens, cost and turns, over all the calls of the tool, which then run one at a time. Its `time` is
   * for each call. Default: none.
   */
  readonly budget?: Budget | undefined
}

/** The tool result. It is an error only if the arguments were bad: a task's failure is in the text. */
export interface Reply {
  readonly text: string
  readonly isError: boolean
}

/** The tool, and its memory of one conversation. */
export interface Delegation {
  readonly name: "delegate"
  readonly description: string
  /** The JSON Schema of the arguments. */
  readonly parameters: { readonly type: "object"; readonly [keyword: string]: unknown }
  /** Runs a call. It takes the model's arguments unchecked, as an object or as JSON text. */
  readonly handle: (args: unknown) => Effect.Effect<Reply>
  /** Every task so far. It waits for calls that are under way. */
  readonly report: Effect.Effect<Delegated>
  /** The attribution and the coverage note in Markdown, for you to add to the model's answer. */
  readonly note: Effect.Effect<string>
}

/**
 * Makes the coordinator's `delegate` tool, for a model loop of your own.
 *
 * It remembers what has failed, so make one for each conversation.
 *
 * @example
 * ```ts
 * import { Delegation } from "@understudy/agents"
 * import { Effect } from "effect"
 *
 * declare const specialists: ReadonlyArray<Delegation.Specialist>
 * declare const toolCall: { readonly arguments: string }
 *
 * const program = Effect.gen(function* () {
 *   // Offer your model its name, description and parameters.
 *   const delegation = yield* Delegation.make({ specialists })
 *   const { text, isError } = yield* delegation.handle(toolCall.arguments)
 *   return { text, isError, note: yield* delegation.note }
 * })
 * ```
 */
export const make = <S extends Specialist<unknown>, RPolicy = never>(
  options: Options<S, RPolicy>
): Effect.Effect<Delegation, never, NoInfer<Needs<S> | RPolicy>> =>
  Effect.gen(function* () {
    const context = yield* currentServices<Needs<S> | RPolicy>()
    const delegations = yield* openDelegations("Delegation.make", options, options.budget && shared(options.budget))
    const parameters = { ...jsonSchema(delegations.parameters), type: "object" } as const
    const handle = (args: unknown): Effect.Effect<Reply> =>
      Effect.matchEffect(decode(delegations.parameters)(unstringify(parameters, args)), {
        onFailure: (problem) => Effect.succeed({ text: `Nothing was delegated. ${problem}`, isError: true }),
        onSuccess: ({ tasks }) => Effect.map(delegations.delegate(tasks), (text) => ({ text, isError: false }))
      }).pipe(Effect.provide(context))
    return {
      name: "delegate",
      description: delegations.description,
      parameters,
      handle,
      report: Effect.map(delegations.settled, ({ report }) => report),
      note: Effect.map(delegations.settled, ({ note }) => note)
    }
  })
