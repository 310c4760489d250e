/**
 * The table of steps. An attempt has one row, which holds its latest snapshot until it holds its end. The writes that
 * it began after that snapshot are its further `part`s, numbered from 1. A decision has one row too.
 */
import type { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import * as Usage from "@understudy/core/Usage"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { DurableError } from "../DurableError.js"
import * as Format from "./format.js"
import { Numeric, read } from "./rows.js"
import type { Database } from "./store.js"
import { PAGE, taskId } from "./tasks.js"

/** Has a damaged record whose task cannot be told. It is read with every task's, so that none goes on without it. */
export const UNKNOWN_TASK = ""

/** The most characters in one statement, unless a single row has more. */
const MAX_STATEMENT = 8_000_000

export interface StepRow {
  readonly task: string
  readonly epoch: number
  readonly step: string
  readonly part: number
  /** Orders the rows of one epoch. */
  readonly serial: number
  readonly ended: boolean
  /** Kept in columns too, so that a budget can be counted without reading the entries. */
  readonly usage: Usage.Usage | undefined
  /** A `Format.Entry`, as JSON. */
  readonly entry: string
}

export const stepRow = (
  { key, id, epoch }: Pick<Format.Entry, "key" | "id" | "epoch">,
  entry: string,
  more: Partial<StepRow> & Pick<StepRow, "serial">
): StepRow => ({ task: taskId(key), epoch, step: id, part: 0, ended: true, usage: undefined, entry, ...more })

/** How many of the first rows go in one statement. */
export const fitting = (rows: ReadonlyArray<StepRow>): number => {
  let room = MAX_STATEMENT
  const tooMany = rows.findIndex(({ entry }, index) => index >= PAGE || (room -= entry.length) < 0)
  return tooMany < 0 ? rows.length : Math.max(1, tooMany)
}

const upsert = (sql: SqlClient, run: string, rows: ReadonlyArray<StepRow>): Effect.Effect<unknown, SqlError> => {
  // PostgreSQL refuses a statement that would change one row twice.
  const latest = new Map(rows.map((row) => [`${row.task} ${row.epoch} ${row.step} ${row.part}`, row]))
  const values = Array.from(latest.values(), ({ usage = Usage.zero, ended, ...row }) => {
    const { tokens, inputTokens: input_tokens, outputTokens: output_tokens, cost, turns } = usage
    return { run, ...row, ended: Number(ended), tokens, input_tokens, output_tokens, cost, turns }
  })
  if (!Arr.isNonEmptyArray(values)) return Effect.void
  return sql`
    INSERT INTO understudy_steps ${sql.insert(values)}
    ON CONFLICT (run, task, epoch, step, part) DO UPDATE SET
      serial = excluded.serial, ended = excluded.ended, entry = excluded.entry, tokens = excluded.tokens,
      input_tokens = excluded.input_tokens, output_tokens = excluded.output_tokens, cost = excluded.cost,
      turns = excluded.turns`
}

/** Each row replaces any earlier one of the same step and part, so doing it twice does no harm. */
export const saveSteps = (sql: SqlClient, run: string, rows: ReadonlyArray<StepRow>): Effect.Effect<void, SqlError> =>
  Effect.forEach(
    Arr.chop(rows, (rest) => Arr.splitAt(rest, fitting(rest))),
    (some) => upsert(sql, run, some),
    { discard: true }
  )

/** Deletes the first `count` writes that were logged for the attempt in this row. */
export const forgetWrites = (
  sql: SqlClient,
  run: string,
  { task, epoch, step }: StepRow,
  count: number
): Effect.Effect<unknown, SqlError> => sql`
  DELETE FROM understudy_steps
  WHERE run = ${run} AND task = ${task} AND epoch = ${epoch} AND step = ${step} AND part BETWEEN 1 AND ${count}`

const StoredStep = Schema.Struct({ ended: Numeric, serial: Numeric, entry: Schema.parseJson(Format.Entry) })

export type StoredStep = typeof StoredStep.Type

/** The steps of these tasks, oldest first. */
export const stepsOf = (
  database: Database,
  run: string,
  tasks: ReadonlyArray<string>
): Effect.Effect<ReadonlyArray<StoredStep>, DurableError> => {
  const { sql } = database
  const query = sql`
    SELECT ended, serial, entry FROM understudy_steps WHERE run = ${run} AND task IN ${sql.in([UNKNOWN_TASK, ...tasks])}`
  return Effect.map(read(database, StoredStep, query), (steps) =>
    steps.toSorted((a, b) => a.entry.epoch - b.entry.epoch || a.serial - b.serial)
  )
}

const Total = Schema.NullOr(Numeric)

const Spent = Schema.Struct({ tokens: Total, input_tokens: Total, output_tokens: Total, cost: Total, turns: Total })

/** All that a run's recorded attempts spent. */
export const spentBy = (database: Database, run: string): Effect.Effect<Usage.Usage, DurableError> => {
  const query = database.sql`
    SELECT SUM(tokens) AS tokens, SUM(input_tokens) AS input_tokens, SUM(output_tokens) AS output_tokens,
      SUM(cost) AS cost, SUM(turns) AS turns
    FROM understudy_steps WHERE run = ${run}`
  return Effect.map(read(database, Spent, query), ([spent]) => ({
    tokens: spent?.tokens ?? 0,
    inputTokens: spent?.input_tokens ?? 0,
    outputTokens: spent?.output_tokens ?? 0,
    cost: spent?.cost ?? 0,
    turns: spent?.turns ?? 0
  }))
}
