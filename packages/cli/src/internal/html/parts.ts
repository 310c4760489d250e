/** The small pieces that every section is made of. */
import { itemOf } from "../formats/tasks.js"
import { number, plural, toText } from "./format.js"
import { limits, pick } from "./limits.js"
import { joined, markup, type Part } from "./markup.js"
import type { Call, Entry, Failure, Task } from "./outline.js"

export const clipped = (text: string, max: number): Part => {
  if (text === "") return markup`<i class="aside">empty text</i>`
  if (text.length <= max) return text
  const kept = text.slice(0, max).replace(/[\uD800-\uDBFF]$/, "")
  return markup`${kept}<i class="aside">… ${plural(text.length - kept.length, "more character")} in the JSON report</i>`
}

/** A key, a subagent or a source. */
export const name = (text: string): Part => markup`<code>${clipped(text, limits.name)}</code>`

/** A query or a finding. */
export const dataText = (value: unknown): Part =>
  markup`<code class="datum">${clipped(toText(value), limits.text)}</code>`

/** Prose from the report, isolated so that right-to-left text cannot reorder the words around it. */
export const prose = (text: string): Part => markup`<bdi>${clipped(text, limits.text)}</bdi>`

/** What a task was for. */
export const purpose = ({ expects, prompt }: Task): Part =>
  markup`<bdi>${clipped(expects ?? prompt, limits.purpose)}</bdi>`

/** What the page shows of a long value before the reader asks for it. */
const PREVIEW = { lines: 12, characters: 1_000 }

export const block = (value: unknown): Part => {
  const text = toText(value, 100).replace(/(?<=.)\r?\n$/, "")
  // The inner element keeps the parser from dropping a leading line feed.
  const pre = (content: Part): Part => markup`<pre><bdi>${content}</bdi></pre>`
  const start = text.slice(0, PREVIEW.characters).split("\n", PREVIEW.lines).join("\n")
  if (start.length === text.length) return pre(clipped(text, limits.result))
  const label = text.length > limits.result ? `the first ${plural(limits.result, "character")}` : "all of it"
  return markup`<div class="long">
    <div class="preview">${pre([start.replace(/[\uD800-\uDBFF]$/, ""), " …"])}</div>
    <details class="fold"><summary>Show ${label}</summary>${pre(clipped(text, limits.result))}</details>
  </div>`
}

export const dotSeparated = (parts: ReadonlyArray<Part>): Part => joined(parts, " · ")

export const omitted = (count: number, noun: string): Part =>
  count > 0 && markup`<p class="aside">… and ${plural(count, `more ${noun}`)}, in the JSON report</p>`

/** Shows the `inView` items of greatest weight, and puts the rest in a closed `<details>`. */
export const folded = <A>(
  items: ReadonlyArray<A>,
  options: { readonly inView: number; readonly noun: string; readonly weight?: (item: A) => number },
  show: (item: A) => Part
): Part => {
  const { kept, left } = pick(items, options.inView, options.weight)
  const label = plural(left.length, `more ${options.noun}`)
  return [
    kept.map(show),
    left.length > 0 && markup`<details class="fold"><summary>${label}</summary>${left.map(show)}</details>`
  ]
}

/** A short list inside an entry, or nothing if it is empty. */
export const list = <A>(items: ReadonlyArray<A>, noun: string, show: (item: A) => Part): Part => {
  const { kept, left } = pick(items, limits.items)
  const lines = folded(kept, { inView: 5, noun }, (item) => markup`<div class="item">${show(item)}</div>`)
  return items.length > 0 && [lines, omitted(left.length, noun)]
}

const NAMES_IN_VIEW = 8

/** Tasks by name, on one line. `unseen` counts the others of their kind. */
export const affected = <A>(tasks: ReadonlyArray<A>, unseen: number, show: (task: A) => Part): Part => {
  const names = (some: ReadonlyArray<A>): Part => joined(some.map(show), ", ")
  const rest = tasks.slice(NAMES_IN_VIEW)
  return [
    names(tasks.slice(0, NAMES_IN_VIEW)),
    rest.length > 0 &&
      markup`<details class="fold"><summary>and ${number(rest.length + unseen)} more</summary>${names(rest)}${omitted(unseen, "task")}</details>`
  ]
}

export type Fact = readonly [label: string, value: Part]

/** Labelled values. One that is not there is left out with its label. */
export const facts = (all: ReadonlyArray<Fact>): Part => {
  const rows = all.filter(([, value]) => value).map(([label, value]) => markup`<dt>${label}</dt><dd>${value}</dd>`)
  return rows.length > 0 && markup`<dl>${rows}</dl>`
}

/** Each status has a word and a shape of its own, so that it can be told without colour. */
const statuses: Record<Task["status"], { readonly word: string; readonly shape: Part }> = {
  delivered: { word: "Delivered", shape: markup`<path d="M1.5 6.5l3 3 6-7"/>` },
  answered: { word: "Answered", shape: markup`<circle cx="6" cy="6" r="4.5"/><circle cx="6" cy="6" r=".6"/>` },
  incomplete: {
    word: "Incomplete",
    shape: markup`<circle cx="6" cy="6" r="4.5"/><path class="solid" d="M6 1.5a4.5 4.5 0 000 9z"/>`
  },
  gap: { word: "Gap", shape: markup`<path d="M2 2l8 8M10 2l-8 8"/>` }
}

export const badge = (status: Task["status"]): Part =>
  markup`<span class="badge ${status}"><svg viewBox="0 0 12 12" aria-hidden="true">${statuses[status].shape}</svg>${statuses[status].word}</span>`

/** As `parent/child`. */
export const path = ({ keys }: Pick<Entry, "keys">): Part => {
  const parts = keys.map((key) => markup`<bdi>${clipped(key, limits.name)}</bdi>`)
  return markup`<code>${joined(parts, markup`/<wbr>`)}</code>`
}

/** For where the name of its `each` task already stands above it. A path in it breaks at its slashes. */
export const shortPath = (entry: Entry): Part => {
  const item = entry.keys.length === 1 ? itemOf(entry.task) : undefined
  if (item === undefined) return path(entry)
  const parts = item.length > limits.name ? [clipped(item, limits.name)] : item.split(/(?<=\/)/)
  return markup`<code><bdi>${parts.map((part) => markup`<span class="segment">${part}</span>`)}</bdi></code>`
}

export const where = ({ source, query }: Pick<Call, "source" | "query">): Part =>
  markup`${name(source)} for ${dataText(query)}`

export const kind = ({ category, reason }: Failure): Part =>
  markup`<code class="kind">${category}/${clipped(reason, limits.name)}</code>`

export const failureText = (failure: Failure): Part => markup`${kind(failure)}: ${prose(failure.message)}`

/** The frame of a task in the lists of gaps and results: its name in the margin, and a link to its attempts. */
export const card = (entry: Entry, body: Part): Part => {
  const { task, id } = entry
  const attempts = task.attempts.length === 0 ? "Not started" : plural(task.attempts.length, "attempt")
  const owner = task.each !== undefined && markup`<p class="byline">${name(task.each)}</p>`
  return markup`<article class="entry" id="task-${id}">
    <header>${owner}<h3>${shortPath(entry)}</h3><p>${badge(task.status)} <a href="#steps-${id}">${attempts}</a></p></header>
    <div>${body}</div>
  </article>`
}
