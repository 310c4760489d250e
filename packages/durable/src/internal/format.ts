/** The JSON that a store holds. It is a stored format: see `FORMAT` in tables.ts before changing it. */
import type { Attempt as AttemptRecord, TaskRecord } from "@understudy/core/Attempt"
import { Failure } from "@understudy/core/Failure"
import { Usage } from "@understudy/core/Usage"
import * as Schema from "effect/Schema"

/** The most characters in one record. A write of much more would time out, and so end the whole run. */
export const MAX_LENGTH = 100_000_000

export const TOO_LONG = "it is over 100 million characters long"

const Grounding = Schema.Literal("evidence", "reasoning")
const MaybeText = Schema.UndefinedOr(Schema.String)

/** Any value. JSON leaves out a field that is undefined, and only with `UndefinedOr` does Effect 4 read it back. */
const Anything = Schema.UndefinedOr(Schema.Unknown)

/** A task as it was first given. */
export const Task = Schema.Struct({
  key: Schema.String,
  grounding: Grounding,
  subagent: Schema.String,
  fallbacks: Schema.Array(Schema.String),
  answer: MaybeText,
  repairs: Schema.Boolean,
  splits: Schema.Boolean,
  after: Schema.Array(Schema.String),
  takesOutcomes: Schema.optional(Schema.Boolean),
  /** Tells its input from any other: see `fingerprintOf`. */
  fingerprint: Schema.optional(Schema.String),
  /** What a run that was started in format 1 has instead: the SHA-256 of the input after `UnsafeJournal.forHash`. */
  input: Schema.optional(Schema.String),
  prompt: Schema.String,
  expects: MaybeText
})

export type Task = typeof Task.Type

/** A user's value: encoded by their schema, or as plain JSON. */
export const StoredValue = Schema.Union(
  Schema.Struct({ as: Schema.Literal("schema"), data: Anything }),
  Schema.Struct({ as: Schema.Literal("json"), data: Anything })
)

export type StoredValue = typeof StoredValue.Type

const Call = Schema.Struct({
  kind: Schema.Literal("observe", "perform", "consult", "delegate"),
  source: Schema.String,
  query: Schema.String,
  status: Schema.Literal("ok", "failed", "interrupted", "skipped"),
  failure: Schema.optional(Failure),
  empty: Schema.optional(Schema.Boolean),
  partial: Schema.optional(Schema.String),
  waived: Schema.optional(Schema.String)
})

const attempt = {
  subagent: Schema.String,
  via: Schema.Literal("first", "retry", "reroute", "repair", "split", "continue", "answer"),
  prompt: Schema.String,
  startedAt: Schema.Number,
  endedAt: Schema.Number,
  calls: Schema.Array(Call),
  omitted: Schema.UndefinedOr(
    Schema.Struct({ calls: Schema.Array(Schema.Tuple(Schema.String, Schema.Number)), findings: Schema.Number })
  ),
  evidence: Schema.Number,
  misses: Schema.Array(Call),
  writes: Schema.Array(Call),
  progress: Schema.UndefinedOr(Schema.Struct({ done: Schema.Number, total: Schema.Number })),
  usage: Usage,
  // The encoded side of a recursive schema would have to be written out, and nothing reads it.
  children: Schema.Array(Schema.suspend(() => Child as Schema.Schema<TaskRecord, unknown>)),
  returned: Schema.Boolean,
  masked: Schema.optional(Schema.Boolean),
  madeNoWrite: Schema.optional(Schema.Boolean),
  declined: Schema.optional(Schema.Literal("read", "write")),
  failure: Schema.UndefinedOr(Failure)
}

const NestedAttempt = Schema.Struct({
  ...attempt,
  findings: Schema.Array(Schema.Unknown),
  checkpoint: Anything,
  draft: Anything
})

const Recoveries = Schema.Array(
  Schema.Struct({
    recovery: Schema.Literal("Reroute", "Repair", "Split", "Continue", "Answer", "Stop"),
    at: Schema.Number,
    note: Schema.optional(Schema.String)
  })
)

const taskFields = {
  key: Schema.String,
  id: Schema.String,
  subagent: Schema.String,
  prompt: Schema.String,
  expects: MaybeText,
  grounding: Grounding,
  attempts: Schema.Array(NestedAttempt as Schema.Schema<AttemptRecord, unknown>), // As above.
  decisions: Recoveries,
  question: MaybeText,
  lacks: Schema.optional(Schema.Array(Schema.String))
}

/** `status` comes first, so that the wrong member fails at once. Otherwise each level of nesting doubles the work. */
const Child: unknown = Schema.Union(
  Schema.Struct({
    status: Schema.Literal("delivered", "answered"),
    ...taskFields,
    by: Schema.String,
    value: Anything
  }),
  Schema.Struct({
    status: Schema.Literal("incomplete", "gap"),
    ...taskFields,
    failure: Failure,
    findings: Schema.Array(Schema.Unknown),
    waived: Schema.optional(Schema.String)
  })
)

export const Attempt = Schema.Struct({
  ...attempt,
  findings: Schema.Array(StoredValue),
  checkpoint: Schema.UndefinedOr(StoredValue),
  draft: Schema.UndefinedOr(StoredValue),
  asked: Schema.optional(Schema.Struct({ step: Schema.String, text: Schema.String })),
  /** Its findings, checkpoint or draft were masked or simplified to be stored. */
  isAltered: Schema.optional(Schema.Boolean)
})

export type Attempt = typeof Attempt.Type

export const Decision = Schema.Struct({
  at: Schema.Number,
  value: Anything,
  /** In place of `value`: the input that a repair gave, or those that a split gave. */
  inputs: Schema.optional(Schema.Array(StoredValue)),
  isMasked: Schema.optional(Schema.Boolean)
})

export type Decision = typeof Decision.Type

/** One step of a run, and the epoch in which it was taken. */
export const Entry = Schema.Struct({
  key: Schema.String,
  id: Schema.String,
  epoch: Schema.Number,
  attempt: Schema.optional(Attempt),
  decision: Schema.optional(Decision),
  /** A write that the step's attempt began after its last snapshot. */
  write: Schema.optional(Call)
})

export type Entry = typeof Entry.Type

/** For a task that was started afresh: the last epoch whose steps are only history, and what was decided in them. */
export const Retried = Schema.Struct({ epoch: Schema.Number, decisions: Recoveries })

export type Retried = typeof Retried.Type
