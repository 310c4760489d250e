// Core keeps its rules for folding to itself, so the page has its own. These hold the two together.
import { expect, it } from "vitest"
import * as Markdown from "../../../core/src/internal/report/markdown/folding.js"
import { groupBy, isMissing, type Missing } from "../../src/internal/formats/tasks.js"
import { byCause, type Entry, MIN_GROUP_SIZE, wordingOf } from "../../src/internal/html/outline.js"
import { report } from "./report.js"

const gap = report.tasks.find(isMissing)!
const failing = (fields: object) => ({ failure: { ...gap.failure, ...fields } })
const at = (source: string) => failing({ attempted: { source, query: "" } })

const entriesOf = (variants: ReadonlyArray<object>): ReadonlyArray<Entry<Missing>> =>
  variants.map((variant, index) => {
    const key = String(index)
    return { task: { ...gap, ...variant, key }, keys: [key], id: key, children: [], omittedChildren: 0, weight: 0 }
  })

const keysOf = (groups: ReadonlyArray<ReadonlyArray<Missing>>) => groups.map((group) => group.map(({ key }) => key))

it("the page and the Markdown gather the same gaps by cause", () => {
  const causes = [
    ...[{ reason: "one" }, { reason: "two" }, { reason: "two", landed: true }].map(failing),
    { ...failing({ reason: "two" }), status: gap.status === "gap" ? "incomplete" : "gap" },
    at("a"),
    at("b"),
    ...[at("a"), at("b")].map((variant) => ({ ...variant, each: "item" }))
  ]
  const entries = entriesOf([...causes, ...causes, ...causes, at("rare"), at("rare")])
  const onPage = byCause(entries).kept.map(({ kept }) => kept.map(({ task }) => task))
  const shown = onPage.flatMap((group) => (group.length < MIN_GROUP_SIZE ? group.map((task) => [task]) : [group]))
  expect(keysOf(shown)).toEqual(keysOf(Markdown.byCause(entries.map(({ task }) => task))))
  expect(shown.map(({ length }) => length)).toEqual([1, 1, 3, 3, 3, 3, 3, 3, 6])
})

it("the page and the Markdown find the same messages alike", () => {
  const messages = ["No 1 here", "No a/b here", "No a.ts here", "No tea here", "No  tea here", "No gin here"]
  const entries = entriesOf(messages.map((message) => failing({ message })))
  const onPage = Array.from(groupBy(entries, wordingOf).values(), (group) => group.map(({ task }) => task))
  expect(keysOf(onPage)).toEqual([["0", "1", "2"], ["3", "4"], ["5"]])
  expect(keysOf(Markdown.byMessage(entries.map(({ task }) => task)))).toEqual(keysOf(onPage))
})
