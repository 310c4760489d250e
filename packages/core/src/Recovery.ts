/** The decisions that a policy can take. None of them carries a result. */
import * as Data from "effect/Data"

/** What to do about a failed task. */
export type Recovery = Data.TaggedEnum<{
  Reroute: { readonly to: string }
  Repair: Record<never, never>
  Split: Record<never, never>
  Continue: Record<never, never>
  Answer: Record<never, never>
  Stop: Record<never, never>
}>

const constructors = Data.taggedEnum<Recovery>()

/**
 * Gives the task's input to the fallback of this name.
 *
 * @example
 * ```ts
 * import { Policy, Recovery } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * const policy: Policy.Policy = (situation) =>
 *   situation.failure.reason === "overloaded"
 *     ? Effect.succeed(Recovery.Reroute({ to: "mirror" }))
 *     : Policy.standard(situation)
 * ```
 */
export const Reroute = constructors.Reroute

/**
 * Runs the task's `repair`, and then the subagent again.
 *
 * @example
 * ```ts
 * import { type Policy, Recovery } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * const policy: Policy.Policy = ({ failure }) =>
 *   Effect.succeed(failure.reason === "invalid_input" ? Recovery.Repair() : Recovery.Stop())
 * ```
 */
export const Repair = constructors.Repair

/**
 * Runs the subagent on the narrower inputs that the task's `split` gives.
 *
 * @example
 * ```ts
 * import { type Policy, Recovery } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * const policy: Policy.Policy = ({ failure }) =>
 *   Effect.succeed(failure.reason === "context_overflow" ? Recovery.Split() : Recovery.Stop())
 * ```
 */
export const Split = constructors.Split

/**
 * Asks `Approval`, and then goes on from where the turn limit stopped the subagent, with that attempt's ledger.
 *
 * @example
 * ```ts
 * import { type Policy, Recovery } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * const policy: Policy.Policy = ({ failure }) =>
 *   Effect.succeed(failure.reason === "turns" ? Recovery.Continue() : Recovery.Stop())
 * ```
 */
export const Continue = constructors.Continue

/**
 * Has the task's `answer` subagent answer, labelled as the coordinator's own.
 *
 * @example
 * ```ts
 * import { type Policy, Recovery } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * const policy: Policy.Policy = ({ allowed }) =>
 *   Effect.succeed(allowed.some(({ _tag }) => _tag === "Answer") ? Recovery.Answer() : allowed[0])
 * ```
 */
export const Answer = constructors.Answer

/**
 * Reports the task as missing.
 *
 * @example
 * ```ts
 * import { type Policy, Recovery } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * const neverRecover: Policy.Policy = () => Effect.succeed(Recovery.Stop())
 * ```
 */
export const Stop = constructors.Stop
