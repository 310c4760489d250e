/** What is recorded of a run's tasks, as a journal replays it. */
import type { Attempt, Call } from "@understudy/core/Attempt"
import type { Decided, Earlier, Journal, Past, Step } from "@understudy/core/UnsafeJournal"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { DurableError } from "../DurableError.js"
import { type Codec, readAttempt, readDecision } from "./codec.js"
import { nameOf, questionsOf } from "./rows.js"
import { stepsOf, type StoredStep } from "./steps.js"
import { type Database, fail } from "./store.js"
import { betweenPages, PAGE, type TaskRow } from "./tasks.js"

/** One task's records, by the ID of their step. */
interface Records {
  readonly attempts: Map<string, Past>
  readonly decisions: Map<string, Decided>
  /** The series of attempts in which some work was not stored quite as it was. */
  readonly altered: Set<string>
}

const NO_PAST: Past = { cutOff: [], ended: undefined }

/** Names the series of attempts that see one another in `previous`: a whole task's, or one part's of a split. */
const seriesOf = (id: string): string => id.replace(/\d+$/, "")

/** The writes that an attempt began after its last snapshot, for each attempt that has some. */
const loggedWrites = (steps: ReadonlyArray<StoredStep>): ((entry: StoredStep["entry"]) => ReadonlyArray<Call>) => {
  const attemptOf = (entry: StoredStep["entry"]): string => `${entry.epoch}${nameOf(entry)}`
  const logged = steps.flatMap(({ entry }) => (entry.write ? [{ of: attemptOf(entry), write: entry.write }] : []))
  const byAttempt = Arr.groupBy(logged, ({ of }) => of)
  return (entry) => byAttempt[attemptOf(entry)]?.map(({ write }) => write) ?? []
}

/** The records of the tasks that have been loaded. A stream loads each as it comes, and forgets it afterwards. */
export class History {
  readonly #database: Database
  readonly #run: string
  readonly #codecFor: (key: string) => Codec
  readonly #answers: Map<string, Decided>
  readonly #records = new Map<string, Records>()
  readonly #earlier = new Map<string, { readonly attempts: Array<Attempt> } & NonNullable<TaskRow["retried"]>>()

  private constructor(
    database: Database,
    run: string,
    codecFor: (key: string) => Codec,
    answers: Map<string, Decided>
  ) {
    this.#database = database
    this.#run = run
    this.#codecFor = codecFor
    this.#answers = answers
  }

  /** It has the answers to the run's questions, and no task yet. */
  static open(database: Database, run: string, codecFor: (key: string) => Codec): Effect.Effect<History, DurableError> {
    return Effect.map(questionsOf(database, run), (questions) => {
      const answers = questions.flatMap(({ step: [key, id], approved, answered_at: at }) =>
        at === null ? [] : [[nameOf({ key, id }), { at, value: approved === 1 }] as const]
      )
      return new History(database, run, codecFor, new Map(answers))
    })
  }

  get earlier(): Earlier {
    return this.#earlier
  }

  readonly past: Journal["past"] = ({ key, id }) => this.#records.get(key)?.attempts.get(id) ?? NO_PAST

  readonly decided: Journal["decided"] = (step) =>
    this.#answers.get(nameOf(step)) ?? this.#records.get(step.key)?.decisions.get(step.id)

  /** Whether the attempt at this step is shown work that was not stored quite as it was. */
  readonly followsAltered = ({ key, id }: Step): boolean => this.#records.get(key)?.altered.has(seriesOf(id)) ?? false

  /** Whether any of a task's attempts made a write that must not be repeated. */
  hasWritten(key: string): boolean {
    const attempts = [...(this.#records.get(key)?.attempts.values() ?? [])]
    return attempts.some(({ cutOff, ended }) =>
      (ended ? [...cutOff, ended] : cutOff).some(({ writes, failure }) => writes.length > 0 || failure?.landed)
    )
  }

  /** The records are decoded here, before their tasks run, so one that no longer fits its schema costs nothing. */
  load(tasks: ReadonlyArray<TaskRow>): Effect.Effect<void, DurableError> {
    const loadPage = (page: ReadonlyArray<TaskRow>, index: number): Effect.Effect<void, DurableError> =>
      Effect.gen(this, function* () {
        if (index > 0) yield* betweenPages
        for (const { outline, retried } of page) {
          if (retried) this.#earlier.set(outline.key, { ...retried, attempts: [] })
        }
        const ids = page.map(({ task }) => task)
        const steps = yield* stepsOf(this.#database, this.#run, ids)
        const writesAfter = loggedWrites(steps)
        for (const step of steps) {
          const added = this.#add(step, step.ended ? [] : writesAfter(step.entry))
          if (Either.isRight(added)) continue
          const record = `a record of ${JSON.stringify(step.entry.key)}`
          return yield* fail("mismatch", `The run "${this.#run}" has ${record} that cannot be read: ${added.left}`)
        }
      })
    // Even a run without tasks may have a damaged record.
    return Effect.forEach(tasks.length === 0 ? [[]] : Arr.chunksOf(tasks, PAGE), loadPage, { discard: true })
  }

  forgetAnswer(step: Step): void {
    this.#answers.delete(nameOf(step))
  }

  forget(key: string): void {
    this.#records.delete(key)
    this.#earlier.delete(key)
  }

  #add({ entry, ended }: StoredStep, writes: ReadonlyArray<Call>): Either.Either<unknown, string> {
    const { key, id, decision } = entry
    const codec = this.#codecFor(key)
    const stored = entry.attempt && { ...entry.attempt, writes: [...entry.attempt.writes, ...writes] }
    const before = this.#earlier.get(key)
    if (before && entry.epoch <= before.epoch) {
      if (!stored) return Either.void
      // Changing a schema may be the very fix that the retry was for.
      const attempt = Either.orElse(readAttempt(codec.schemas, stored), () => readAttempt({}, stored))
      return Either.map(attempt, (read) => before.attempts.push(read))
    }
    const records = this.#records.get(key) ?? { attempts: new Map(), decisions: new Map(), altered: new Set() }
    this.#records.set(key, records)
    if (decision) return Either.map(readDecision(codec, id, decision), (read) => records.decisions.set(id, read))
    if (!stored) return Either.void
    if (stored.isAltered) records.altered.add(seriesOf(id))
    const past = this.past(entry)
    return Either.map(readAttempt(codec.schemas, stored), (read) =>
      records.attempts.set(id, ended ? { ...past, ended: read } : { ...past, cutOff: [...past.cutOff, read] })
    )
  }
}
