/** The table of tasks: one row for each task that a run was given. */
import type { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { DurableError } from "../DurableError.js"
import { digest } from "./digest.js"
import * as Format from "./format.js"
import { Numeric, read, type Run } from "./rows.js"
import { type Database, inRealTime } from "./store.js"

/** How many tasks, or rows, one statement deals with. */
export const PAGE = 100

/** Stands for a key in an index. PostgreSQL can hold no NUL, and can index no long text. */
export const taskId = (key: string): string => {
  const json = JSON.stringify(key)
  return json.length <= 200 ? json : digest(json)
}

/** SQLite answers without waiting, so a long read would otherwise keep the heartbeat and signals from their turn. */
export const betweenPages: Effect.Effect<void> = inRealTime(Effect.sleep(0))

const TaskRow = Schema.Struct({
  task: Schema.String,
  /** Its place in the order that the tasks were first given in. */
  place: Numeric,
  /** In a stream, the last epoch in which the input gave it. */
  read_in: Numeric,
  /** In a stream, set once a consumer has finished with its outcome. `Runs.retry` need not look at a `result`. */
  handed: Schema.NullOr(Schema.Literal("result", "missing")),
  retried: Schema.NullOr(Schema.parseJson(Format.Retried)),
  outline: Schema.parseJson(Format.Task)
})

export type TaskRow = typeof TaskRow.Type

/** Adds the tasks, in order from the place `from`. */
export const addTasks = (
  sql: SqlClient,
  { id, epoch }: Pick<Run, "id" | "epoch">,
  tasks: ReadonlyArray<Format.Task>,
  from: number
): Effect.Effect<void, SqlError> =>
  Effect.forEach(
    Arr.chunksOf(tasks, PAGE),
    (page, pageIndex) => {
      const rows = Arr.map(page, (task, index) => ({
        run: id,
        task: taskId(task.key),
        place: from + pageIndex * PAGE + index,
        read_in: epoch,
        outline: JSON.stringify(task)
      }))
      return sql`INSERT INTO understudy_tasks ${sql.insert(rows)}`
    },
    { discard: true }
  )

/** Has a task start afresh. A stream gives its new outcome as one that the consumer has not had. */
export const setRetried = (
  sql: SqlClient,
  run: string,
  key: string,
  retried: Format.Retried
): Effect.Effect<unknown, SqlError> => sql`
  UPDATE understudy_tasks SET retried = ${JSON.stringify(retried)}, handed = NULL
  WHERE run = ${run} AND task = ${taskId(key)}`

/** The rows of those of these keys that the run has. */
export const tasksNamed = (
  database: Database,
  run: string,
  keys: Arr.NonEmptyReadonlyArray<string>
): Effect.Effect<ReadonlyArray<TaskRow>, DurableError> => {
  const { sql } = database
  const ids = sql.in(keys.map(taskId))
  return read(database, TaskRow, sql`SELECT * FROM understudy_tasks WHERE run = ${run} AND task IN ${ids}`)
}

/** A run's tasks in their order: all, or those for which a stream gave a missing outcome. */
export const tasksOf = (
  database: Database,
  run: string,
  which: "all" | "missing" = "all"
): Effect.Effect<ReadonlyArray<TaskRow>, DurableError> =>
  Effect.gen(function* () {
    const { sql } = database
    const isWanted = which === "all" ? sql`run = ${run}` : sql`run = ${run} AND handed = 'missing'`
    const rows: Array<TaskRow> = []
    while (true) {
      const query = sql`
        SELECT * FROM understudy_tasks WHERE ${isWanted} AND task > ${rows.at(-1)?.task ?? ""}
        ORDER BY task LIMIT ${sql.literal(String(10 * PAGE))}`
      const page = yield* read(database, TaskRow, query)
      rows.push(...page)
      if (page.length < 10 * PAGE) return rows.sort((a, b) => a.place - b.place)
      yield* betweenPages
    }
  })
