/** Turns a report into JSON data. */
import * as Arr from "effect/Array"
import * as Duration from "effect/Duration"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import type { Attempt, Call, Missing, TaskRecord } from "../../Attempt.js"
import type { Failure } from "../../Failure.js"
import { advise } from "./advice.js"
import { identify } from "../ledger/identity.js"
import { toRecord } from "./outcome.js"
import { outcomesOf, type Report } from "./report.js"
import type { AttemptJson, CallJson, FailureJson, Json, MissingJson, TaskJson } from "./reportSchema.js"
import { toJson, toSafeJson, toSafeText } from "../text/text.js"
import { childrenOf, draftOf, isMissing, madeNoWrite, usageOf, withoutEvidence } from "./work.js"

/** JSON has no `undefined`, so such fields are left out. */
const compact = <A extends object>(fields: A): A =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as A // Only optional ones go.

const failureJson = (failure: Failure): FailureJson =>
  compact({
    category: failure.category,
    reason: failure.reason,
    message: failure.message,
    isRetryable: failure.isRetryable && !failure.landed,
    advice: advise(failure),
    attempted: failure.attempted,
    alternatives: failure.alternatives,
    retryAfterMs: failure.retryAfter && Math.min(Duration.toMillis(failure.retryAfter), Number.MAX_SAFE_INTEGER),
    landed: failure.landed || undefined
  })

const callJson = ({ failure, ...call }: Call): CallJson => (failure ? { ...call, failure: failureJson(failure) } : call)

const attemptJson = (attempt: Attempt, prompt: string): AttemptJson =>
  compact({
    subagent: attempt.subagent,
    via: attempt.via,
    prompt: attempt.prompt === prompt ? undefined : attempt.prompt,
    startedAt: attempt.startedAt,
    endedAt: attempt.endedAt,
    calls: attempt.calls.map(callJson),
    omittedCalls: attempt.omitted?.calls.reduce((sum, [, count]) => sum + count, 0) || undefined,
    omittedFindings: attempt.omitted?.findings || undefined,
    progress: attempt.progress,
    usage: attempt.usage,
    failure: attempt.failure && failureJson(attempt.failure)
  })

/** A miss of one attempt is none of the task's if a later attempt made the same call with success. */
const missesOf = (task: TaskRecord): ReadonlyArray<Call> => {
  if (!isMissing(task)) return task.attempts.flatMap(({ failure, misses }) => (failure ? [] : misses))
  const misses = new Map<string, Call>()
  for (const attempt of task.attempts.filter(({ via }) => via !== "answer")) {
    for (const { source, query, status } of attempt.calls) if (status === "ok") misses.delete(identify(source, query))
    for (const call of attempt.misses) misses.set(identify(call.source, call.query), call)
  }
  return [...misses.values()]
}

const trailJson = (task: TaskRecord): Omit<MissingJson, "status" | "failure" | "waived"> => {
  const children = childrenOf(task.attempts)
  return {
    key: task.key,
    id: task.id,
    subagent: task.subagent,
    prompt: task.prompt,
    expects: task.expects,
    grounding: task.grounding,
    lacks: task.lacks,
    writes: madeNoWrite(task.attempts) ? "made no write" : undefined,
    attempts: task.attempts.map((attempt) => attemptJson(attempt, task.prompt)),
    decisions: task.decisions.map(compact),
    misses: missesOf(task).map(callJson),
    usage: usageOf(task.attempts),
    children: children.length === 0 ? undefined : children.map(taskJson)
  }
}

const missingJson = (task: Missing): MissingJson => {
  const { key, status, waived } = task
  const failure = failureJson(task.failure)
  if (status === "gap") return compact({ ...{ key, status, failure, waived }, ...trailJson(task) })
  const findings = task.findings.map((finding) => toSafeJson(finding))
  const drafted = draftOf(task.attempts)
  const work = { findings, progress: task.failure.progress, draft: drafted && toSafeJson(drafted.draft) }
  return compact({ ...{ key, status, failure, waived }, ...work, ...trailJson(task) })
}

/** A result is the value of the last attempt, or the joined values of a split's parts. */
const isMasked = ({ attempts }: TaskRecord): boolean => {
  const sinceOther = attempts.slice(attempts.findLastIndex(({ via }) => via !== "split" && via !== "retry") + 1)
  const sources = sinceOther.some(({ via }) => via === "split") ? sinceOther : attempts.slice(-1)
  return sources.some(({ masked, failure }) => masked === true && !failure)
}

const MAX_REMARKS = 20

/** A finding can be any value, even one whose fields throw when they are read. */
const remarkIn = Option.liftThrowable((finding: unknown) => Predicate.isRecord(finding) && finding.remark)

/** A model may give its real answer beside a tool call, and then end with a word or two. */
const remarksOf = ({ attempts }: TaskRecord): ReadonlyArray<string> | undefined => {
  const remarks = attempts.flatMap(({ findings }) => Arr.filterMap(findings, remarkIn).filter(Predicate.isString))
  return remarks.length === 0 ? undefined : remarks.slice(-MAX_REMARKS).map((remark) => toSafeText(remark))
}

/** A result is given whole and as it was delivered: masking or cutting it here would change it. */
const taskJson = (task: TaskRecord): TaskJson => {
  if (isMissing(task)) return missingJson(task)
  const { key, status, by } = task
  const result =
    status === "answered"
      ? { key, status, by, answer: toJson(task.value) }
      : {
          key,
          status,
          by,
          value: toJson(task.value),
          recovered: task.attempts.some(({ failure }) => failure),
          withoutEvidence: withoutEvidence(task.attempts) || undefined,
          remarks: remarksOf(task)
        }
  return compact({ ...result, masked: isMasked(task) || undefined, ...trailJson(task) })
}

export const reportJson = (report: Report): Json => {
  const tasks = outcomesOf("Report.toJson", report).map((outcome) => taskJson(toRecord(outcome)))
  const escalations = report.escalations.map((escalation) => ({
    ...escalation,
    failure: failureJson(escalation.failure)
  }))
  return { version: 1, complete: report.complete, tasks, escalations, questions: report.questions, usage: report.usage }
}
