/**
 * The seam for durable runs. It is unsafe because a journal can say that an attempt happened: what it replays passes
 * the same audit as live work, but nothing can check that the record is true.
 *
 * @experimental
 */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Attempt } from "./Attempt.js"
import type { Recorder } from "./internal/journal/recorder.js"
import type { Usage } from "./Usage.js"

export { type Earlier, outcomeWithEarlier, withEarlier } from "./internal/journal/earlier.js"
export { outline, type Outline } from "./internal/journal/outline.js"
export { asReplayed } from "./internal/report/outcome.js"
export { forHash } from "./internal/text/mask/stable.js"
export { toJson } from "./internal/text/text.js"

/** A place in an outermost fan-out. The same history gives the same steps, in whatever order the tasks run. */
export interface Step {
  /** The task's key. */
  readonly key: string
  /** Unique within the task, as in `attempt/0`, `part/2/attempt/1` or `policy/0`. */
  readonly id: string
}

export type { Recorder }

/** What earlier processes recorded of an attempt. */
export interface Past {
  /** The last snapshots of the runs of it that were cut off, oldest first. They spend no retry. */
  readonly cutOff: ReadonlyArray<Attempt>
  readonly ended: Attempt | undefined
}

/** The time of a retry, a policy's choice or an approval; or at `repair` and `split`, `{ value }` or `{ problem }`. */
export interface Decided {
  readonly at: number
  readonly value: unknown
  /** It held a credential, which was left out. It is asked for again if work is still to be done with it. */
  readonly isMasked?: boolean | undefined
}

/** Sees each step of an outermost fan-out as data, and can replay it instead of running it. */
export interface Journal {
  /** All that earlier processes spent. It is counted before any attempt starts. */
  readonly spent: Usage
  /** The milliseconds that they ran for, which come off the deadline. */
  readonly elapsed: number
  /** Nothing may run: a task ends where its records do. */
  readonly isReadOnly: boolean
  readonly past: (step: Step) => Past
  readonly recorder: (step: Step) => Recorder
  readonly decided: (step: Step) => Decided | undefined
  /** Records a decision, and gives the value to go on with. */
  readonly decide: (step: Step, decision: Decided) => Effect.Effect<unknown>
  /** Takes a question in place of `Approval`. The task ends for now, and a later replay finds the answer decided. */
  readonly defer: ((step: Step, question: string) => Effect.Effect<void>) | undefined
}

/** The service. Without it nothing is recorded. */
export class UnsafeJournal extends Context.Tag("@understudy/core/UnsafeJournal")<UnsafeJournal, Journal>() {}
