/** The tables of a store: four of our own, and those in which the cluster keeps its messages and runners. */
import * as ShardingConfig from "@effect/cluster/ShardingConfig"
import * as SqlMessageStorage from "@effect/cluster/SqlMessageStorage"
import * as SqlRunnerStorage from "@effect/cluster/SqlRunnerStorage"
import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { DurableError } from "../DurableError.js"
import { type Database, fail, guard } from "./store.js"

/** Raise it with any change that an earlier release would misread, and add a fixture of the new format. */
const FORMAT = 1

export const prefix = "understudy"

const definitions = [
  `understudy_store (format INTEGER PRIMARY KEY, sessions INTEGER NOT NULL)`,
  // As part of a unique key, `epoch` cannot change under a PostgreSQL transaction that has checked it.
  `understudy_runs (
    id TEXT PRIMARY KEY, tasks TEXT NOT NULL, payload TEXT, state TEXT NOT NULL DEFAULT 'open',
    epoch INTEGER NOT NULL DEFAULT 0, holder TEXT, submitted INTEGER NOT NULL DEFAULT 0, problem TEXT,
    created_at DOUBLE PRECISION NOT NULL, seen_at DOUBLE PRECISION NOT NULL,
    elapsed DOUBLE PRECISION NOT NULL DEFAULT 0, retried TEXT NOT NULL DEFAULT '[]', report TEXT, UNIQUE (id, epoch)
  )`,
  `understudy_snapshots (
    run TEXT NOT NULL, epoch INTEGER NOT NULL, attempt INTEGER NOT NULL, version INTEGER NOT NULL, entry TEXT NOT NULL,
    PRIMARY KEY (run, epoch, attempt)
  )`,
  `understudy_questions (
    run TEXT NOT NULL, step TEXT NOT NULL, question TEXT NOT NULL, approved INTEGER, answered_at DOUBLE PRECISION,
    PRIMARY KEY (run, step)
  )`
]

/** Each step can be repeated, so a process that dies here leaves nothing that the next cannot finish. */
export const createTables = (sql: SqlClient): Effect.Effect<void, unknown> =>
  Effect.gen(function* () {
    yield* sql.withTransaction(
      Effect.zipRight(
        Effect.forEach(definitions, (definition) => sql.unsafe(`CREATE TABLE IF NOT EXISTS ${definition}`)),
        sql`INSERT INTO understudy_store VALUES (${FORMAT}, 0) ON CONFLICT DO NOTHING`
      )
    )
    yield* Layer.build(SqlMessageStorage.layerWith({ prefix }))
    yield* sql`CREATE INDEX IF NOT EXISTS understudy_messages_entity_idx ON understudy_messages (entity_id)`
    yield* Layer.build(SqlRunnerStorage.layerWith({ prefix }))
  }).pipe(
    Effect.scoped,
    Effect.provide([ShardingConfig.layer({ shardLockDisableAdvisory: true }), Layer.succeed(SqlClient, sql)])
  )

/** Whether a store with these tables is set up. It only reads, and fails if the store is not ours to write. */
export const inspect = (
  database: Database,
  tables: ReadonlyArray<string>,
  mayCreate: boolean
): Effect.Effect<boolean, DurableError> =>
  Effect.gen(function* () {
    const { sql, name } = database
    if (tables.length === 0) return mayCreate ? false : yield* fail("not_found", `${name} holds no runs`)
    const rows = tables.includes("understudy_store") ? yield* guard(database, sql`SELECT * FROM understudy_store`) : []
    const format = Number(rows[0]?.format)
    if (format > FORMAT) {
      const formats = `has format ${format}, and this release reads format ${FORMAT}`
      return yield* fail("newer", `${name} ${formats}. It was left as it is: upgrade Understudy to open it`)
    }
    if (format !== FORMAT) return yield* fail("foreign", `${name} is not an Understudy store, and was left as it is`)
    // It is the last to be made.
    return tables.includes("understudy_locks")
  })
