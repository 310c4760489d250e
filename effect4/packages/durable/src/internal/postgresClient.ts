/**
 * Connects to PostgreSQL on Effect 4. Its driver reads no `PG*` variable and ignores a URL's certificates, so the URL is
 * read here, with the parser that Effect 3's driver uses. One URL then names the same store on both lines.
 */
import * as PgClient from "@effect/sql-pg/PgClient"
import * as Effect from "effect/Effect"
import type { Reactivity } from "effect/reactivity/Reactivity"
import * as Record from "effect/Record"
import * as Redacted from "effect/Redacted"
import type * as Scope from "effect/Scope"
import type { SqlClient } from "effect/sql/SqlClient"
import type { ConnectionOptions } from "node:tls"
import { parse } from "pg-connection-string"

type Settings = Pick<PgClient.PgClientConfig, "applicationName" | "connectTimeout">

/** PostgreSQL's own limit. The driver's default is 16 MiB, and it could not read back a larger record. */
const MAX_ROW_BYTES = 2 ** 30

/** A mode that is not known asks for TLS too. */
const tlsOf = (mode: string | undefined): boolean | ConnectionOptions =>
  mode === "no-verify" ? { rejectUnauthorized: false } : Boolean(mode) && mode !== "disable" && mode !== "allow"

/** The server's settings that a URL may give, beside `options`. */
const PARAMETERS = ["statement_timeout", "lock_timeout", "idle_in_transaction_session_timeout"]

const configOf = (url: string, settings: Settings): PgClient.PgClientConfig => {
  const { host, port, user, password, database, options, ssl, application_name, ...rest } = parse(url)
  const { PGHOST, PGPORT, PGUSER, PGPASSWORD, PGDATABASE, PGOPTIONS, PGSSLMODE } = process.env
  const first = (...values: ReadonlyArray<string | null | undefined>): string | undefined =>
    values.find(Boolean) ?? undefined
  const secret = first(password, PGPASSWORD)
  return {
    ...settings,
    applicationName: first(application_name, settings.applicationName),
    host: first(host?.replace(/^\[(.*)\]$/, "$1"), PGHOST),
    port: Number(first(port, PGPORT) ?? 5432),
    username: first(user, PGUSER),
    password: secret === undefined ? undefined : Redacted.make(secret),
    database: first(database, PGDATABASE),
    startupOptions: first(options, PGOPTIONS),
    startupParameters: Record.filter(rest, (value, name): value is string => PARAMETERS.includes(name) && value !== ""),
    // The parser's types allow a null certificate, but it never gives one.
    ssl: ssl === undefined || typeof ssl === "string" ? tlsOf(ssl ?? PGSSLMODE) : (ssl as boolean | ConnectionOptions)
  }
}

export const connect = (
  url: Redacted.Redacted,
  settings: Settings
): Effect.Effect<SqlClient, unknown, Reactivity | Scope.Scope> =>
  Effect.flatMap(
    Effect.try(() => configOf(Redacted.value(url), settings)),
    // A prepared statement belongs to one connection, and a pooler may give the next transaction another.
    (config) => PgClient.make({ ...config, prepare: false, maxMessageSize: MAX_ROW_BYTES })
  )
