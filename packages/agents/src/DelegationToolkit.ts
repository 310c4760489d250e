/** A delegation as a toolkit of `@effect/ai`, which must be installed. */
import * as Tool from "@effect/ai/Tool"
import * as Toolkit from "@effect/ai/Toolkit"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Delegation } from "./Delegation.js"

/** The one tool of the toolkit. */
export type Tools = {
  readonly delegate: Tool.Tool<
    "delegate",
    {
      readonly parameters: Schema.Struct<{ readonly tasks: typeof Schema.Unknown }>
      readonly success: typeof Schema.String
      readonly failure: typeof Schema.Never
      readonly failureMode: "error"
    }
  >
}

/**
 * Makes a toolkit of a delegation, to pass to `LanguageModel.generateText`.
 *
 * Bad arguments do not fail the turn: they go back to the model as the tool's result.
 *
 * @example
 * ```ts
 * import { Delegation } from "@understudy/agents"
 * import * as DelegationToolkit from "@understudy/agents/DelegationToolkit"
 * import { Effect } from "effect"
 *
 * declare const specialists: ReadonlyArray<Delegation.Specialist>
 *
 * const forOneConversation = Effect.gen(function* () {
 *   const delegation = yield* Delegation.make({ specialists })
 *   return { toolkit: yield* DelegationToolkit.make(delegation), report: delegation.report }
 * })
 * ```
 */
export const make = ({
  name,
  description,
  parameters,
  handle
}: Delegation): Effect.Effect<Toolkit.WithHandler<Tools>> => {
  // The model is shown the real schema, and `handle` does the checking.
  const { tasks: jsonSchema } = parameters["properties"] as { readonly tasks: object }
  const tasks: typeof Schema.Unknown = Schema.Unknown.annotations({ jsonSchema })
  const toolkit = Toolkit.make(Tool.make(name, { description, parameters: { tasks }, success: Schema.String }))
  return Effect.provide(toolkit, toolkit.toLayer({ delegate: (args) => Effect.map(handle(args), ({ text }) => text) }))
}
