/** Joins the reports of successive fan-outs. */
import { type Outcome, retrail } from "./outcome.js"
import { outcomesOf, Report } from "./report.js"
import { seal } from "./seal.js"

const worth: Record<Outcome["_tag"], number> = { Delivered: 2, Answered: 1, Incomplete: 0, Gap: 0 }

/** One task that ran twice. A later miss does not take away an earlier result. */
const rerun = (earlier: Outcome, later: Outcome): Outcome =>
  retrail(worth[earlier._tag] > worth[later._tag] ? earlier : later, {
    attempts: [...earlier.attempts, ...later.attempts],
    decisions: [...earlier.decisions, ...later.decisions]
  })

export const merge = (first: Report, second: Report): Report => {
  const [earlier, later] = [outcomesOf("Report.merge", first), outcomesOf("Report.merge", second)]
  if (Array.isArray(first.outcomes) && Array.isArray(second.outcomes)) {
    const renumbered = later.map((outcome, index) => {
      const key = String(earlier.length + index)
      return retrail(outcome, { key, id: `${outcome.subagent}#${key}` })
    })
    return new Report(seal, [...earlier, ...renumbered], true)
  }
  const byKey = new Map(earlier.map((outcome) => [outcome.key, outcome]))
  for (const outcome of later) {
    const before = byKey.get(outcome.key)
    byKey.set(outcome.key, before && before !== outcome ? rerun(before, outcome) : outcome)
  }
  return new Report(seal, [...byKey.values()], false)
}
