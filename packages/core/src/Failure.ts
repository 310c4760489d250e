/** The seven ways in which a subagent fails. The class decides what is retried and how a task may recover. */
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { stackless } from "./internal/text/stackless.js"
import { Usage } from "./Usage.js"

/** Any string is a reason; the known ones autocomplete. */
type Open<Known extends string> = Known | (string & {})

const reason = <Known extends string>(): Schema.Schema<Open<Known>> => Schema.String

const fields = {
  message: Schema.String,
  /** Other approaches that a coordinator could try. */
  alternatives: Schema.optional(Schema.Array(Schema.String)),
  /** Replaced by a copy without credentials when the failure leaves an attempt. */
  cause: Schema.optional(Schema.Defect),
  /** The wait that the source asked for. No retry comes sooner. */
  retryAfter: Schema.optional(Schema.DurationFromMillis),
  /** Whether a write may have taken effect. Set it when you know better than the reason suggests. */
  landed: Schema.optional(Schema.Boolean),
  /** The status of the response that `Classify` read. Unless it is a 4xx, a write that ended so may have landed. */
  httpStatus: Schema.optional(Schema.Number),
  /** An inner layer has spent its retries on this failure, so no outer layer retries it. */
  exhausted: Schema.optional(Schema.Boolean),

  // The runtime attaches the rest when the failure leaves an attempt.
  attempted: Schema.optional(Schema.Struct({ source: Schema.String, query: Schema.String })),
  findings: Schema.optional(Schema.Array(Schema.Unknown)),
  progress: Schema.optional(Schema.Struct({ done: Schema.Number, total: Schema.Number })),
  usage: Schema.optional(Usage)
}

/** The same call may work later. It is retried; a timeout only once. */
export class TransientError extends Schema.TaggedError<TransientError>("@understudy/TransientError")("TransientError", {
  reason: reason<"rate_limited" | "overloaded" | "unavailable" | "network" | "timeout" | "circuit_open">(),
  ...fields
}) {
  get category(): "transient" {
    return "transient"
  }
  get isRetryable(): true {
    return true
  }
}

/** The same call will keep failing until something else changes. */
export class PermanentError extends Schema.TaggedError<PermanentError>("@understudy/PermanentError")("PermanentError", {
  reason: reason<"not_found" | "unsupported" | "precondition" | "dependency">(),
  ...fields
}) {
  get category(): "permanent" {
    return "permanent"
  }
  get isRetryable(): false {
    return false
  }
}

/** The input or the result is not acceptable. */
export class ValidationError extends Schema.TaggedError<ValidationError>("@understudy/ValidationError")(
  "ValidationError",
  {
    reason: reason<"invalid_input" | "invalid_output" | "no_result" | "ungrounded" | "incomplete">(),
    ...fields
  }
) {
  get category(): "validation" {
    return "validation"
  }
  get isRetryable(): false {
    return false
  }
}

/** Only a person can restore access, so it is always escalated. */
export class PermissionError extends Schema.TaggedError<PermissionError>("@understudy/PermissionError")(
  "PermissionError",
  {
    reason: reason<"unauthenticated" | "forbidden" | "quota_exhausted">(),
    ...fields
  }
) {
  get category(): "permission" {
    return "permission"
  }
  get isRetryable(): false {
    return false
  }
}

/** A rule forbids the request. A refusal is never taken to another subagent. */
export class BusinessError extends Schema.TaggedError<BusinessError>("@understudy/BusinessError")("BusinessError", {
  reason: reason<"rule" | "refused">(),
  ...fields
}) {
  get category(): "business" {
    return "business"
  }
  get isRetryable(): false {
    return false
  }
}

/** The work outgrew a limit. The same prompt is never sent to another subagent. */
export class BudgetError extends Schema.TaggedError<BudgetError>("@understudy/BudgetError")("BudgetError", {
  reason: reason<
    "tokens" | "context_overflow" | "output_truncated" | "turns" | "cost" | "loop" | "deadline" | "depth"
  >(),
  ...fields
}) {
  get category(): "budget" {
    return "budget"
  }
  get isRetryable(): false {
    return false
  }
}

/** The subagent itself broke. It is retried once. */
export class CrashError extends Schema.TaggedError<CrashError>("@understudy/CrashError")("CrashError", {
  reason: reason<"defect" | "exit" | "interrupted">(),
  ...fields
}) {
  get category(): "crash" {
    return "crash"
  }
  get isRetryable(): true {
    return true
  }
}

/**
 * Any of the seven. One with a field of the wrong type, such as `retryAfter: "5"`, becomes a crash that names the field
 * when it leaves a subagent.
 */
export const Failure = Schema.Union(
  TransientError,
  PermanentError,
  ValidationError,
  PermissionError,
  BusinessError,
  BudgetError,
  CrashError
)

export type Failure = typeof Failure.Type

export type Category = Failure["category"]

/** What a failure is made from. */
export type Fields = { readonly reason: string } & Schema.Struct.Type<typeof fields>

const classes = {
  transient: [TransientError, "TransientError"],
  permanent: [PermanentError, "PermanentError"],
  validation: [ValidationError, "ValidationError"],
  permission: [PermissionError, "PermissionError"],
  business: [BusinessError, "BusinessError"],
  budget: [BudgetError, "BudgetError"],
  crash: [CrashError, "CrashError"]
} as const satisfies Record<Category, unknown>

const build = <F extends Failure>(prototype: F, tag: Failure["_tag"], fields: Fields): F => {
  const failure = stackless(prototype, `${tag}: ${fields.message}`)
  // Plain assignments are several times faster than `Reflect.set`, and every failed call comes through here.
  const [to, from]: readonly [Record<string, unknown>, Record<string, unknown>] = [failure as never, fields]
  for (const name of Object.keys(from)) if (from[name] !== undefined) to[name] = from[name]
  to._tag = tag
  return failure
}

/**
 * Makes a failure whose category is data, as in a table of rules. It has no stack trace.
 *
 * @example
 * ```ts
 * import { Failure } from "@understudy/core"
 *
 * const categories: Record<string, Failure.Category> = { busy: "transient", banned: "permission" }
 *
 * const fromCode = (code: string, message: string) =>
 *   Failure.make(categories[code] ?? "crash", { reason: code, message })
 * ```
 */
export const make = (category: Category, fields: Fields): Failure => {
  const [{ prototype }, tag] = classes[category]
  return build<Failure>(prototype, tag, fields)
}

/**
 * Copies a failure with some fields changed, or removed by `undefined`. The copy has no stack trace.
 *
 * @example
 * ```ts
 * import { Classify, Failure } from "@understudy/core"
 *
 * // This client has made its own retries, so none should follow.
 * const classify = (error: unknown) => Failure.copy(Classify.error(error), { exhausted: true })
 * ```
 */
export const copy = <F extends Failure>(failure: F, changes: Partial<Fields>): F =>
  build(Object.getPrototypeOf(failure) as F, failure._tag, {
    ...failure,
    message: failure.message,
    cause: failure.cause,
    ...changes
  })

/**
 * Tells whether a value is one of the seven failures.
 *
 * @example
 * ```ts
 * import { Failure } from "@understudy/core"
 *
 * const describe = (error: unknown) =>
 *   Failure.isFailure(error) ? `${error.category}/${error.reason}` : String(error)
 * ```
 */
export const isFailure = (value: unknown): value is Failure =>
  Predicate.isError(value) && Failure.members.some((member) => value instanceof member)
