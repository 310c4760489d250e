/**
 * Which process may add to a run. Each claim raises the run's epoch, and every write checks it, so a process that was
 * taken for dead can record nothing when it wakes.
 */
import type { SqlClient } from "@effect/sql/SqlClient"
import type { SqlError } from "@effect/sql/SqlError"
import type { Fragment } from "@effect/sql/Statement"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import { readFileSync } from "node:fs"
import { hostname } from "node:os"
import type { DurableError } from "../DurableError.js"
import { now, refreshed, type Run } from "./rows.js"
import { beginningWith, type Database, fail, guard, inRealTime } from "./store.js"

/** How long a holder may be silent, in milliseconds. */
export const LEASE = 4_000

const HEARTBEAT = 500

export interface Claim {
  /** As it was when it was claimed, in the claim's own epoch. */
  readonly run: Run
  /** Its transactions fail once the claim is lost. */
  readonly sql: SqlClient
  /** The same for one statement, which is given the condition to add. It must return a row if the condition holds. */
  readonly whileHeld: (
    statement: (isHeld: Fragment) => Effect.Effect<ReadonlyArray<unknown>, SqlError>
  ) => Effect.Effect<void, SqlError>
  /** Fails when the run cannot go on in this process. */
  readonly ended: Deferred.Deferred<never, DurableError>
  /** How long the run has been running, in all. It is saved with each heartbeat. */
  elapsed: (() => number) | undefined
}

/** Saves waiting for a dead holder's lease. It can be wrong among containers, but the epoch still keeps the run safe. */
const hasExited = (holder: string): boolean => {
  const [host, pid] = holder.split(" ")
  if (host !== hostname()) return false
  try {
    process.kill(Number(pid), 0)
    // A killed process answers until its parent collects it. Linux tells such a zombie apart.
    return /^State:\s+Z/m.test(readFileSync(`/proc/${Number(pid)}/status`, "utf8"))
  } catch (error) {
    return Predicate.hasProperty(error, "code") && error.code === "ESRCH"
  }
}

export const isHeld = (run: Pick<Run, "holder" | "now" | "seen_at">): boolean =>
  run.holder !== null && run.now - run.seen_at < LEASE && !hasExited(run.holder)

/** Names the process that holds a run. */
export const holderOf = ({ holder }: Pick<Run, "holder">): string => holder?.replace(" ", ", process ") ?? "no machine"

export const busy = (run: Run): DurableError =>
  fail("busy", `The run "${run.id}" is being run on ${holderOf(run)}. Wait for it to end, or stop it`)

/**
 * Gives the run in its new epoch, or nothing if it has ended. A stream can always go on, since its input may have grown.
 * It waits for another holder's next heartbeat or lease end.
 */
const take = (database: Database, registered: Run): Effect.Effect<Run | undefined, DurableError> =>
  Effect.gen(function* () {
    const { sql } = database
    const first = yield* refreshed(database, registered)
    for (let run = first; run.state === "open" || run.kind === "stream"; run = yield* refreshed(database, run)) {
      if (!isHeld(run)) {
        const taken = sql`
          UPDATE understudy_runs
          SET epoch = epoch + 1, holder = ${`${hostname()} ${process.pid}`}, seen_at = ${now(sql)}, problem = NULL,
            state = 'open'
          WHERE id = ${run.id} AND salt = ${run.salt} AND epoch = ${run.epoch} AND state = ${run.state} RETURNING id`
        if ((yield* guard(database, taken)).length > 0) return { ...run, epoch: run.epoch + 1 }
      } else if (run.seen_at !== first.seen_at) return yield* busy(run)
      yield* Effect.sleep(100)
    }
    return undefined
  })

const hold = (database: Database, run: Run): Effect.Effect<Claim, never, Scope.Scope> =>
  Effect.gen(function* () {
    const { sql } = database
    const ended = yield* Deferred.make<never, DurableError>()
    const lost = fail("lost", `Another process took over or removed the run "${run.id}" while this one was stalled`)
    const isOurs = sql`id = ${run.id} AND salt = ${run.salt} AND epoch = ${run.epoch}`
    // A client's transactions can fail only with a `SqlError`, so this is a defect until `guard` makes it an error again.
    const check = (query: Effect.Effect<ReadonlyArray<unknown>, SqlError>): Effect.Effect<void, SqlError> =>
      Effect.flatMap(query, (rows) =>
        rows.length > 0 ? Effect.void : Effect.zipRight(Deferred.fail(ended, lost), Effect.die(lost))
      )
    // SQLite's transactions exclude one another as they are.
    const lock = sql.literal(sql.onDialectOrElse({ pg: () => "FOR KEY SHARE", orElse: () => "" }))
    const fence = check(sql`SELECT id FROM understudy_runs WHERE ${isOurs} ${lock}`)
    const whileHeld: Claim["whileHeld"] = (statement) =>
      check(statement(sql`EXISTS (SELECT id FROM understudy_runs WHERE ${isOurs} ${lock})`))
    const claim: Claim = { run, ended, sql: beginningWith(sql, fence), whileHeld, elapsed: undefined }

    const save = (isLeaving: boolean): Effect.Effect<void> =>
      Effect.suspend(() => {
        const changes = [
          sql`seen_at = ${now(sql)}`,
          ...(claim.elapsed ? [sql`elapsed = ${claim.elapsed()}`] : []),
          ...(isLeaving ? [sql`holder = NULL`] : [])
        ]
        const update = sql`UPDATE understudy_runs SET ${sql.csv(changes)} WHERE ${isOurs} RETURNING id`
        // If the database is away, the next write finds that out.
        return Effect.ignore(guard(database, Effect.interruptible(check(update))))
      })
    yield* Effect.addFinalizer(() => save(true))
    yield* save(false).pipe(Effect.schedule(Schedule.spaced(HEARTBEAT)), Effect.interruptible, Effect.forkScoped)
    return claim
  })

/** Holds the run for the length of the scope, unless it has ended. */
export const claim = (database: Database, run: Run): Effect.Effect<Claim | undefined, DurableError, Scope.Scope> =>
  Effect.uninterruptibleMask((restore) =>
    Effect.flatMap(restore(take(database, run)), (taken) => (taken ? hold(database, taken) : Effect.succeed(undefined)))
  ).pipe(inRealTime)
