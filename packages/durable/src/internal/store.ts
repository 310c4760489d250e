/** An open store, and `guard`, which turns every database error into a `DurableError`. */
import type { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import * as Redact from "@understudy/core/Redact"
import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { DurableError } from "../DurableError.js"

/** How a store is opened. */
export interface Options {
  /** Whether to set up a store where there is none. Default true. */
  readonly create?: boolean | undefined
}

export interface StoreLabel {
  /** Begins a sentence about the store. */
  readonly name: string
  readonly secrets: ReadonlyArray<string>
}

export interface Database extends StoreLabel {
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

/** An error can be its own cause. */
const MAX_CAUSES = 16

/** The innermost message, since the layers above it say only "failed". It never throws, whatever was thrown. */
export const explain = (error: unknown): string => {
  let message = ""
  try {
    for (let depth = 0, current = error; depth === 0 || (current && depth < MAX_CAUSES); depth++) {
      message = String(Predicate.hasProperty(current, "message") ? current.message : current) || message
      const cause = Predicate.hasProperty(current, "cause") ? current.cause : undefined
      current = cause ?? (current instanceof AggregateError ? current.errors[0] : undefined)
    }
    return message
  } catch {
    return message || "an error that cannot be read"
  }
}

/** Bounds work on the database. A driver's error can hold the URL, so only its masked message is kept. */
export const guard = <A, R>(
  label: StoreLabel,
  work: Effect.Effect<A, unknown, R>,
  limit: Duration.DurationInput = "1 minute"
): Effect.Effect<A, DurableError, R> =>
  work.pipe(
    Effect.timeout(limit),
    Effect.catchAllCause((cause) => {
      const error = Cause.squash(cause)
      if (error instanceof DurableError) return error
      return fail("unavailable", `${label.name} cannot be used: ${Redact.text(explain(error), label.secrets)}`)
    }),
    inRealTime
  )

/** The limit on work that grows with a run or a store: setting up, migrating, registering and removing. */
export const LONG: Duration.DurationInput = "30 minutes"

/** The same client, with `first` run at the start of each of its transactions. */
export const beginningWith = (sql: SqlClient, first: Effect.Effect<unknown, SqlError>): SqlClient => {
  const withTransaction: SqlClient["withTransaction"] = (work) => sql.withTransaction(Effect.zipRight(first, work))
  return Object.assign(sql.bind(undefined), sql, { withTransaction })
}
