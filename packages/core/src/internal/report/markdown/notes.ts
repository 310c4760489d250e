/** What qualifies a task, whether or not it has a result. */
import { capped, span } from "../../text/quote.js"
import type { TaskJson } from "../reportSchema.js"
import { NOT_APPROVED, partsIn } from "../work.js"
import { isMissing, keys, kind, type Lines, MAX_ITEMS, plural, where } from "./lines.js"

export const partialCalls = ({ attempts }: TaskJson, within = ""): Lines =>
  partsIn(attempts.flatMap(({ calls }) => calls)).map(
    (call) => `- Only a part came from ${where(call)}${within}: ${span(call.partial)}`
  )

export const notApproved = ({ misses }: TaskJson, lead: string): Lines =>
  capped(
    misses.filter(({ waived }) => waived === NOT_APPROVED),
    MAX_ITEMS,
    (call) => `- ${lead} not approved, and so not made: ${where(call)}`
  )

/** What was looked for in vain, and what was let pass. */
export const notes = (task: TaskJson): Lines => {
  const empty = new Set(task.attempts.flatMap(({ calls }) => calls.filter((call) => call.empty).map(where)))
  const waived = task.misses.filter(({ waived }) => waived !== undefined && waived !== NOT_APPROVED)
  const omitted = task.attempts.reduce((sum, attempt) => sum + (attempt.omittedFindings ?? 0), 0)
  return [
    ...(task.writes ? ["- It could write, and made no write"] : []),
    ...notApproved(task, "A call was"),
    ...capped([...empty], MAX_ITEMS, (search) => `- Searched ${search} and found nothing`),
    ...capped(partialCalls(task), MAX_ITEMS, (line) => line),
    ...capped(waived, MAX_ITEMS, (call) => `- Waived a miss on ${where(call)}: ${span(call.waived)}`),
    ...(omitted > 0 && isMissing(task)
      ? [`- ${plural(omitted, "further finding")} were over the limit, and not kept`]
      : [])
  ]
}

/** The tasks that a nested task lacks have the same parent, whose path is the `prefix`. */
export const lacks = (lead: string, { lacks = [] }: TaskJson, prefix = ""): Lines =>
  lacks.length === 0 ? [] : [`- ${lead} ${keys(lacks.map((key) => prefix + key))}`]

export const history = ({ attempts, decisions }: TaskJson): Lines => {
  const steps = attempts.map(({ subagent, via, failure }) => {
    const how = via === "first" ? "" : ` (${via})`
    return `${span(subagent)}${how} ${failure ? `failed with ${kind(failure)}` : "succeeded"}`
  })
  const shown =
    steps.slice(0, MAX_ITEMS).join("; ") + (steps.length > MAX_ITEMS ? `; and ${steps.length - MAX_ITEMS} more` : "")
  const declined = decisions.filter(({ note }) => /^(Declined|The policy)/.test(note ?? ""))
  return [
    ...(attempts.length > 1 ? [`- Attempts: ${shown}`] : []),
    ...declined.map(({ recovery, note }) => `- ${recovery}: ${span(note)}`)
  ]
}
