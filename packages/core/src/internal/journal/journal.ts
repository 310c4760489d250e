/**
 * Attempts and decisions under a journal. What is recorded is replayed without waiting for anything, and whatever
 * depends on the time or on other tasks is recorded, so a replay takes the same path. Nothing is recorded once a task
 * can go no further, so one that a deadline or a budget stopped goes on if it is ever given more.
 */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import type { Attempt } from "../../Attempt.js"
import * as Failure from "../../Failure.js"
import type { Decided, Journal } from "../../UnsafeJournal.js"
import { audit } from "../attempt/audit.js"
import type { Series } from "../attempt/series.js"
import type { TaskState } from "../fanout/taskState.js"
import { hasLanded, waitsForAnswer } from "../report/work.js"
import { JournalledQuestions, stillWaiting } from "./questions.js"
import type { Journalling, Recorder } from "./recorder.js"
import { withoutJournal } from "./withoutJournal.js"

export interface Decision<A> extends Decided {
  readonly value: A
}

/**
 * Replays a decision, or takes it with `decide` and has any journal record it. It is `None` if the task can go no
 * further, or if `decide` gives none.
 */
export const decision = <A>(
  task: TaskState,
  id: string,
  decide: Effect.Effect<Option.Option<A>>
): Effect.Effect<Option.Option<Decision<A>>> => {
  const { journal, services } = task.run
  const step = { key: task.key, id }
  const recorded = journal?.decided(step) as Decision<A> | undefined // A journal gives back what it was given.
  if (task.barrier || (recorded && !recorded.isMasked)) return Effect.succeed(Option.fromNullable(recorded))
  return Effect.flatMap(journal ? withoutJournal(decide) : decide, (taken) => {
    // A credential was left out of the record, so the decision is taken again to have it back.
    if (recorded) {
      const hasInput = Option.isSome(taken) && Predicate.hasProperty(taken.value, "value")
      return Effect.succeedSome<Decision<A>>(hasInput ? { ...recorded, value: taken.value } : recorded)
    }
    if (Option.isNone(taken)) return Effect.succeedNone
    const decided = { at: services.clock.timestamp(), value: taken.value }
    if (!journal) return Effect.succeedSome(decided)
    return task.underWay.unlessCutOff(
      Effect.map(journal.decide(step, decided), (value) => ({ ...decided, value: value as A }))
    )
  })
}

const isLeftForResume = ({ run }: TaskState, { failure }: Attempt): boolean =>
  run.isResumable && failure?.category === "budget" && failure.reason === run.barrier?.reason

/**
 * Has any journal record the end of an attempt. One that was cut off is saved as such, and so spends no retry. If it was
 * still `isUntouched` in a source's queue, it is not saved at all.
 */
export const saveEnded = (
  task: TaskState,
  recorder: Recorder | undefined,
  ended: Attempt,
  isUntouched: boolean
): Effect.Effect<Attempt> => {
  if (!recorder) return Effect.succeed(ended)
  const save = isLeftForResume(task, ended)
    ? Effect.succeedNone
    : task.underWay.unlessCutOff(Effect.suspend(() => recorder.ended(ended)))
  return Effect.map(save, (saved) => {
    if (Option.isSome(saved)) return audit(saved.value, task.grounding, task.secrets)
    if (!isUntouched || !ended.failure) recorder.changed(() => ended)
    return ended
  })
}

/** Records which budget refused an attempt, since that depends on when it is asked. */
const refusal = (task: TaskState, id: string, spent: Failure.Failure): Effect.Effect<never, Failure.Failure> => {
  const { reason, message } = spent
  return Effect.flatMap(decision(task, `${id}/refused`, Effect.succeedSome({ reason, message })), (decided) =>
    Effect.fail(Option.isSome(decided) ? Failure.make("budget", decided.value.value) : (task.barrier ?? spent))
  )
}

/** Replays the next attempt of a series if the journal has it, and otherwise makes it. */
export const replayOrMake = (
  journal: Journal,
  series: Series,
  make: (journalling: Journalling) => Effect.Effect<Attempt, Failure.Failure>
): Effect.Effect<Attempt, Failure.Failure> => {
  const { task, meter } = series
  const step = { key: task.key, id: series.stepId("attempt") }
  const replay = (past: Attempt): Attempt => {
    series.recall(past)
    return series.add(audit(past, task.grounding, task.secrets))
  }
  const { cutOff, ended } = journal.past(step)
  // One that was stopped just as it finished has a value, and one that wrote must not run again, unless it
  // can go on from a question.
  const isFinal = (past: Attempt): boolean => !past.failure || (hasLanded(past) && !waitsForAnswer(past))
  const final = cutOff.map(replay).find(isFinal) ?? (ended && replay(ended))
  if (final) return Effect.succeed(final)
  const waiting = stillWaiting(journal, task, cutOff)
  if (waiting) return Effect.flatMap(waiting, () => Effect.fail(task.barrier ?? task.run.interruption))
  const spent = meter?.reached()
  if (spent) return refusal(task, step.id, spent)
  if (task.barrier) return Effect.fail(task.barrier)
  const recorder = journal.recorder(step)
  return make({ recorder, questions: new JournalledQuestions(journal, task, recorder, cutOff) })
}
