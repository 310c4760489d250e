/** Names the way in which a run of Claude Code ended. */
import * as Failure from "@understudy/core/Failure"
import type { Secret } from "@understudy/core/Redact"
import * as Duration from "effect/Duration"
import * as Either from "effect/Either"
import type { Kind } from "../command/endings.js"
import type { Answer } from "./claudeAnswer.js"
import type { Result } from "./claudeEvents.js"
import { failureOfKind, recognise } from "./errors.js"

/** What the CLI has reported about provider errors since the last good turn. */
export interface ProviderError {
  readonly code?: string | null | undefined
  readonly status?: number | null | undefined
  /** When a limit lifts, in milliseconds on the `Clock`. */
  readonly until?: number | undefined
  /** The CLI has retried by itself. */
  readonly wasRetried?: boolean | undefined
}

/** By a result's `subtype`, `terminal_reason` or `stop_reason`. */
const stops = new Map<unknown, readonly [Kind, what: string]>([
  ["error_max_turns", [["budget", "turns"], "reached its turn limit"]],
  ["max_turns", [["budget", "turns"], "reached its turn limit"]],
  ["error_max_budget_usd", [["budget", "cost"], "reached its cost limit"]],
  ["budget_exhausted", [["budget", "cost"], "reached its cost limit"]],
  ["error_max_structured_output_retries", [["validation", "invalid_output"], "gave no valid structured output"]],
  ["prompt_too_long", [["budget", "context_overflow"], "ran out of context"]],
  ["blocking_limit", [["budget", "context_overflow"], "ran out of context"]],
  ["model_context_window_exceeded", [["budget", "context_overflow"], "ran out of context"]],
  ["max_tokens", [["budget", "output_truncated"], "was cut off at its output limit"]],
  ["refusal", [["business", "refused"], "refused the request"]],
  ["hook_stopped", [["business", "rule"], "was stopped by a hook"]],
  ["stop_hook_prevented", [["business", "rule"], "was stopped by a hook"]],
  ["tool_deferred", [["permanent", "precondition"], "stopped at a tool call that a hook deferred"]],
  ["aborted_streaming", [["crash", "interrupted"], "was interrupted"]],
  ["aborted_tools", [["crash", "interrupted"], "was interrupted"]]
])

/** `invalid_request` and `unknown` are left to the text, which says more. */
const codes = new Map<unknown, Kind>([
  ["authentication_failed", ["permission", "unauthenticated"]],
  ["cloud_credential_error", ["permission", "unauthenticated"]],
  ["oauth_org_not_allowed", ["permission", "forbidden"]],
  ["account_on_hold", ["permission", "forbidden"]],
  ["verification_required", ["permission", "forbidden"]],
  ["billing_error", ["permission", "quota_exhausted"]],
  ["rate_limit", ["transient", "rate_limited"]],
  ["overloaded", ["transient", "overloaded"]],
  ["server_error", ["transient", "unavailable"]],
  ["model_not_found", ["permanent", "not_found"]],
  ["max_output_tokens", ["budget", "output_truncated"]]
])

/** Its codes for these say less: `authentication_failed` and `server_error`. */
const statuses = new Map<unknown, Kind>([
  [403, ["permission", "forbidden"]],
  [529, ["transient", "overloaded"]]
])

/** Classifies an error's text together with the provider errors that came before it. */
export const explain = (
  text: string,
  providerError: ProviderError,
  now: number,
  secrets: ReadonlyArray<Secret>
): Failure.Failure => {
  const { code, status, until, wasRetried } = providerError
  const kind = statuses.get(status) ?? codes.get(code)
  const read = recognise(text, secrets, status)
  const unknown: Kind = code === "invalid_request" ? ["validation", "invalid_input"] : ["crash", "exit"]
  const failure = kind ? failureOfKind(kind, text) : (read ?? failureOfKind(unknown, text))
  const stated = until === undefined ? read?.retryAfter : Duration.millis(Math.max(0, until - now))
  // It retries a 429 or a 5xx unless the wait is long, and then does not say how long.
  const hidesWait = (status === 429 || (status ?? 0) >= 500) && stated === undefined
  const exhausted = wasRetried || hidesWait || undefined
  return failure.isRetryable ? Failure.copy(failure, { retryAfter: stated, exhausted }) : failure
}

export const resultOf = (
  event: Result,
  answer: Answer,
  providerError: ProviderError,
  now: number,
  secrets: ReadonlyArray<Secret>
): Either.Either<string, Failure.Failure> => {
  const { subtype, terminal_reason, structured_output } = event
  const text = event.result ?? event.errors?.join("; ") ?? ""
  // With such a denial the text is the real answer, and the denial is in the ledger.
  const isError = event.is_error && !event.permission_denials?.some((denial) => denial.auto_mode_unchecked)
  const stop = stops.get(subtype) ?? stops.get(terminal_reason) ?? stops.get(event.stop_reason)
  if (stop) {
    const detail = text && (isError || subtype !== "success") ? `: ${text}` : ""
    return Either.left(failureOfKind(stop[0], `Claude Code ${stop[1]}${detail}`))
  }
  if (subtype === "success" && !isError && (terminal_reason ?? "completed") === "completed") {
    const whole = structured_output == null ? answer.whole(text) : JSON.stringify(structured_output)
    return Either.fromNullable(whole, () =>
      failureOfKind(["budget", "output_truncated"], "Claude Code was cut off at its output limit, and did not go on")
    )
  }
  const status = event.api_error_status ?? providerError.status
  const message = text || `Claude Code ended with ${terminal_reason ?? subtype}`
  return Either.left(explain(message, { ...providerError, status }, now, secrets))
}
