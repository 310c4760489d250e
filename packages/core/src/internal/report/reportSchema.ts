/** The JSON form of a report. It is a stored format: fields may be added, but never changed or taken away. */
import * as Schema from "effect/Schema"
import { Usage } from "../../Usage.js"

const optional = <A, I>(schema: Schema.Schema<A, I>): Schema.optional<Schema.Schema<A, I>> => Schema.optional(schema)

const Progress = Schema.Struct({ done: Schema.Number, total: Schema.Number })

export const FailureJson = Schema.Struct({
  category: Schema.Literal("transient", "permanent", "validation", "permission", "business", "budget", "crash"),
  reason: Schema.String,
  message: Schema.String,
  isRetryable: Schema.Boolean,
  advice: Schema.String,
  attempted: optional(Schema.Struct({ source: Schema.String, query: Schema.String })),
  alternatives: optional(Schema.Array(Schema.String)),
  retryAfterMs: optional(Schema.Number),
  landed: optional(Schema.Boolean)
})

export type FailureJson = typeof FailureJson.Type

export const CallJson = Schema.Struct({
  kind: Schema.Literal("observe", "perform", "consult", "delegate"),
  source: Schema.String,
  query: Schema.String,
  status: Schema.Literal("ok", "failed", "interrupted", "skipped"),
  failure: optional(FailureJson),
  empty: optional(Schema.Boolean),
  partial: optional(Schema.String),
  waived: optional(Schema.String)
})

export type CallJson = typeof CallJson.Type

export const AttemptJson = Schema.Struct({
  subagent: Schema.String,
  via: Schema.Literal("first", "retry", "reroute", "repair", "split", "continue", "answer"),
  /** Given when it differs from the task's. */
  prompt: optional(Schema.String),
  startedAt: Schema.Number,
  endedAt: Schema.Number,
  calls: Schema.Array(CallJson),
  omittedCalls: optional(Schema.Number),
  omittedFindings: optional(Schema.Number),
  progress: optional(Progress),
  usage: Usage,
  failure: optional(FailureJson)
})

export type AttemptJson = typeof AttemptJson.Type

const trail = {
  key: Schema.String,
  /** In a plan's report, the `each` task that this is an item of. The key is then `EACH[ITEM]`. */
  each: optional(Schema.String),
  id: Schema.String,
  subagent: Schema.String,
  prompt: Schema.String,
  expects: optional(Schema.String),
  grounding: Schema.Literal("evidence", "reasoning"),
  /** The keys of the missing tasks, beside it in the same list, that its input was to be made from. */
  lacks: optional(Schema.Array(Schema.String)),
  /** Given if its subagent could have written, and did not. */
  writes: optional(Schema.Literal("made no write")),
  attempts: Schema.Array(AttemptJson),
  decisions: Schema.Array(
    Schema.Struct({
      recovery: Schema.Literal("Reroute", "Repair", "Split", "Continue", "Answer", "Stop"),
      at: Schema.Number,
      note: optional(Schema.String)
    })
  ),
  /** The calls that failed and never succeeded. Of a task with a result, only the waived ones. */
  misses: Schema.Array(CallJson),
  usage: Usage
}

const result = {
  by: Schema.String,
  /** Set if the result held one of its subagent's own secrets, which was masked in it. */
  masked: optional(Schema.Boolean)
}
const delivered = {
  status: Schema.Literal("delivered"),
  ...result,
  value: Schema.Unknown,
  recovered: Schema.Boolean,
  /** Set if a call was not approved and no other succeeded. */
  withoutEvidence: optional(Schema.Boolean),
  /** The last 20 things that its model said on the way, beside its tool calls. */
  remarks: optional(Schema.Array(Schema.String))
}
const answered = { status: Schema.Literal("answered"), ...result, answer: Schema.Unknown }
const gap = { status: Schema.Literal("gap"), failure: FailureJson, waived: optional(Schema.String) }
const incomplete = {
  ...gap,
  status: Schema.Literal("incomplete"),
  findings: Schema.Array(Schema.Unknown),
  progress: optional(Progress),
  draft: optional(Schema.Unknown)
}

type Of<Fields extends Schema.Struct.Fields> = Schema.Struct.Type<Fields>

/** One task of a report. */
export type TaskJson = Of<typeof trail> & { readonly children?: ReadonlyArray<TaskJson> | undefined } & (
    Of<typeof delivered> | Of<typeof answered> | Of<typeof incomplete> | Of<typeof gap>
  )

export type MissingJson = Extract<TaskJson, { readonly status: "incomplete" | "gap" }>

const common = { ...trail, children: optional(Schema.Array(Schema.suspend((): Schema.Schema<TaskJson> => TaskJson))) }

export const TaskJson: Schema.Schema<TaskJson> = Schema.Union(
  Schema.Struct({ ...common, ...delivered }),
  Schema.Struct({ ...common, ...answered }),
  Schema.Struct({ ...common, ...incomplete }),
  Schema.Struct({ ...common, ...gap })
).pipe(Schema.annotations({ identifier: "Task" }))

/** A report as plain data. It does not decode back into a `Report`. */
export const Json = Schema.Struct({
  version: Schema.Literal(1),
  complete: Schema.Boolean,
  tasks: Schema.Array(TaskJson),
  escalations: Schema.Array(
    Schema.Struct({
      kind: Schema.Literal("permission", "write"),
      source: Schema.String,
      query: Schema.String,
      failure: FailureJson,
      confirmed: optional(Schema.Boolean),
      tasks: Schema.Array(Schema.String)
    })
  ),
  questions: Schema.Array(Schema.Struct({ key: Schema.String, text: Schema.String })),
  usage: Usage
})

export type Json = typeof Json.Type
