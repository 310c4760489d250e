/** What a task's attempts add up to. */
import * as Arr from "effect/Array"
import * as Either from "effect/Either"
import type { Attempt, Call, Missing, Progress, TaskRecord } from "../../Attempt.js"
import * as Failure from "../../Failure.js"
import * as Usage from "../../Usage.js"
import { identityOf } from "../ledger/identity.js"

export const none: ReadonlyArray<never> = Object.freeze([])

/** A nested task's work, as a finding of its parent. A coordinator's own answer is not one. */
const childFindings = (child: TaskRecord): ReadonlyArray<unknown> => {
  if (child.status === "delivered") return [{ task: child.key, value: child.value }]
  return "findings" in child && child.findings.length > 0 ? [{ task: child.key, findings: child.findings }] : none
}

/** A list that cannot be read is one finding. */
const itemsOf = (draft: unknown): ReadonlyArray<unknown> | undefined =>
  Either.getOrElse(
    Either.try(() => (Array.isArray(draft) ? draft.slice() : undefined)),
    () => [draft]
  )

/** In a task that is missing, an attempt without a failure is a delivered part of a split. */
const found = (attempt: Attempt): ReadonlyArray<unknown> =>
  (attempt.failure ? undefined : itemsOf(attempt.draft)) ?? [
    ...attempt.findings,
    ...attempt.children.flatMap(childFindings)
  ]

/** Everything found, less what a later attempt found again. An `answer` has not looked, so it finds nothing. */
const findingsOf = (attempts: ReadonlyArray<Attempt>): ReadonlyArray<unknown> => {
  const lists = attempts
    .map((attempt) => (attempt.via === "answer" ? none : found(attempt)))
    .filter((list) => list.length > 0)
  if (lists.length <= 1) return Object.freeze(lists[0] ?? none)
  const seen = new Set<string>()
  return Object.freeze(
    lists.flatMap((list) => {
      const identities = list.map((finding) => identityOf(finding))
      const fresh = list.filter((_, index) => !seen.has(identities[index] ?? ""))
      for (const identity of identities) seen.add(identity)
      return fresh
    })
  )
}

/** The furthest that any attempt at the whole task came. */
const progressOf = (attempts: ReadonlyArray<Attempt>): Progress | undefined => {
  const split = attempts.findIndex(({ via }) => via === "split")
  return (split < 0 ? attempts : attempts.slice(0, split)).reduce<Progress | undefined>(
    (best, { progress }) => (progress && progress.done >= (best?.done ?? 0) ? progress : best),
    undefined
  )
}

export const usageOf = (attempts: ReadonlyArray<Attempt>): Usage.Usage =>
  attempts.reduce((total, attempt) => Usage.sum(total, attempt.usage), Usage.zero)

/** The latest attempt whose value failed the audit. */
export const draftOf = (attempts: ReadonlyArray<Attempt>): Attempt | undefined =>
  attempts.findLast((attempt) => attempt.returned && attempt.failure && attempt.via !== "answer")

export const hasLanded = (attempt: Attempt): boolean => attempt.writes.length > 0 || attempt.failure?.landed === true

/** Whether it was cut off at a question, with no write whose outcome is unknown. */
export const waitsForAnswer = ({ asked, writes }: Attempt): boolean =>
  asked !== undefined && writes.every(({ status }) => status === "ok")

/** The waiver of a call that a person was asked about. */
export const NOT_APPROVED = "It was not approved, so it was not made"

/** Whether a result was made after a person's no. */
export const wasDeclined = (attempts: ReadonlyArray<Attempt>): boolean =>
  attempts.some(({ failure, declined }) => !failure && declined)

/** Whether a result, or a part of a split, has a person's no behind it and no successful call. */
export const withoutEvidence = (attempts: ReadonlyArray<Attempt>): boolean =>
  attempts.some(({ failure, declined, evidence }) => !failure && declined && evidence === 0)

/** An idempotent write is not among an attempt's `writes`, and one that broke off may have landed. */
const mayBeWrite = ({ kind, status, failure }: Call): boolean =>
  kind === "perform" && status !== "skipped" && (status !== "failed" || failure?.isRetryable === true)

const mayHaveWritten = (attempt: Attempt): boolean =>
  hasLanded(attempt) ||
  attempt.calls.some(mayBeWrite) ||
  attempt.children.some(({ attempts }) => attempts.some(mayHaveWritten))

/** Whether a subagent of the task says that it could have written and did not, and no ledger shows otherwise. */
export const madeNoWrite = (attempts: ReadonlyArray<Attempt>): boolean =>
  attempts.findLast(({ via }) => via !== "answer")?.madeNoWrite === true && !attempts.some(mayHaveWritten)

/** The calls that gave only a part. One that was made again counts as it last ended. */
export const partsIn = <C extends Pick<Call, "source" | "query" | "status" | "partial">>(
  calls: ReadonlyArray<C>
): ReadonlyArray<C> => {
  if (!calls.some(({ partial }) => partial)) return none
  const succeeded = calls.filter(({ status }) => status === "ok")
  const latest = new Map(succeeded.map((call) => [`${call.source}\0${call.query}`, call]))
  return [...latest.values()].filter(({ partial }) => partial)
}

/** The same for a task, with those of its nested tasks. */
export const partsOf = (attempts: ReadonlyArray<Attempt>): ReadonlyArray<Call> => [
  ...partsIn(attempts.flatMap(({ calls }) => calls)),
  ...childrenOf(attempts).flatMap((child) => partsOf(child.attempts))
]

/** A copy of a failure that carries the work done before it. */
export const withWork = (failure: Failure.Failure, attempts: ReadonlyArray<Attempt>): Failure.Failure =>
  Failure.copy(failure, {
    findings: findingsOf(attempts),
    progress: progressOf(attempts),
    usage: usageOf(attempts),
    landed: attempts.some(hasLanded) || undefined
  })

export const isMissing = (task: TaskRecord): task is Missing => task.status === "incomplete" || task.status === "gap"

/** The waiver of a nested task that its parent ran again, with success. */
export const SUCCEEDED_LATER = "The same task succeeded later"

/** A task's nested tasks. One that was run several times is given as the last run left it. */
export const childrenOf = (attempts: ReadonlyArray<Attempt>): ReadonlyArray<TaskRecord> => {
  if (attempts.every(({ children }) => children.length === 0)) return none
  const latest = new Map<string, ReadonlyArray<TaskRecord>>()
  for (const { children } of attempts) {
    const alike = Arr.groupBy(children, ({ key, prompt }) => `${key}\0${prompt}`)
    for (const [name, runs] of Object.entries(alike)) {
      const last = Arr.lastNonEmpty(runs)
      // Different inputs can read alike, so a result hides only a miss that the ledger says it made good.
      const unresolved = isMissing(last)
        ? undefined
        : runs.findLast((run) => isMissing(run) && run.waived !== SUCCEEDED_LATER)
      latest.set(name, unresolved ? [unresolved, last] : [last])
    }
  }
  return [...latest.values()].flat()
}
