import * as LibsqlClient from "@effect/sql-libsql/LibsqlClient"
import * as PgClient from "@effect/sql-pg/PgClient"
import { SqlClient } from "@effect/sql/SqlClient"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import { randomUUID } from "node:crypto"
import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"

export const postgresUrl = process.env.UNDERSTUDY_TEST_POSTGRES || undefined

/** Runs SQL on a store, as someone with a database client would. */
export const query = (location: string, ...statements: ReadonlyArray<string>) => {
  const last = Effect.flatMap(SqlClient, (sql) =>
    Effect.map(
      Effect.forEach(statements, (statement) => sql.unsafe<Record<string, unknown>>(statement)),
      (results) => results.at(-1) ?? []
    )
  )
  return location.startsWith("postgres:")
    ? Effect.provide(last, PgClient.layer({ url: Redacted.make(location) }))
    : Effect.provide(last, LibsqlClient.layer({ url: `file:${location}`, intMode: "bigint" }))
}

export const folder = Effect.acquireRelease(
  Effect.sync(() => mkdtempSync(join(tmpdir(), "understudy-durable-"))),
  (path) => Effect.sync(() => rmSync(path, { recursive: true, force: true }))
)

/** The path of a SQLite file that does not exist yet. */
export const sqlite = Effect.map(folder, (path) => join(path, "runs.db"))

/** The URL of an empty schema. */
export const postgres = Effect.gen(function* () {
  const schema = `test_${randomUUID().replaceAll("-", "")}`
  yield* Effect.acquireRelease(Effect.orDie(query(postgresUrl!, `CREATE SCHEMA ${schema}`)), () =>
    Effect.ignore(query(postgresUrl!, `DROP SCHEMA ${schema} CASCADE`))
  )
  const url = new URL(postgresUrl!)
  url.searchParams.set("options", `-c search_path=${schema}`)
  return url.href
})

export const stores = [
  { name: "SQLite", fresh: sqlite },
  ...(postgresUrl ? [{ name: "PostgreSQL", fresh: postgres }] : [])
]

/** Everything that a store holds, as text. */
export const contents = (location: string) =>
  Effect.forEach(["runs", "tasks", "steps", "questions", "handovers", "messages", "replies"], (table) =>
    query(location, `SELECT * FROM understudy_${table}`)
  ).pipe(Effect.map((tables) => tables.flatMap((rows) => rows.map((row) => Object.values(row).join(" "))).join("\n")))

/** Fills an empty store from a fixture. One of format 1 has a twin that the first release wrote on PostgreSQL. */
export const restore = (location: string, fixture: string) => {
  const name = location.startsWith("postgres:") ? `${fixture}.postgres` : fixture
  const statements = readFileSync(new URL(`../fixtures/${name}.sql`, import.meta.url), "utf8")
    .trim()
    .split("\n")
  return query(location, ...statements)
}
