/** Writes a run's attempts, decisions and questions to the store. `history.ts` reads them. */
import type { Attempt } from "@understudy/core/Attempt"
import type { Journal, Recorder, Step } from "@understudy/core/UnsafeJournal"
import * as Deferred from "effect/Deferred"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Claim } from "./claim.js"
import { afterAltered, type Codec } from "./codec.js"
import { attemptEntry, decisionEntry, writeEntry } from "./entries.js"
import { nameOf } from "./rows.js"
import { stepRow } from "./steps.js"
import { type Database, explain, fail, inRealTime } from "./store.js"
import { makeWriter, orEndClaim } from "./writer.js"

/** The shortest pause between two rounds of snapshots, in milliseconds. */
const PAUSE = 50

/**
 * An attempt of up to this many characters is saved whole before each write. A larger one has only the write saved, or
 * its time would grow with the square of its writes. So after a kill, its latest writes are escalated as unconfirmed
 * even if they had ended.
 */
const SMALL = 4_000

export interface Recording extends Pick<Journal, "recorder" | "decide"> {
  readonly defer: NonNullable<Journal["defer"]>
  /** The steps whose questions are waiting for an answer. */
  readonly deferred: ReadonlySet<string>
}

/** Closing the scope saves what is still unsaved. If a write fails, the claim ends and its caller never goes on. */
export const record = (
  database: Database,
  claim: Claim,
  codecFor: (key: string) => Codec,
  followsAltered: (step: Step) => boolean
): Effect.Effect<Recording, never, Scope.Scope> =>
  Effect.gen(function* () {
    const { sql } = claim
    const { id: run, epoch } = claim.run
    const writer = yield* makeWriter(database, claim)
    let serial = 0

    /** Queues a step now. One that cannot be written down at all ends the claim, as a failed write does. */
    const queued = <A>(queue: () => Effect.Effect<A>): Effect.Effect<A> => {
      try {
        return queue()
      } catch (error) {
        Deferred.unsafeDone(claim.ended, fail("unavailable", `A step of "${run}" cannot be stored: ${explain(error)}`))
        return Effect.never
      }
    }

    /** For each attempt that has changed, what queues its snapshot. */
    const unsaved = new Map<Step, () => unknown>()
    const hasUnsaved = yield* Effect.makeLatch()

    const recorder = (step: Step): Recorder => {
      const heading = { ...step, epoch }
      // A stream may have forgotten the task by the time that its last snapshot is saved.
      const [codec, isAfterAltered] = [codecFor(step.key), followsAltered(step)]
      let length = 0
      let loggedWrites = 0
      let hasEnded = false
      const save = (take: () => Attempt, ended: boolean): Effect.Effect<Attempt> =>
        queued(() => {
          unsaved.delete(step)
          const attempt = take()
          const [entry, kept] = attemptEntry(codec, heading, isAfterAltered ? afterAltered(attempt) : attempt)
          length = entry.length
          hasEnded = ended
          const row = stepRow(heading, entry, { serial: serial++, ended, usage: attempt.usage })
          return Effect.as(writer.save(row, loggedWrites), kept)
        })
      return {
        changed: (snapshot) => {
          if (hasEnded) return
          unsaved.set(step, () => save(snapshot, false))
          hasUnsaved.unsafeOpen()
        },
        beforeWrite: (snapshot) => Effect.asVoid(save(() => snapshot, false)),
        logWrite: (write) =>
          length <= SMALL
            ? undefined
            : queued(() => {
                const entry = writeEntry(codec, heading, write)
                return writer.save(stepRow(heading, entry, { serial: serial++, part: ++loggedWrites }))
              }),
        ended: (attempt) => Effect.suspend(() => save(() => attempt, true))
      }
    }

    const saveSnapshots = Effect.suspend(() => {
      for (const save of unsaved.values()) save()
      return writer.flush
    })
    // Only the two sides may be interrupted. The race itself must go on in a fiber that has been.
    yield* Effect.addFinalizer(() =>
      Effect.ignore(
        Effect.raceFirst(Effect.interruptible(saveSnapshots), Effect.interruptible(Deferred.await(claim.ended)))
      )
    )
    // Large snapshots are taken less often, so that they never take over a fifth of the time.
    yield* hasUnsaved.await.pipe(
      Effect.zipRight(Effect.sleep(0)),
      Effect.zipRight(hasUnsaved.close),
      Effect.zipRight(Effect.timed(saveSnapshots)),
      Effect.flatMap(([took]) => Effect.sleep(Math.max(PAUSE, 4 * Duration.toMillis(took)))),
      Effect.forever,
      Effect.interruptible,
      Effect.forkScoped
    )

    const deferred = new Set<string>()
    return {
      recorder,
      deferred,
      decide: (step, decided) =>
        Effect.suspend(() =>
          queued(() => {
            const heading = { ...step, epoch }
            const [entry, value] = decisionEntry(codecFor(step.key), heading, decided)
            return Effect.as(writer.save(stepRow(heading, entry, { serial: serial++ })), value)
          })
        ),
      defer: (step, question) =>
        Effect.suspend(() => {
          deferred.add(nameOf(step))
          const row = { run, step: nameOf(step), question: JSON.stringify(question) }
          const insert = sql`INSERT INTO understudy_questions ${sql.insert(row)} ON CONFLICT DO NOTHING`
          return Effect.asVoid(orEndClaim(database, claim, sql.withTransaction(insert)))
        })
    } satisfies Recording
  }).pipe(inRealTime)
