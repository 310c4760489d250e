/** Connects to a SQLite file on Effect 4. */
import * as LibsqlClient from "@effect/sql-libsql/LibsqlClient"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { Reactivity } from "effect/reactivity/Reactivity"
import * as Scope from "effect/Scope"
import * as SqlClient from "effect/sql/SqlClient"
import * as Statement from "effect/sql/Statement"

/**
 * A client with one connection, which takes a turn for each statement or transaction. The transactions must be the
 * driver's own, since it rolls back at once one that a statement has begun.
 */
export const connect = (
  url: URL,
  takeTurn: Effect.Effect<unknown, never, Scope.Scope>
): Effect.Effect<SqlClient.SqlClient, unknown, Reactivity | Scope.Scope> =>
  Effect.gen(function* () {
    const driver = yield* LibsqlClient.make({ url, intMode: "bigint", concurrency: 1 })
    const { transactionService } = driver
    const client = yield* SqlClient.make({
      driver: driver.driver,
      acquirer: Effect.andThen(takeTurn, driver.reserve),
      transactionService,
      compiler: Statement.makeCompilerSqlite(),
      spanAttributes: [["db.system.name", "sqlite"]]
    })
    const withTransaction: SqlClient.SqlClient["withTransaction"] = (work) =>
      Effect.flatMap(Effect.serviceOption(transactionService), (outer) =>
        Option.isSome(outer)
          ? driver.withTransaction(work)
          : Effect.scopedWith((turn) => Effect.andThen(Scope.provide(takeTurn, turn), driver.withTransaction(work)))
      )
    return Object.assign(client, { withTransaction })
  })
