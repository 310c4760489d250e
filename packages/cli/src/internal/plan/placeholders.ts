/** Reads the text of a task once, into literal text and placeholders, so that what is filled in is never read again. */
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import { taskReference, upstreamsOf } from "./each.js"
import type { Plan } from "./plan.js"
import type { Task } from "./schema.js"
import { parseJson } from "./template.js"

/** `{{name}}` or `{name}`. With `+`, an object of megabytes could overflow the stack. */
export const PLACEHOLDER = /\{\{([^{}][^{}]*)\}\}|\{([^{}][^{}]*)\}/g

/** The names in single braces. */
export const namesIn = (text: string): ReadonlyArray<string> =>
  Array.from(text.matchAll(PLACEHOLDER)).flatMap(([, , name]) => name ?? [])

export const isItem = (name: string): boolean => name === "item" || name.startsWith("item.")

/** In the first release `{notes.txt}` and `{{user.name}}` were text, and a result went into JSON as it was. */
export const mayPredateFields = ({ each, partial }: Task): boolean => each === undefined && partial === undefined

export interface Meaning {
  readonly of: "item" | "var" | "task"
  readonly name: string
  readonly field: string | undefined
}

export interface Placeholder extends Meaning {
  /** As it was written, with its braces. */
  readonly written: string
  /** Where it stands, if the whole text is JSON. */
  readonly inJson?: "string" | "value" | undefined
}

export type Part = string | Placeholder

/** Says what a name in braces stands for in this task, if anything. */
export const meaningsIn = (plan: Plan, task: Task): ((name: string) => Meaning | undefined) => {
  const upstreams = new Set(upstreamsOf(plan, task))
  return (name) => {
    if (task.each && isItem(name))
      return { of: "item", name: "item", field: name === "item" ? undefined : name.slice(5) }
    if (plan.vars.has(name)) return { of: "var", name, field: undefined }
    const reference = taskReference(name, (one) => upstreams.has(one))
    return reference && { of: "task", name: reference.task, field: reference.field }
  }
}

/** Outside quotes only an object counts, since `[{item}]` may well be prose. */
const withJsonPlaces = (parts: ReadonlyArray<Part>): ReadonlyArray<Part> => {
  const text = parts.map((part) => (typeof part === "string" ? part : "0")).join("")
  const parsed = /^\s*[[{]/.test(text) ? Option.getOrUndefined(parseJson(text)) : undefined
  if (parsed === undefined) return parts
  let isQuoted = false
  return parts.map((part) => {
    if (typeof part !== "string") {
      return { ...part, inJson: isQuoted ? "string" : Predicate.isRecord(parsed) ? "value" : undefined }
    }
    for (const [token] of part.matchAll(/\\.|"/g)) if (token === '"') isQuoted = !isQuoted
    return part
  })
}

/** Double braces around a placeholder stand for single ones, and all other braces are text. */
export const partsOf = (plan: Plan, task: Task, key: "input" | "prompt" | "expects"): ReadonlyArray<Part> => {
  const text = task[key] ?? (key === "input" && task.each ? "{item}" : "")
  const anyMeaning = meaningsIn(plan, task)
  // A report states a task that never started, too, so its wording cannot wait for results.
  const meaningOf = (name: string): Meaning | undefined => {
    const meaning = anyMeaning(name)
    return key !== "input" && meaning?.of === "task" ? undefined : meaning
  }
  const isTask = (name: string): boolean => key === "input" && (plan.tasks.has(name) || plan.leftOut.has(name))
  const escapes = (name: string, meaning: Meaning | undefined): boolean =>
    isTask(name) || (meaning !== undefined && !(meaning.of === "task" && mayPredateFields(task)))
  const parts: Array<Part> = []
  let from = 0
  for (const { 0: written, 1: escaped, 2: name = "", index } of text.matchAll(PLACEHOLDER)) {
    const meaning = meaningOf(escaped ?? name)
    parts.push(text.slice(from, index))
    if (escaped === undefined) parts.push(meaning ? { ...meaning, written } : written)
    else parts.push(escapes(escaped, meaning) ? `{${escaped}}` : written)
    from = index + written.length
  }
  return withJsonPlaces([...parts, text.slice(from)])
}

/** The paths in `attach`. Like a `prompt`, they may hold the item and variables, but no result. */
export const filePartsOf = (plan: Plan, task: Task): ReadonlyArray<ReadonlyArray<Part>> =>
  (task.attach ?? []).map((path) => partsOf(plan, { ...task, prompt: path }, "prompt"))

export const placeholdersIn = (plan: Plan, task: Task): ReadonlyArray<Placeholder> =>
  (["input", "prompt", "expects"] as const)
    .flatMap((key) => partsOf(plan, task, key))
    .concat(filePartsOf(plan, task).flat())
    .filter((part) => typeof part !== "string")
