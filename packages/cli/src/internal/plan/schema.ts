/** The plan file. Its JSON Schema, and with it what editors show, is made from this. */
import * as Schema from "effect/Schema"
import { Agent } from "./agentSchema.js"
import type { Path } from "./mistake.js"
import { Budget, Count, Data, expected, Flag, key, Name, Names, required, Text, Time } from "./values.js"

const keyColumn = key(
  Name,
  "The column or field that names each item's task. Default: the row's number. A repeated or absent key is a mistake, except in another task's result, where it is numbered."
)

const Source = Schema.Struct({
  glob: key(
    Name,
    "Files, such as src/**/*.ts. Paths are relative to the plan. Hidden files must be named, as in .github/*."
  ),
  lines: key(Name, "A text file. Each line that is not blank is an item."),
  jsonl: key(Name, "A JSON Lines file. A row that lacks a field of the input is a gap."),
  csv: key(
    Name,
    "A CSV file in UTF-8, whose first row names the columns. Empty rows and columns, and spaces around a cell, are dropped."
  ),
  task: key(
    Name,
    "A task whose result is a list, or NAME.FIELD for a list in it, or an each task to follow item by item. Text must be JSON: see as: lines. Without a list, this task is one gap."
  ),
  delimiter: key(Schema.Literal(",", ";", "\t", "|"), "What separates the cells of a CSV file. Default: detected."),
  key: keyColumn
}).annotations({ ...expected('or a mapping such as { glob: "src/*.ts" }'), identifier: "Source" })

export type Source = typeof Source.Type

const Each = Schema.Union(Schema.Array(Schema.Union(Text, Data)), Source).annotations({
  identifier: "Each"
})

export const Task = Schema.Struct({
  agent: required(Name, "The agent that is given the task."),
  input: key(Text, 'What the agent is given. {name} stands for the result of a task in "after".'),
  attach: key(
    Names,
    "PNG, JPEG, GIF, WebP or PDF files that a model gets with the input, such as {item}. Paths are relative to the plan. One that cannot be read makes only this task a gap."
  ),
  each: key(Each, "Makes one task for each item, which the input names as {item} or {item.field}."),
  key: keyColumn,
  after: key(Names, "Tasks that must be delivered first."),
  partial: key(
    Flag,
    'Runs once the tasks in "after" have ended, even if none was delivered, and is told what is missing.'
  ),
  fallbacks: key(Names, "Other agents for the same input, in order of preference. Default: the agent's own."),
  grounding: key(
    Schema.Literal("evidence", "reasoning"),
    "Whether the result must rest on a call to the world. Default: the agent's own."
  ),
  answer: key(Name, "The agent that answers a reasoning task if the others cannot. Its answer is labelled."),
  expects: key(Text, "The evidence that the task is to provide, for the note on what is missing. Default: the prompt."),
  prompt: key(Text, "How reports state the task. It may hold the item and variables. Default: the input.")
}).annotations({ identifier: "Task" })

export type Task = typeof Task.Type

const Circuit = Schema.Struct({
  maxWait: key(
    Time,
    "How long tasks without a fallback wait in one outage. Default: 5 minutes, or 20 seconds if it never answered."
  )
}).annotations({ ...expected("a mapping, such as { maxWait: 10m }"), identifier: "Circuit" })

export const PlanFile = Schema.Struct({
  $schema: key(Schema.String, "Where an editor finds this schema."),
  vars: key(
    Schema.Record({ key: Schema.String, value: Schema.NullOr(Text) }),
    "Text for {name} to stand for. --var name=value replaces it, and must give one that is left empty. In an agent or a glob it goes in unescaped, so it can be a whole address or a pattern."
  ),
  concurrency: key(Count, "The most attempts running at once. Default: 8."),
  deadline: key(Time, "After this long the run stops, and reports what it has."),
  budget: key(Budget, "What all the tasks together may spend, failed attempts included."),
  circuit: key(
    Schema.Union(Circuit, Schema.Literal(false).annotations(expected("or false"))),
    "What to do about a source that is down. With false, no call is held back by a circuit or a pace."
  ),
  askTimeout: key(Time, "How long a question at the terminal waits. No answer is a no. Default: 15 minutes."),
  agents: required(Schema.Record({ key: Schema.String, value: Agent }), "The agents, by name."),
  tasks: key(
    Schema.NullOr(Schema.Record({ key: Schema.String, value: Task })),
    "The tasks, by name. Reports keep their order, but put names that are whole numbers first. A plan that is only served over MCP needs none."
  )
})

export type PlanFile = typeof PlanFile.Type

const textKeys: Readonly<Record<string, ReadonlyArray<string | number>>> = {
  tasks: Object.keys(Task.fields).filter((name) => name !== "partial"),
  agents: [
    "answer",
    "fallbacks",
    "args",
    "command",
    "cwd",
    "description",
    "env",
    "failover",
    "headers",
    "instructions",
    "model",
    "only",
    "query",
    "requiredTools",
    "source",
    "stdin",
    "tool",
    "tools",
    "verify"
  ]
}

/** Whether a value at this path is kept as it was typed, so that `007`, `1.10` and `true` stay text. */
export const isText = ([section = "", , name = ""]: Path): boolean =>
  section === "vars" || (Object.hasOwn(textKeys, section) && textKeys[section]?.includes(name) === true)
