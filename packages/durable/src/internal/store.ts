/** An open store, and the one way in which its errors are let out. */
import type { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import * as Redact from "@understudy/core/Redact"
import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { DurableError } from "../DurableError.js"

/** How a store is opened. */
export interface Options {
  /** Whether to set up a store where there is none. Default true. */
  readonly create?: boolean | undefined
}

interface Place {
  /** Begins a sentence about the store. */
  readonly name: string
  readonly secrets: ReadonlyArray<string>
}

export interface Database extends Place {
  readonly sql: SqlClient
}

/** The service that `Store.layer` provides. */
export class Store extends Context.Tag("@understudy/durable/Store")<Store, Database>() {}

export const fail = (reason: DurableError["reason"], message: string): DurableError =>
  new DurableError({ reason, message })

/** Other processes go by real time, so claims and polls do too, even when the tasks run on a `TestClock`. */
export const inRealTime: <A, E, R>(effect: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R> = Effect.withClock(
  Clock.make()
)

/** The innermost message, since the layers above it say only "failed". */
export const explain = (error: unknown): string => {
  const inner = Predicate.hasProperty(error, "cause") && error.cause ? explain(error.cause) : ""
  if (inner !== "") return inner
  if (error instanceof AggregateError) return explain(error.errors[0])
  return Predicate.hasProperty(error, "message") ? String(error.message) : String(error)
}

/** Bounds work on the database. A driver's error can hold the URL, so only its masked message is kept. */
export const guard = <A, R>(place: Place, work: Effect.Effect<A, unknown, R>): Effect.Effect<A, DurableError, R> =>
  work.pipe(
    Effect.timeout("1 minute"),
    Effect.catchAllCause((cause) => {
      const error = Cause.squash(cause)
      if (error instanceof DurableError) return error
      return fail("unavailable", `${place.name} cannot be used: ${Redact.text(explain(error), place.secrets)}`)
    }),
    inRealTime
  )

/** The same client, with `first` run at the start of each of its transactions. */
export const beginningWith = (sql: SqlClient, first: Effect.Effect<unknown, SqlError>): SqlClient => {
  const withTransaction: SqlClient["withTransaction"] = (work) => sql.withTransaction(Effect.zipRight(first, work))
  return Object.assign(sql.bind(undefined), sql, { withTransaction })
}
