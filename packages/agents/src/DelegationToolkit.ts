/** A delegation as a toolkit of `@effect/ai`, which must be installed, or of Effect 4's `effect/ai`. */
import * as Toolkit from "@effect/ai/Toolkit"
import * as Effect from "effect/Effect"
import type { Delegation } from "./Delegation.js"
import { type DelegateTool, delegateTool } from "./internal/coordinator/effectAiTool.js"

/** The one tool of the toolkit. */
export type Tools = { readonly delegate: DelegateTool }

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
export const make = ({ description, parameters, handle }: Delegation): Effect.Effect<Toolkit.WithHandler<Tools>> => {
  const toolkit = Toolkit.make(delegateTool(description, parameters))
  return Effect.provide(toolkit, toolkit.toLayer({ delegate: (args) => Effect.map(handle(args), ({ text }) => text) }))
}
