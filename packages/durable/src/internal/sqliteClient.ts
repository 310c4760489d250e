/** Connects to a SQLite file. Effect 4's driver has other transactions, and so its own version of this file. */
import type { Reactivity } from "@effect/experimental/Reactivity"
import * as LibsqlClient from "@effect/sql-libsql/LibsqlClient"
import * as SqlClient from "@effect/sql/SqlClient"
import * as Statement from "@effect/sql/Statement"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"

/**
 * A client with one connection, which takes a turn for each statement or transaction. The driver's own transactions
 * each open a new connection, which has no busy timeout and is never closed.
 */
export const connect = (
  url: URL,
  takeTurn: Effect.Effect<unknown, never, Scope.Scope>
): Effect.Effect<SqlClient.SqlClient, unknown, Reactivity | Scope.Scope> =>
  Effect.gen(function* () {
    const driver = yield* LibsqlClient.make({ url, intMode: "bigint" })
    return yield* SqlClient.make({
      acquirer: Effect.as(takeTurn, yield* driver.reserve),
      compiler: Statement.makeCompilerSqlite(),
      beginTransaction: "BEGIN IMMEDIATE",
      spanAttributes: [["db.system.name", "sqlite"]]
    })
  })
