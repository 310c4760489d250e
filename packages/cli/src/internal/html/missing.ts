/** The tasks without a result: what each was to provide, what stopped it, and what it had found. */
import { number, percent, plural } from "./format.js"
import type { Picked } from "./limits.js"
import { markup, type Part } from "./markup.js"
import { identity, notes } from "./notes.js"
import {
  byCause,
  type Call,
  CROWD,
  type Entry,
  isFound,
  isMissing,
  type Missing,
  type Outline,
  sizeOf,
  sourceOf,
  tellingCauses
} from "./outline.js"
import { card, complaint, datum, facts, folded, kind, list, name, omitted, purpose, said, where } from "./parts.js"

const progress = ({ done, total }: { readonly done: number; readonly total: number }): Part =>
  markup`<b>${number(done)} of ${number(total)}</b>
    <svg class="meter" aria-hidden="true"><rect class="track" width="100%" height="100%"/><rect class="incomplete" width="${percent(done / total)}" height="100%"/></svg>`

/** A nested task has an entry of its own, and the failure already names one call. */
const otherMisses = ({ misses, failure }: Missing): ReadonlyArray<Call> => {
  const named = failure.attempted && identity(failure.attempted)
  return misses.filter((call) => call.waived === undefined && call.kind !== "delegate" && identity(call) !== named)
}

const finding = (found: unknown): Part =>
  markup`<div class="finding">${typeof found === "string" ? said(found) : datum(found)}</div>`

const findings = (task: Missing): Part => {
  const lost = task.attempts.reduce((sum, attempt) => sum + (attempt.omittedFindings ?? 0), 0)
  const kept = task.status === "incomplete" && list(task.findings, "finding", finding)
  return lost > 0 ? [kept, markup`<p class="aside">The run did not keep ${plural(lost, "further finding")}.</p>`] : kept
}

const one = (entry: Entry<Missing>): Part => {
  const { task, children } = entry
  const { failure } = task
  const lacking = children.filter(isMissing).filter((child) => child.task.waived === undefined)
  const declined = task.decisions.filter(({ note }) => /^(Declined|The policy)/.test(note ?? ""))
  const body = facts([
    ["Was to provide", markup`<b>${purpose(task)}</b>`],
    failure.attempted ? ["Asked", where(failure.attempted)] : ["Given to", name(task.subagent)],
    ["Failure", complaint(failure)],
    [
      "Also missed",
      list(otherMisses(task), "call", (call) => [where(call), call.failure && [": ", complaint(call.failure)]])
    ],
    ["Progress", task.status === "incomplete" && task.progress && progress(task.progress)],
    ["Found so far", findings(task)],
    ...notes(entry, children.filter(isFound)),
    [
      "Draft",
      "draft" in task && "It returned a value that failed the audit. That is no result, and is only in the JSON report."
    ],
    ["Not recovered", list(declined, "decision", ({ recovery, note = "" }) => markup`${recovery} · ${said(note)}`)],
    ["Advice", said(failure.advice)],
    ["Alternatives", list(failure.alternatives ?? [], "alternative", said)]
  ])
  return [card(entry, body), lacking.length > 0 && markup`<div class="nested">${missing(byCause(lacking))}</div>`]
}

const cause = (group: Picked<Entry<Missing>>): Part => {
  const [first] = group.kept
  if (!first || group.kept.length < CROWD) return group.kept.map(one)
  return markup`<div class="crowd">
    <p><b>${plural(sizeOf(group), "task")}</b> failed alike, with ${kind(first.task.failure)} from ${name(sourceOf(first.task))}</p>
    ${folded(group.kept, { inView: 1, noun: "such task" }, one)}
    ${omitted(group.left.length, "such task")}
  </div>`
}

export const missing = ({ kept, left }: Outline["causes"]): Part => [
  folded(kept, { inView: 25, noun: "cause", weight: tellingCauses(kept) }, cause),
  omitted(
    left.reduce((sum, group) => sum + sizeOf(group), 0),
    "missing task"
  )
]
