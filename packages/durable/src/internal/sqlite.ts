/** A store in one SQLite file. */
import * as Reactivity from "@effect/experimental/Reactivity"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import { statSync } from "node:fs"
import { pathToFileURL } from "node:url"
import type { DurableError } from "../DurableError.js"
import { inspect, setUp } from "./setUp.js"
import { connect } from "./sqliteClient.js"
import { type Database, fail, guard, type Options, Store } from "./store.js"

/** SQLite would take a file of a byte or so for an empty database, and overwrite it. */
const SMALLEST_DATABASE = 512

/** The driver waits for a lock without yielding, so two connections of one process must never contend. */
const turn = Effect.unsafeMakeSemaphore(1)
const takeTurn = Effect.acquireRelease(turn.take(1), () => turn.release(1))

const open = (path: string, { create = true }: Options): Effect.Effect<Database, DurableError, Scope.Scope> =>
  Effect.gen(function* () {
    const label = { name: `The store ${JSON.stringify(path)}`, secrets: [] }
    const foreign = fail("foreign", `${label.name} is not an Understudy store, and was left as it is`)
    const file = yield* guard(
      label,
      Effect.try(() => statSync(path, { throwIfNoEntry: false }))
    )
    if (!file && !create) return yield* fail("not_found", `${label.name} does not exist`)
    if (file && (!file.isFile() || (file.size > 0 && file.size < SMALLEST_DATABASE))) return yield* foreign

    const sql = yield* guard(label, Effect.provide(connect(pathToFileURL(path), takeTurn), Reactivity.layer))
    yield* guard(label, sql`PRAGMA busy_timeout = 10000`)
    const database = { ...label, sql }
    const tables = guard(label, sql<{ name: string }>`SELECT name FROM sqlite_master`).pipe(
      Effect.mapError((error) => (error.message.includes("not a database") ? foreign : error))
    )
    if (!(yield* inspect(database, tables, create)).isReady) {
      // Changing the journal mode does not wait for a lock.
      const retried = Effect.retry({ times: 100, schedule: Schedule.spaced("50 millis") })
      yield* guard(label, retried(sql`PRAGMA journal_mode = WAL`))
      // SQLite's transactions exclude one another as they are.
      yield* setUp(database, tables, Effect.void)
    }
    // The driver closes without this, which would leave the records in the `-wal` file and none in a copy of the store.
    const checkpoint = Effect.zipRight(sql`PRAGMA busy_timeout = 1000`, sql`PRAGMA wal_checkpoint(TRUNCATE)`)
    yield* Effect.addFinalizer(() => Effect.ignore(guard(label, checkpoint)))
    return database
  })

export const layer = (path: string, options: Options = {}): Layer.Layer<Store, DurableError> =>
  Layer.scoped(Store, open(path, options))
