/** The small pieces that every section is made of, and the limits on them. */
import { span } from "../../text/quote.js"
import type { CallJson, FailureJson, MissingJson, TaskJson } from "../reportSchema.js"
import type { Group } from "./folding.js"

export const MAX_TASKS = 10_000
export const MAX_ITEMS = 20
export const MAX_KEYS = 100

/** Characters of one list, with all that is in it. */
const MAX_LIST = 10_000_000

export type Lines = ReadonlyArray<string>

export type FoundJson = Exclude<TaskJson, MissingJson>

export const number = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",")

export const plural = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? "" : "s"}`

const leftOut = (count: number): Lines => (count > 0 ? [`- … and ${number(count)} more, in the JSON report`] : [])

/** As many groups as fit in a list, and one more line with the count of the tasks that are in the others. */
export const list = <A>(groups: ReadonlyArray<Group<A>>, show: (group: Group<A>) => Lines): Lines => {
  const kept: Array<Lines> = []
  let room = MAX_LIST
  for (const group of groups) {
    if (kept.length === MAX_TASKS || room < 0) break
    const lines = show(group)
    room -= lines.reduce((sum, { length }) => sum + length, 0)
    kept.push(lines)
  }
  return [...kept.flat(), ...leftOut(groups.slice(kept.length).flat().length)]
}

export const indent = (lines: Lines): Lines => lines.map((line) => `  ${line}`)

export const section = (title: string, lines: Lines): Lines =>
  lines.length === 0 ? [] : ["", `## ${title}`, "", ...lines]

export const isMissing = (task: TaskJson): task is MissingJson => task.status === "incomplete" || task.status === "gap"

export const isFound = (task: TaskJson): task is FoundJson => !isMissing(task)

export const isWithoutEvidence = (task: TaskJson): boolean => task.status === "delivered" && !!task.withoutEvidence

export const kind = ({ category, reason }: FailureJson): string => span(`${category}/${reason}`)

export const where = ({ source, query }: Pick<CallJson, "source" | "query">): string =>
  `${span(source)} for ${span(query, 2_000)}`

export const keys = (tasks: ReadonlyArray<string>, max = MAX_KEYS): string =>
  tasks
    .slice(0, max)
    .map((key) => span(key))
    .join(", ") + (tasks.length > max ? ` and ${number(tasks.length - max)} more` : "")

/** A saved report may have been edited, so even the sentences that were ours are not trusted as markup. */
export const sentence = (text: string): string => (/^[\w ,.:-]*$/.test(text) ? text : span(text))
