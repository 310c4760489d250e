/**
 * Connects to PostgreSQL on Effect 4. Its driver reads no `PG*` variable and ignores a URL's certificates, so the URL is
 * read here, with the parser that Effect 3's driver uses. One URL then names the same store on both lines.
 */
import * as PgClient from "@effect/sql-pg/PgClient"
import * as Effect from "effect/Effect"
import type { Reactivity } from "effect/reactivity/Reactivity"
import * as Redacted from "effect/Redacted"
import type * as Scope from "effect/Scope"
import type { SqlClient } from "effect/sql/SqlClient"
import type { ConnectionOptions } from "node:tls"
import { parse } from "pg-connection-string"

/** PostgreSQL's own limit. The driver's default is 16 MiB, and it could not read back a larger record. */
const MAX_ROW_BYTES = 2 ** 30

/** A mode that is not known asks for TLS too. */
const tlsOf = (mode: string | undefined): boolean | ConnectionOptions =>
  mode === "no-verify" ? { rejectUnauthorized: false } : Boolean(mode) && mode !== "disable"

const configOf = (url: string): PgClient.PgClientConfig => {
  const { host, port, user, password, database, options, ssl } = parse(url)
  const { PGHOST, PGPORT, PGUSER, PGPASSWORD, PGDATABASE, PGOPTIONS, PGSSLMODE } = process.env
  const first = (...values: ReadonlyArray<string | null | undefined>): string | undefined =>
    values.find(Boolean) ?? undefined
  const secret = first(password, PGPASSWORD)
  return {
    host: first(host?.replace(/^\[(.*)\]$/, "$1"), PGHOST),
    port: Number(first(port, PGPORT) ?? 5432),
    username: first(user, PGUSER),
    password: secret === undefined ? undefined : Redacted.make(secret),
    database: first(database, PGDATABASE),
    startupOptions: first(options, PGOPTIONS),
    // The parser's types allow a null certificate, but it never gives one.
    ssl: ssl === undefined || typeof ssl === "string" ? tlsOf(ssl ?? PGSSLMODE) : (ssl as boolean | ConnectionOptions)
  }
}

export const connect = (
  url: Redacted.Redacted,
  settings: Pick<PgClient.PgClientConfig, "applicationName" | "connectTimeout">
): Effect.Effect<SqlClient, unknown, Reactivity | Scope.Scope> =>
  Effect.flatMap(
    Effect.try(() => configOf(Redacted.value(url))),
    // A prepared statement belongs to one connection, and a pooler may give the next transaction another.
    (config) => PgClient.make({ ...config, ...settings, prepare: false, maxMessageSize: MAX_ROW_BYTES })
  )
