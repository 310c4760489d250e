/** A store in PostgreSQL, which workers on several machines can share. */
import * as Reactivity from "@effect/experimental/Reactivity"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import type { DurableError } from "../DurableError.js"
import { connect } from "./postgresClient.js"
import { addressOf } from "./postgresUrl.js"
import { inspect, setUp } from "./setUp.js"
import { beginningWith, type Database, guard, type Options, Store } from "./store.js"

/** Any number will do, so long as every release uses the same one. */
const SETUP_LOCK = 0x756e6472

const open = (location: string, { create = true }: Options): Effect.Effect<Database, DurableError, Scope.Scope> =>
  Effect.gen(function* () {
    const { url, ...label } = yield* addressOf(location)
    const connected = connect(url, { applicationName: "understudy", connectTimeout: "10 seconds" })
    const client = yield* guard(label, Effect.provide(connected, Reactivity.layer))
    // A process that freezes in a transaction would keep its locks, and so its runs, for good.
    const sql = beginningWith(client, client`SET LOCAL idle_in_transaction_session_timeout = 3000`)
    const database = { ...label, sql }

    const tables = guard(
      label,
      sql<{ name: string }>`
        SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema() AND tablename LIKE 'understudy\\_%'`
    )
    const lock = Effect.zipRight(
      // A migration can take a while over one large record.
      sql`SET LOCAL idle_in_transaction_session_timeout = 60000`,
      sql`SELECT pg_advisory_xact_lock(${SETUP_LOCK})`
    )
    if (!(yield* inspect(database, tables, create)).isReady) yield* setUp(database, tables, lock)
    return database
  })

export const layer = (url: string, options: Options = {}): Layer.Layer<Store, DurableError> =>
  Layer.scoped(Store, open(url, options))
