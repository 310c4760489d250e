/** Looks at and steers the runs of a store, without their tasks. Nothing here runs a subagent. */
import type * as Report from "@understudy/core/Report"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { DurableError } from "./DurableError.js"
import { isHeld } from "./internal/claim.js"
import { handOver } from "./internal/cluster.js"
import { removeIf } from "./internal/removal.js"
import { reopeningOf } from "./internal/reopening.js"
import * as Rows from "./internal/rows.js"
import { replayAsJson } from "./internal/session.js"
import { type Database, fail, guard, LONG, Store } from "./internal/store.js"
import { setRetried, tasksOf } from "./internal/tasks.js"

/**
 * A `queued` run is left for a worker. A `stopped` one was killed, stopped, answered or retried, and goes on when it is
 * run again. A `waiting` one has done all that it can until a question is answered.
 */
export type Status = "queued" | "running" | "stopped" | "waiting" | "finished"

/** A run, in a list. */
export interface Summary {
  readonly id: string
  readonly status: Status
  /** Milliseconds since 1970, on the database's clock. */
  readonly createdAt: number
  /** When it was last run, answered or retried. */
  readonly updatedAt: number
  /** Why a worker could not start it. */
  readonly problem: string | undefined
}

/** A run, with what was stored beside it. */
export interface Run extends Summary {
  readonly payload: unknown
}

/** What a task waits to be told. */
export interface Question {
  readonly run: string
  /** The task's key. */
  readonly key: string
  readonly text: string
}

/** What `retry` did with a run's missing tasks and the results that lack them, by key. */
export interface Retry {
  readonly retried: ReadonlyArray<string>
  /** These made a write that may have landed, so they never run again. */
  readonly withheld: ReadonlyArray<string>
}

const statusOf = (run: Rows.Run): Status => {
  if (run.state !== "open") return run.state
  if (isHeld(run)) return "running"
  return run.submitted && run.problem === null ? "queued" : "stopped"
}

const summarize = (run: Rows.Run): Summary => ({
  id: run.id,
  status: statusOf(run),
  createdAt: Math.round(run.created_at),
  updatedAt: Math.round(run.seen_at),
  problem: run.problem ?? undefined
})

const allRuns = (database: Database): Effect.Effect<ReadonlyArray<Rows.Run>, DurableError> => {
  const { sql } = database
  return Rows.read(
    database,
    Rows.Run,
    sql`SELECT ${Rows.runColumns(sql)} FROM understudy_runs ORDER BY created_at DESC, id`
  )
}

/**
 * Every run, the newest first.
 *
 * @example
 * ```ts
 * import { Runs } from "@understudy/durable"
 * import { Effect } from "effect"
 *
 * const waiting = Effect.map(Runs.list, (runs) => runs.filter(({ status }) => status === "waiting"))
 * ```
 */
export const list: Effect.Effect<ReadonlyArray<Summary>, DurableError, Store> = Store.pipe(
  Effect.flatMap(allRuns),
  Effect.map((runs) => runs.map(summarize))
)

/**
 * One run, with its payload. It fails with `not_found` if there is none.
 *
 * @example
 * ```ts
 * import { Runs } from "@understudy/durable"
 * import { Effect } from "effect"
 *
 * const isDone = Effect.map(Runs.get("prices"), ({ status }) => status === "finished")
 * ```
 */
export const get = (id: string): Effect.Effect<Run, DurableError, Store> =>
  Effect.gen(function* () {
    const database = yield* Store
    const run = yield* Rows.runOf(database, id)
    return { ...summarize(run), payload: (yield* Rows.payloadOf(database, id)).payload ?? undefined }
  })

/**
 * The report of a run, as JSON. In one that has not ended, a task that is still to finish is missing, as `interrupted`.
 *
 * It reads the whole run into memory, a stream too. A report of over 100 million characters is made again from the
 * records, and shows values as their schemas encoded them.
 *
 * @example
 * ```ts
 * import { Runs } from "@understudy/durable"
 * import { Effect } from "effect"
 *
 * const gaps = Effect.map(Runs.report("prices"), ({ tasks }) => tasks.filter(({ status }) => status === "gap"))
 * ```
 */
export const report = (id: string): Effect.Effect<Report.Json, DurableError, Store> =>
  Effect.gen(function* () {
    const database = yield* Store
    const stored = yield* Rows.reportOf(database, id)
    if (stored.report) return stored.report
    return yield* replayAsJson(database, yield* Rows.runOf(database, id), yield* tasksOf(database, id))
  })

/**
 * The unanswered questions of one run, or of all. A nested task's question about its turns is never stored.
 *
 * @example
 * ```ts
 * import { Runs } from "@understudy/durable"
 * import { Effect } from "effect"
 *
 * const lines = Effect.map(Runs.questions("prices"), (open) => open.map(({ key, text }) => `${key}: ${text}`))
 * ```
 */
export const questions = (id?: string): Effect.Effect<ReadonlyArray<Question>, DurableError, Store> =>
  Effect.gen(function* () {
    const database = yield* Store
    if (id !== undefined) yield* Rows.runOf(database, id)
    return (yield* Rows.questionsOf(database, id))
      .filter(({ approved }) => approved === null)
      .map(({ run, step: [key], question }) => ({ run, key, text: question }))
  })

/** Changes a run while it is locked. If that leaves work to do in a submitted run, the workers get it back. */
const amend = <A>(
  id: string,
  change: (database: Database, run: Rows.Run) => Effect.Effect<A, unknown>
): Effect.Effect<A, DurableError, Store> =>
  Effect.gen(function* () {
    const database = yield* Store
    const { sql } = database
    // A holder's heartbeat keeps the time itself.
    const touch = sql`UPDATE understudy_runs SET seen_at = ${Rows.now(sql)} WHERE id = ${id} AND holder IS NULL`
    const changed = Effect.flatMap(Rows.lockRun(database, id), (run) => change(database, run))
    const result = yield* guard(database, sql.withTransaction(Effect.zipLeft(changed, touch)), LONG)
    const { state, submitted } = yield* Rows.runOf(database, id)
    if (state === "open" && submitted) yield* handOver(database, id)
    return result
  })

/**
 * Answers the question of the task `key`.
 *
 * The task goes on when the run is next run; a worker does that by itself. At a turn limit, a yes gives it more turns,
 * and a no leaves it its other recoveries. Tasks that come after it wait for the answer too, even with
 * `Task.afterSettled`.
 *
 * @example
 * ```ts
 * import { Runs } from "@understudy/durable"
 *
 * const approved = Runs.answer("refunds", "order-17", true)
 * ```
 */
export const answer = (id: string, key: string, approved: boolean): Effect.Effect<void, DurableError, Store> =>
  amend(id, (database) =>
    Effect.gen(function* () {
      const { sql } = database
      const asked = (yield* Rows.questionsOf(database, id)).find((one) => one.step[0] === key && one.approved === null)
      if (!asked) return yield* fail("not_found", `The run "${id}" has no open question from ${JSON.stringify(key)}`)
      yield* sql`
        UPDATE understudy_questions SET approved = ${approved ? 1 : 0}, answered_at = ${Rows.now(sql)}
        WHERE run = ${id} AND step = ${JSON.stringify(asked.step)}`
      yield* sql`UPDATE understudy_runs SET state = 'open', report = NULL WHERE id = ${id}`
    })
  )

/**
 * Reopens a run that has ended, so that its gaps and incomplete tasks start afresh when it is next run.
 *
 * A worker does that by itself. They start with an empty `previous`. So do the results that were made without them,
 * through `Task.afterSettled`, and whatever comes after those. One that made a write is `withheld`, and keeps its
 * result and its `lacks`. Other results, and all earlier attempts, are kept. The deadline starts again, but the budget
 * does not.
 *
 * @example
 * ```ts
 * import { Runs } from "@understudy/durable"
 * import { Effect } from "effect"
 *
 * const program = Effect.gen(function* () {
 *   const { retried, withheld } = yield* Runs.retry("prices")
 *   yield* Effect.log(`${retried.length} will run again. Check these by hand: ${withheld.join(", ")}`)
 * })
 * ```
 */
export const retry = (id: string): Effect.Effect<Retry, DurableError, Store> =>
  Effect.gen(function* () {
    const run = yield* Effect.flatMap(Store, (database) => Rows.runOf(database, id))
    const notEnded = fail("invalid", `The run "${id}" has not ended. Run it to its end, then retry its gaps`)
    if (run.state === "open") return yield* notEnded
    // Reading a large run takes too long to be done under the lock.
    const { retried, withheld } = yield* Effect.flatMap(Store, (database) => reopeningOf(database, run))
    const keys = new Set(retried.map(({ key }) => key))
    yield* amend(id, (database, { salt, epoch, state }) =>
      Effect.gen(function* () {
        const { sql } = database
        if (salt !== run.salt || epoch !== run.epoch || state === "open") return yield* notEnded
        if (retried.length === 0) return
        yield* Effect.forEach(retried, ({ key, decisions }) => setRetried(sql, id, key, { epoch, decisions }))
        yield* Effect.forEach(
          (yield* Rows.questionsOf(database, id)).filter(({ step: [key] }) => keys.has(key)),
          ({ step }) => sql`DELETE FROM understudy_questions WHERE run = ${id} AND step = ${JSON.stringify(step)}`
        )
        // A new epoch, so that the process that finished the run cannot save its elapsed time over the new start.
        yield* sql`
          UPDATE understudy_runs SET state = 'open', report = NULL, elapsed = 0, epoch = epoch + 1, holder = NULL
          WHERE id = ${id}`
      })
    )
    return { retried: [...keys], withheld: withheld.map(({ key }) => key) }
  })

/**
 * Deletes a run with all its records, in one transaction. It fails with `busy` if the run is running. The ID is then
 * free: running it again starts from nothing, and repeats any write.
 *
 * @example
 * ```ts
 * import { Runs } from "@understudy/durable"
 *
 * const removed = Runs.remove("prices")
 * ```
 */
export const remove = (id: string): Effect.Effect<void, DurableError, Store> =>
  Effect.asVoid(Effect.flatMap(Store, (database) => removeIf(database, id, () => true)))

const isZero = (age: Duration.DurationInput): boolean =>
  age === 0 || Duration.isDuration(age) || (typeof age === "string" && /^0+\s+[a-z]+$/.test(age))

/** Which runs `removeOlderThan` deletes. */
export interface RemoveOptions {
  /** Also those that are queued, stopped or waiting. Default false. */
  readonly unfinished?: boolean | undefined
}

/**
 * Deletes the finished runs that were last updated at least this long ago, and gives their IDs. It never deletes one
 * that is running.
 *
 * @example
 * ```ts
 * import { Runs } from "@understudy/durable"
 *
 * const removedIds = Runs.removeOlderThan("30 days")
 * ```
 */
export const removeOlderThan = (
  age: Duration.DurationInput,
  { unfinished = false }: RemoveOptions = {}
): Effect.Effect<ReadonlyArray<string>, DurableError, Store> =>
  Effect.gen(function* () {
    const database = yield* Store
    const millis = Option.getOrElse(Option.map(Duration.decodeUnknown(age), Duration.toMillis), () => NaN)
    // `Duration` reads a negative age or NaN as zero, which would delete every run.
    if (!(millis > 0 || (millis === 0 && isZero(age)))) {
      return yield* fail("invalid", 'The age must be a duration that is not negative, such as "30 days"')
    }
    if (typeof unfinished !== "boolean") return yield* fail("invalid", "`unfinished` must be true or false")
    const isOld = (run: Rows.Run): boolean =>
      run.now - run.seen_at >= millis && (unfinished ? !isHeld(run) : run.state === "finished")
    const ids = (yield* allRuns(database)).filter(isOld).map(({ id }) => id)
    return yield* Effect.filter(ids, (id) =>
      // Another process may be removing the same runs.
      Effect.catchIf(
        removeIf(database, id, isOld),
        ({ reason }) => reason === "not_found",
        () => Effect.succeed(false)
      )
    )
  })
