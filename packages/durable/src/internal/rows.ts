/** Reads the rows of runs and questions. */
import type { SqlClient } from "@effect/sql/SqlClient"
import type { Fragment } from "@effect/sql/Statement"
import * as Report from "@understudy/core/Report"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { DurableError } from "../DurableError.js"
import { type Database, fail, guard } from "./store.js"

/** SQLite gives every integer as a bigint, and PostgreSQL gives a `BIGINT` as text. */
export const Numeric = Schema.transform(
  Schema.Union(Schema.Number, Schema.BigIntFromSelf, Schema.BigInt),
  Schema.Number,
  {
    decode: (value) => Number(value),
    encode: (value) => value
  }
)

/** Milliseconds on the database's clock, which is the one that every machine shares. */
export const now = (sql: SqlClient): Fragment =>
  sql.onDialectOrElse({
    pg: () => sql`(extract(epoch FROM clock_timestamp()) * 1000)::float8`,
    orElse: () => sql`((julianday('now') - 2440587.5) * 86400000)`
  })

/** Runs a query, and checks what it gives. */
export const read = <A, I>(
  database: Database,
  row: Schema.Schema<A, I>,
  query: Effect.Effect<unknown, unknown>
): Effect.Effect<ReadonlyArray<A>, DurableError> =>
  Effect.flatMap(guard(database, query), (rows) =>
    Effect.mapError(Schema.decodeUnknown(Schema.Array(row))(rows), () =>
      fail("foreign", `${database.name} holds a damaged record. Restore it from a backup, or use another run ID`)
    )
  )

/** The small columns of a run, which can be polled. */
export const Run = Schema.Struct({
  id: Schema.String,
  /** Random, so it tells this run from one that had its ID before. It also salts the fingerprints of the inputs. */
  salt: Schema.String,
  kind: Schema.Literal("run", "stream"),
  state: Schema.Literal("open", "waiting", "finished"),
  /** Counts the times that a process has claimed the run. */
  epoch: Numeric,
  holder: Schema.NullOr(Schema.String),
  submitted: Numeric,
  problem: Schema.NullOr(Schema.String),
  created_at: Numeric,
  seen_at: Numeric,
  elapsed: Numeric,
  now: Numeric
})

export type Run = typeof Run.Type

export const runColumns = (sql: SqlClient): Fragment =>
  sql`id, salt, kind, state, epoch, holder, submitted, problem, created_at, seen_at, elapsed, ${now(sql)} AS now`

export const isRunId = (id: unknown): boolean => typeof id === "string" && /^[^\p{Cc}\p{Cs}]{1,200}$/u.test(id)

const one =
  <A, I>(row: Schema.Schema<A, I>, columns: (sql: SqlClient) => Fragment) =>
  (database: Database, id: string): Effect.Effect<A, DurableError> => {
    const { sql, name } = database
    const notFound = (): DurableError => fail("not_found", `${name} has no run ${JSON.stringify(id)}`)
    // A driver would refuse some of these, which would read as a fault of the store's.
    if (!isRunId(id)) return notFound()
    return Effect.flatMap(
      read(database, row, sql`SELECT ${columns(sql)} FROM understudy_runs WHERE id = ${id}`),
      ([found]) => (found ? Effect.succeed(found) : notFound())
    )
  }

type Reader<A> = (database: Database, id: string) => Effect.Effect<A, DurableError>

export const runOf: Reader<Run> = one(Run, runColumns)

/** The run as it is now. It fails if the run has been removed, even if another now has its ID. */
export const refreshed = (database: Database, { id, salt }: Run): Effect.Effect<Run, DurableError> =>
  Effect.filterOrFail(
    runOf(database, id),
    (run) => run.salt === salt,
    () => fail("not_found", `The run ${JSON.stringify(id)} was removed while it was in use`)
  )

/** Reads a run, and keeps others from changing it until the transaction ends. */
export const lockRun = (database: Database, id: string): Effect.Effect<Run, unknown> =>
  Effect.zipRight(
    isRunId(id) ? Effect.asVoid(database.sql`UPDATE understudy_runs SET state = state WHERE id = ${id}`) : Effect.void,
    runOf(database, id)
  )

export const payloadOf: Reader<{ readonly payload: unknown }> = one(
  Schema.Struct({ payload: Schema.NullOr(Schema.parseJson()) }),
  (sql) => sql`payload`
)

/** A run has one only while it is waiting or finished, and not if it was too long to store or is a stream. */
export const reportOf: Reader<{ readonly report: Report.Json | null }> = one(
  Schema.Struct({ report: Schema.NullOr(Schema.parseJson(Report.Json)) }),
  (sql) => sql`report`
)

/** Text is stored as JSON, since PostgreSQL cannot hold a NUL. */
const Question = Schema.Struct({
  run: Schema.String,
  step: Schema.parseJson(Schema.Tuple(Schema.String, Schema.String)),
  question: Schema.parseJson(Schema.String),
  approved: Schema.NullOr(Numeric),
  answered_at: Schema.NullOr(Numeric)
})

export type Question = typeof Question.Type

export const questionsOf = (database: Database, id?: string): Effect.Effect<ReadonlyArray<Question>, DurableError> => {
  const { sql } = database
  const which = id === undefined ? sql`approved IS NULL` : sql`run = ${id}`
  return read(database, Question, sql`SELECT * FROM understudy_questions WHERE ${which} ORDER BY run, step`)
}

export const nameOf = ({ key, id }: { readonly key: string; readonly id: string }): string => JSON.stringify([key, id])
