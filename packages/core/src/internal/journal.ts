/**
 * Attempts and decisions under a journal. What is recorded is replayed without waiting for anything, and whatever
 * depends on the time or on other tasks is recorded, so a replay takes the same path. The exception is the run's
 * barrier: nothing is recorded behind it, so a task that it stopped goes on if it is ever lifted.
 */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { Attempt, Grounding } from "../Attempt.js"
import * as Failure from "../Failure.js"
import { type Journal, type Recorder, UnsafeJournal } from "../UnsafeJournal.js"
import { audit } from "./audit.js"
import type { Live } from "./live.js"
import type { Meter } from "./meter.js"
import { sleepUntil } from "./retry.js"
import type { Run } from "./run.js"
import { outOfTime } from "./timer.js"
import { hasLanded } from "./work.js"

/** What is needed of a job, which imports this file. */
interface Job {
  readonly run: Run
  readonly key: string
  readonly grounding: Grounding
  readonly running: ReadonlyArray<Live>
  decidedAt: number | undefined
}

/** Halting the whole fan-out at its deadline could cut a replay short, so each live wait minds the deadline itself. */
const orWhenLate = <A, E>(
  { run }: Job,
  wait: Effect.Effect<A, E>,
  late: () => Effect.Effect<A, E>
): Effect.Effect<A, E> =>
  run.deadline === Infinity ? wait : Effect.raceFirst(wait, Effect.flatMap(sleepUntil(run.deadline), late))

/** Replays a decision, or takes and records it. Behind the run's barrier it is `otherwise`. */
export const decision = <A>(
  journal: Journal,
  job: Job,
  id: string,
  decide: Effect.Effect<A>,
  otherwise: A
): Effect.Effect<A> =>
  Effect.suspend(() => {
    const step = { key: job.key, id }
    const decided = journal.decided(step)
    job.decidedAt = decided?.at
    // A fan-out that a policy starts is not part of this run.
    const live = Effect.mapInputContext(decide, (context: Context.Context<never>) =>
      Context.omit(UnsafeJournal)(context as Context.Context<UnsafeJournal>)
    )
    if (decided) {
      const recorded = decided.value as A // The journal gives back what it was given.
      if (!decided.isMasked || job.run.barrier) return Effect.succeed(recorded)
      const again = orWhenLate(job, live, () => Effect.succeed(recorded))
      return Effect.map(again, (fresh) => (Predicate.hasProperty(fresh, "value") ? fresh : recorded))
    }
    if (job.run.barrier) return Effect.succeed(otherwise)
    return Effect.flatMap(
      orWhenLate(job, Effect.asSome(live), () => Effect.succeedNone),
      (taken) => {
        if (taken._tag === "None") return Effect.succeed(otherwise)
        const at = (job.decidedAt = job.run.setting.alarm.now())
        return journal.decide(step, { at, value: taken.value }) as Effect.Effect<A> // As above.
      }
    )
  })

/** The next attempt of one pursuit. */
export interface Turn {
  readonly job: Job
  readonly id: string
  readonly meter: Meter | undefined
  /** Audits a record, and adds it to the trail. */
  readonly admit: (record: Attempt) => Attempt
  /** Notes that an earlier process spent this long on the pursuit. */
  readonly took: (millis: number) => void
  readonly start: (recorder: Recorder, close: (record: Attempt) => Attempt) => Effect.Effect<Attempt, Failure.Failure>
}

const record = (recorder: Recorder, { job, admit, start }: Turn): Effect.Effect<Attempt, Failure.Failure> => {
  let closed: Attempt | undefined
  const close = (made: Attempt): Attempt => (closed = audit(made, job.grounding))
  // A running attempt has a timer of its own.
  const late = (): Effect.Effect<never, Failure.Failure> =>
    closed || job.running.some(({ terms }) => terms.recorder === recorder) ? Effect.never : Effect.fail(outOfTime())
  return orWhenLate(job, start(recorder, close), late).pipe(
    Effect.map(admit),
    Effect.onInterrupt(() =>
      Effect.sync(() => {
        const cutOff = closed && admit(closed)
        if (cutOff) recorder.changed(() => cutOff)
      })
    )
  )
}

/** Replays an attempt, or makes and records it. It fails only if the attempt may not start. */
export const journalledAttempt = (journal: Journal, turn: Turn): Effect.Effect<Attempt, Failure.Failure> =>
  Effect.gen(function* () {
    const { job, id, meter } = turn
    const step = { key: job.key, id }
    const replay = (past: Attempt): Attempt => {
      if (meter !== job.run.meter) meter?.recall(past.usage)
      turn.took(past.endedAt - past.startedAt)
      return turn.admit(past)
    }
    const { cutOff, ended } = journal.past(step)
    // One that was stopped just as it finished has a value, and one that wrote must not run again.
    const final = cutOff.map(replay).find((past) => !past.failure || hasLanded(past))
    if (final) return final
    if (ended) return replay(ended)

    // Which budget is named depends on when it is asked.
    const spent = meter?.reached()
    if (spent) {
      const { reason, message } = job.run.barrier ?? spent
      const why = { reason, message }
      const said = yield* decision(journal, job, `${id}/refused`, Effect.succeed(why), undefined)
      return yield* said ? Failure.make("budget", said) : (job.run.barrier ?? spent)
    }
    const { barrier } = job.run
    return yield* barrier ?? record(journal.recorder(step), turn)
  })
