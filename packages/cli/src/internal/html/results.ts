/** The tasks with a result, each with who gave it. */
import { markup, type Part } from "./markup.js"
import { notes } from "./notes.js"
import { type Entry, type Found, type Outline, weightOf } from "./outline.js"
import { block, card, dots, facts, folded, kind, name, omitted, said } from "./parts.js"

const attribution = (task: Found): Part => {
  const failure = task.attempts.find((attempt) => attempt.failure)?.failure
  const setback = failure && markup`, after ${kind(failure)}`
  if (task.status === "answered") {
    return markup`<b class="answered">The coordinator’s own answer.</b> ${name(task.by)} stepped in for ${name(task.subagent)}${setback}`
  }
  return dots([
    markup`Delivered by ${name(task.by)}${task.by !== task.subagent && markup` in place of ${name(task.subagent)}`}${setback}`,
    task.grounding === "reasoning" && "a reasoning task, so no evidence was required"
  ])
}

const result = (entry: Entry<Found>): Part => {
  const { task } = entry
  return card(entry, [
    markup`<p>${said(task.expects ?? task.prompt)}</p>`,
    markup`<div class="result ${task.status}">${block(task.status === "answered" ? task.answer : task.value)}</div>`,
    markup`<p class="byline">${attribution(task)}</p>`,
    facts(notes(entry, entry.children))
  ])
}

export const results = ({ kept, left }: Outline["results"]): Part => [
  folded(kept, { inView: 25, noun: "result", weight: weightOf }, result),
  omitted(left.length, "result")
]
