/** Gives a task that was started afresh its history back. */
import type { Trail } from "../../Attempt.js"
import { audit } from "../attempt/audit.js"
import { checkOutcome, type Outcome, withTrail } from "../report/outcome.js"
import { outcomesOf, Report } from "../report/report.js"
import { seal } from "../definition/seal.js"

/** What tasks did before they were started afresh, by key. */
export type Earlier = ReadonlyMap<string, Pick<Trail, "attempts" | "decisions">>

/**
 * Gives the same outcome with its earlier attempts and decisions at the start of its trail. It is for the journal of a
 * stream, which has no report.
 *
 * @example
 * ```ts
 * import { type Outcome, UnsafeJournal } from "@understudy/core"
 * import { Stream } from "effect"
 *
 * declare const outcomes: Stream.Stream<Outcome.Outcome>
 * declare const earlier: UnsafeJournal.Earlier
 *
 * const withHistory = Stream.map(outcomes, (outcome) => UnsafeJournal.outcomeWithEarlier(outcome, earlier))
 * ```
 *
 * @experimental
 */
export const outcomeWithEarlier = (outcome: Outcome, earlier: Earlier): Outcome => {
  const before = earlier.get(outcome.key)
  if (!before) return outcome
  return withTrail(checkOutcome("UnsafeJournal.outcomeWithEarlier", outcome), {
    attempts: [...before.attempts.map((attempt) => audit(attempt, outcome.grounding)), ...outcome.attempts],
    decisions: [...before.decisions, ...outcome.decisions]
  })
}

/**
 * Gives the same report with each task's earlier attempts and decisions at the start of its trail.
 *
 * @example
 * ```ts
 * import { type Report, UnsafeJournal } from "@understudy/core"
 *
 * declare const report: Report.Report
 * declare const earlier: UnsafeJournal.Earlier
 *
 * const withHistory = UnsafeJournal.withEarlier(report, earlier)
 * ```
 *
 * @experimental
 */
export const withEarlier = (report: Report, earlier: Earlier): Report => {
  if (earlier.size === 0) return report
  const outcomes = outcomesOf("UnsafeJournal.withEarlier", report).map((one) => outcomeWithEarlier(one, earlier))
  return new Report(seal, outcomes, Array.isArray(report.outcomes))
}
