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

export const {
  /** Give the task to the fallback of this name. */
  Reroute,
  /** Run the task's `repair`, then the subagent again. */
  Repair,
  /** Run the subagent on the narrower inputs that the task's `split` gives. */
  Split,
  /** Ask `Approval`, then go on from where the turn limit stopped the subagent. */
  Continue,
  /** Have the task's `answer` subagent answer, labelled as the coordinator's own. */
  Answer,
  /** Report the task as missing. */
  Stop
} = Data.taggedEnum<Recovery>()
