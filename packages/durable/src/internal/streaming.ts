/** One process's work on a durable stream. It gives an outcome only if a resume would give the same. */
import * as Failure from "@understudy/core/Failure"
import * as Fanout from "@understudy/core/Fanout"
import type { Outcome } from "@understudy/core/Outcome"
import type { Task } from "@understudy/core/Task"
import { asReplayed, outcomeWithEarlier, UnsafeJournal } from "@understudy/core/UnsafeJournal"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { type Claim, claim } from "./claim.js"
import { type Codec, codecOf } from "./codec.js"
import { giving, noteSaved } from "./consumer.js"
import { History } from "./history.js"
import { intake } from "./intake.js"
import { finish, recording } from "./journals.js"
import { OpenTasks } from "./openTasks.js"
import { type Options, register } from "./registration.js"
import { type Database, fail } from "./store.js"

/**
 * How a durable stream runs.
 *
 * @experimental
 */
export interface StreamOptions<R = never, EEnd = never, REnd = never> extends Omit<
  Options<R>,
  "allowAdded" | "allowLeftOut"
> {
  /**
   * The key of the last outcome that the consumer saved, such as the last line of its file. A kill can come between the
   * saving of an outcome and the store's note of it, and this closes that gap.
   */
  readonly lastSaved?: string | undefined
  /**
   * Runs after the last outcome if tasks are left for a resume, because of `stopWhen`, the deadline, the budget or an
   * open question. `Effect.fail` makes that the stream's error. Default: log a warning.
   */
  readonly onEarlyEnd?: ((why: Failure.Failure) => Effect.Effect<unknown, EEnd, REnd>) | undefined
  /** Is given each outcome that is held back because its task is left for a resume. */
  readonly onUnfinished?: ((outcome: Outcome) => Effect.Effect<unknown, EEnd, REnd>) | undefined
  /** As in `Fanout.stream`. The tasks that are left go to `onUnfinished`. */
  readonly readToEnd?: boolean | undefined
  /** Goes on with a run that `Durable.run` started, which is a stream from then on. Default: that is a `mismatch`. */
  readonly allowAdded?: boolean | undefined
}

type Outcomes = Stream.Stream<Outcome, unknown, unknown>

const stopped = (): Failure.Failure =>
  Failure.make("crash", { reason: "interrupted", message: "The run was stopped before the task finished" })

const waitingFor = ({ key, attempts }: Outcome): Failure.Failure => {
  const message = `The task ${JSON.stringify(key)} is waiting for an answer`
  return attempts.at(-1)?.asked
    ? Failure.make("permanent", { reason: "unanswered", message })
    : Failure.make("budget", { reason: "turns", message })
}

const resume = (
  database: Database,
  held: Claim,
  input: Stream.Stream<unknown, unknown, unknown>,
  options: StreamOptions<unknown, unknown, unknown>
): Outcomes =>
  Stream.unwrapScoped(
    Effect.gen(function* () {
      if (options.lastSaved !== undefined) yield* noteSaved(database, held, options.lastSaved)
      const open = new OpenTasks()
      const codecFor = (key: string): Codec => codecOf(open.given(key), options.schemas)
      const history = yield* History.open(database, held.run.id, codecFor)
      const { journal, deferred } = yield* recording(database, held, history, codecFor)
      const checkClaim = Effect.whenEffect(Deferred.await(held.ended), Deferred.isDone(held.ended))

      const give = yield* giving(database, held)
      let isStopped = false
      let earlyEnd: Failure.Failure | undefined
      let question: Failure.Failure | undefined
      const handOut = (settled: Outcome): Outcomes => {
        const outcome = outcomeWithEarlier(settled, history.earlier)
        const standing = open.close(outcome, isStopped)
        history.forget(outcome.key)
        if (standing === "replayed") return Stream.succeed(asReplayed(outcome))
        if (standing === "new") return give(outcome)
        if (standing === "waiting") question ??= waitingFor(outcome)
        else earlyEnd ??= "failure" in outcome ? outcome.failure : stopped()
        return options.onUnfinished ? Stream.execute(options.onUnfinished(outcome)) : Stream.empty
      }

      const stop = Effect.raceFirst(
        Effect.exit(options.stopWhen ?? Effect.never),
        Effect.exit(Deferred.await(held.ended))
      )
      // `Fanout.stream` checks each element.
      const tasks = intake(input, database, held, history, open) as Stream.Stream<[string, Task], unknown, unknown>
      const outcomes = Fanout.stream(tasks, {
        ...options,
        stopWhen: Effect.map(stop, () => (isStopped = true)),
        onEarlyEnd: (why) => Effect.sync(() => (earlyEnd = why))
      })

      const warn = (why: Failure.Failure): Effect.Effect<void> =>
        Effect.logWarning(`The stream "${held.run.id}" has tasks left. Run it again to go on. ${why.message}`)
      const end = Effect.gen(function* () {
        yield* checkClaim
        if (!earlyEnd) yield* finish(database, held, null, deferred)
        const why = earlyEnd ?? question
        if (why) yield* (options.onEarlyEnd ?? warn)(why)
      })
      return outcomes.pipe(
        Stream.provideService(UnsafeJournal, open.watching(journal)),
        // `flatMap` calls its function for a whole chunk at once.
        Stream.rechunk(1),
        Stream.flatMap(handOut),
        Stream.concat(Stream.execute(end))
      )
    })
  )

/** The options that the core never sees as they were given. A wrong `lastSaved` would only show as a repeated row. */
const problemWith = ({ lastSaved, onEarlyEnd }: StreamOptions<unknown, unknown, unknown>): string | undefined => {
  if (typeof (lastSaved ?? "") !== "string")
    return "lastSaved must be an outcome's key, which is a string, or undefined"
  return onEarlyEnd === undefined || typeof onEarlyEnd === "function" ? undefined : "onEarlyEnd must be a function"
}

/** The caller states the types. */
export const durableStream = (
  database: Database,
  input: Stream.Stream<unknown, unknown, unknown>,
  options: StreamOptions<unknown, unknown, unknown>
): Outcomes => {
  const { id, stopWhen, payload, allowAdded } = options
  const problem = problemWith(options)
  if (problem) return Stream.fail(fail("invalid", problem))
  return register(database, { kind: "stream", options: { id, stopWhen, payload, allowAdded }, given: [] }).pipe(
    Effect.flatMap((run) => claim(database, run)),
    Effect.map((held) => (held ? resume(database, held, input, options) : Stream.dieMessage("A stream had ended"))),
    Stream.unwrapScoped
  )
}
