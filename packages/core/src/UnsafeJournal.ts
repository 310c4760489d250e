/**
 * The seam for durable runs. It is unsafe because a journal can say that an attempt happened: what it replays passes
 * the same audit as live work, but nothing can check that the record is true.
 *
 * @experimental
 */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Attempt } from "./Attempt.js"
import type { Failure } from "./Failure.js"

/** A place in an outermost fan-out. The same history gives the same steps. */
export interface Step {
  /** The task's key. */
  readonly key: string
  /** Unique within the task, as in `attempt/0`, `part/2/attempt/1` or `policy/0`. */
  readonly id: string
}

/** Watches a live attempt. A snapshot is the attempt as it would stand if it were interrupted now. */
export interface Recorder {
  /** Called when findings, progress, usage or a checkpoint change. Take snapshots as seldom as you like. */
  readonly changed: (snapshot: () => Attempt) => void
  /** The write, already among the snapshot's `writes`, starts only when this has succeeded. */
  readonly beforeWrite: (snapshot: Attempt) => Effect.Effect<void>
}

/** Sees each step of an outermost fan-out as data, and can replay it instead of running it. */
export interface Journal {
  /** The last snapshots of earlier runs of this step that were cut off. They spend no retry. */
  readonly interrupted: (step: Step) => Effect.Effect<ReadonlyArray<Attempt>>
  /** Gives the attempt, which is audited anew. `run` fails if a budget or the deadline keeps it from starting. */
  readonly attempt: <R>(
    step: Step,
    run: (recorder: Recorder) => Effect.Effect<Attempt, Failure, R>
  ) => Effect.Effect<Attempt, Failure, R>
  /** Gives a policy's choice, an approval, a repaired input or a split's inputs. Only the inputs may not be JSON. */
  readonly decision: <A, R>(step: Step, decide: Effect.Effect<A, never, R>) => Effect.Effect<A, never, R>
}

/** The service. Without it nothing is recorded. */
export class UnsafeJournal extends Context.Tag("@understudy/core/UnsafeJournal")<UnsafeJournal, Journal>() {}
