/** Two failure payloads that other coordinators already read. */
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { Attempt, Call } from "./Attempt.js"
import type { Category, Failure } from "./Failure.js"
import { advise } from "./internal/report/advice.js"
import { sanitize } from "./internal/text/failures.js"
import { checkOutcome, type Gap, type Incomplete } from "./internal/report/outcome.js"
import { toSafeJson } from "./internal/text/text.js"

/** A failed tool call. The optional fields are ours, so payloads from elsewhere decode too. */
export const ToolError = Schema.Struct({
  isError: Schema.Literal(true),
  /** The category among these four whose recovery fits. */
  errorCategory: Schema.Literal("transient", "validation", "permission", "business"),
  isRetryable: Schema.Boolean,
  /** The failure's reason. */
  failureType: Schema.String,
  attemptedQuery: Schema.String,
  partialResults: Schema.Array(Schema.Unknown),
  alternativeApproaches: Schema.Array(Schema.String),
  description: Schema.String,
  /** The failure's exact category. */
  category: Schema.optional(Schema.String),
  source: Schema.optional(Schema.String)
})

export type ToolError = typeof ToolError.Type

/** Readers retry `transient`, change the request for `validation`, escalate `permission` and explain `business`. */
const readersCategory: Record<Category, ToolError["errorCategory"]> = {
  transient: "transient",
  crash: "transient",
  validation: "validation",
  permanent: "validation",
  budget: "validation",
  permission: "permission",
  business: "business"
}

/**
 * Gives the tool error for a failure. A write that may have landed is `business`, so that no reader repeats it.
 *
 * @example
 * ```ts
 * import { type Failure, Wire } from "@understudy/core"
 *
 * declare const failure: Failure.Failure
 *
 * const toolResult = JSON.stringify(Wire.toolError(failure))
 * ```
 */
export const toolError = (failure: Failure): ToolError => {
  const { attempted, alternatives = [], message } = sanitize(failure, [])
  return {
    isError: true,
    errorCategory: failure.landed ? "business" : readersCategory[failure.category],
    isRetryable: failure.isRetryable && !failure.landed,
    failureType: failure.reason,
    attemptedQuery: attempted?.query ?? "",
    partialResults: (failure.findings ?? []).map((finding) => toSafeJson(finding)),
    alternativeApproaches: [...alternatives, advise(failure)],
    description: message,
    category: failure.category,
    ...(attempted && { source: attempted.source })
  }
}

/** A failed subagent task. */
export const TaskFailure = Schema.Struct({
  status: Schema.Literal("failed"),
  reason: Schema.Literal("token_budget_exceeded", "crash", "max_turns_reached", "tool_error"),
  tokens_consumed: Schema.Number,
  turns_completed: Schema.Number,
  partial_results: Schema.Array(Schema.Unknown),
  /** As in `"Read x8"`. */
  tools_called: Schema.Array(Schema.String),
  last_tool_call: Schema.NullOr(
    Schema.Struct({ tool: Schema.String, arguments: Schema.optional(Schema.Unknown), status: Schema.String })
  ),
  suggestion: Schema.String,
  /** Ours: the keys of the missing tasks that its input was to be made from. */
  lacks: Schema.optional(Schema.Array(Schema.String))
})

export type TaskFailure = typeof TaskFailure.Type

const readersReason = ({ category, reason }: Failure): TaskFailure["reason"] => {
  if (category !== "budget") return category === "crash" ? "crash" : "tool_error"
  return reason === "turns" || reason === "loop" ? "max_turns_reached" : "token_budget_exceeded"
}

const isTool = ({ kind, status }: Call): boolean => kind !== "consult" && status !== "skipped"

const tally = (attempts: ReadonlyArray<Attempt>): ReadonlyArray<string> => {
  const counts = new Map<string, number>()
  for (const { calls, omitted } of attempts) {
    const consulted = new Set(calls.filter(({ kind }) => kind === "consult").map(({ source }) => source))
    const kept = calls.filter(isTool).map(({ source }) => [source, 1] as const)
    for (const [source, count] of [...kept, ...(omitted?.calls.filter(([source]) => !consulted.has(source)) ?? [])]) {
      counts.set(source, (counts.get(source) ?? 0) + count)
    }
  }
  return Array.from(counts, ([source, count]) => `${source} x${count}`)
}

/** Arguments are recorded as JSON text, and a plain query as itself. */
const argumentsOf = (query: string): unknown =>
  Schema.decodeOption(Schema.parseJson())(query).pipe(
    Option.filter(Predicate.isRecord),
    Option.getOrElse(() => query)
  )

/**
 * Gives the task failure for an outcome that is missing.
 *
 * @example
 * ```ts
 * import { type Outcome, Wire } from "@understudy/core"
 *
 * const payload = (outcome: Outcome.Outcome) =>
 *   outcome._tag === "Gap" || outcome._tag === "Incomplete" ? Wire.taskFailure(outcome) : undefined
 * ```
 */
export const taskFailure = (outcome: Incomplete | Gap): TaskFailure => {
  checkOutcome("Wire.taskFailure", outcome)
  const { failure, attempts, lacks } = outcome
  const last = attempts.flatMap(({ calls }) => calls).findLast(isTool)
  return {
    status: "failed",
    reason: readersReason(failure),
    tokens_consumed: failure.usage?.tokens ?? 0,
    turns_completed: failure.usage?.turns ?? 0,
    partial_results: (failure.findings ?? []).map((finding) => toSafeJson(finding)),
    tools_called: tally(attempts),
    last_tool_call: last ? { tool: last.source, arguments: argumentsOf(last.query), status: last.status } : null,
    suggestion: advise(failure),
    ...(lacks.length > 0 && { lacks })
  }
}
