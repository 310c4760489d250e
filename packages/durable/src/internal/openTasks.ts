/** The tasks of a stream between its input and its consumer, and whether each one's outcome is there to stay. */
import type { Outcome } from "@understudy/core/Outcome"
import type { Journal, Step } from "@understudy/core/UnsafeJournal"
import * as Effect from "effect/Effect"
import type { Given } from "./manifest.js"

interface OpenTask {
  readonly given: Given
  /** A consumer has finished with its outcome, and the task has not run since. */
  wasHanded: boolean
  /** It needed a policy's choice or an approval, and none was recorded. */
  isUndecided: boolean
  /** Its question was stored, to be answered later. */
  isWaiting: boolean
  /** How many of its attempts were begun in this process and are not recorded as ended. */
  unrecorded: number
}

/** A task that is missing for good ends on one of these decisions. */
const isChoice = ({ id }: Step): boolean => id.startsWith("policy/") || id.startsWith("approval/")

export class OpenTasks {
  readonly #tasks = new Map<string, OpenTask>()

  add(given: Given, wasHanded: boolean): void {
    this.#tasks.set(given.outline.key, { given, wasHanded, isUndecided: false, isWaiting: false, unrecorded: 0 })
  }

  given(key: string): Given | undefined {
    return this.#tasks.get(key)?.given
  }

  /**
   * Forgets a task, and says what its outcome is. An `unfinished` task was cut short by a stop, the deadline or the
   * budget. Like one that is `waiting` for an answer, it may end in another way when the stream is resumed.
   */
  close(outcome: Outcome, isStopped: boolean): "new" | "replayed" | "waiting" | "unfinished" {
    const task = this.#tasks.get(outcome.key)
    this.#tasks.delete(outcome.key)
    if (task?.isWaiting) return "waiting"
    // After a stop, a value can be delivered before it is recorded.
    if (!task || ("failure" in outcome ? task.isUndecided : isStopped && task.unrecorded > 0)) return "unfinished"
    return task.wasHanded ? "replayed" : "new"
  }

  /** The same journal, which also tells this how each task stands. */
  watching(journal: Journal): Journal {
    const change = ({ key }: Step, update: (task: OpenTask) => unknown): void => {
      const task = this.#tasks.get(key)
      if (task) update(task)
    }
    const { defer } = journal
    return {
      ...journal,
      defer:
        defer &&
        ((step, question) => Effect.map(defer(step, question), () => change(step, (task) => (task.isWaiting = true)))),
      decided: (step) => {
        const decided = journal.decided(step)
        if (isChoice(step)) change(step, (task) => (task.isUndecided = !decided))
        return decided
      },
      decide: (step, decision) =>
        Effect.map(journal.decide(step, decision), (value) => {
          if (isChoice(step)) change(step, (task) => (task.isUndecided = false))
          return value
        }),
      recorder: (step) => {
        const recorder = journal.recorder(step)
        change(step, (task) => {
          task.wasHanded = false
          task.unrecorded++
        })
        const recorded = Effect.sync(() => change(step, (task) => task.unrecorded--))
        return { ...recorder, ended: (attempt) => Effect.zipLeft(recorder.ended(attempt), recorded) }
      }
    }
  }
}
