/** Connects to PostgreSQL. Effect 4 has another driver, and so its own version of this file. */
import type { Reactivity } from "@effect/experimental/Reactivity"
import * as PgClient from "@effect/sql-pg/PgClient"
import type { SqlClient } from "@effect/sql/SqlClient"
import type { Connection } from "@effect/sql/SqlConnection"
import * as Effect from "effect/Effect"
import type * as Redacted from "effect/Redacted"
import type * as Scope from "effect/Scope"

/** The cluster sends several statements at once on the connection that it reserves, which the driver has deprecated. */
const oneAtATime = (connection: Connection): Connection => {
  const inTurn = Effect.unsafeMakeSemaphore(1).withPermits(1)
  return {
    execute: (...statement) => inTurn(connection.execute(...statement)),
    executeRaw: (...statement) => inTurn(connection.executeRaw(...statement)),
    executeValues: (...statement) => inTurn(connection.executeValues(...statement)),
    executeUnprepared: (...statement) => inTurn(connection.executeUnprepared(...statement)),
    executeStream: (...statement) => connection.executeStream(...statement)
  }
}

export const connect = (
  url: Redacted.Redacted,
  settings: Pick<PgClient.PgClientConfig, "applicationName" | "connectTimeout">
): Effect.Effect<SqlClient, unknown, Reactivity | Scope.Scope> =>
  Effect.map(PgClient.make({ url, ...settings }), (client) =>
    Object.assign(client, { reserve: Effect.map(client.reserve, oneAtATime) })
  )
