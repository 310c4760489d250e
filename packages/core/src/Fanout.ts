/** Runs tasks side by side. A fan-out never fails: whatever goes wrong with a task is in its outcome. */
import * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import type { NoInfer } from "effect/Types"
import type { Attempt, Grounding } from "./Attempt.js"
import type { Failure } from "./Failure.js"
import { Fanout } from "./internal/fanout/fanout.js"
import type { Options } from "./internal/fanout/options.js"
import { outcomeStream, type StreamOptions } from "./internal/fanout/stream.js"
import type { Delivered, Outcome } from "./internal/report/outcome.js"
import type { Report } from "./internal/report/report.js"
import { checkSeal, seal } from "./internal/definition/seal.js"
import { withFiber } from "./internal/runtime.js"
import type { Ledger } from "./Ledger.js"
import type { Situation } from "./Policy.js"
import type * as Task from "./Task.js"

export type { Options } from "./internal/fanout/options.js"
export type { StreamOptions } from "./internal/fanout/stream.js"

/** A record, a tuple or an array of tasks. */
export type Tasks = Readonly<Record<string, Task.Any>> | ReadonlyArray<Task.Any>

/** The same shape as the tasks, each key with its own type. */
export type Outcomes<T extends Tasks> = { readonly [Key in keyof T]: Outcome<Task.Output<T[Key]>> }

type Each<T extends Tasks> = T extends ReadonlyArray<unknown> ? T[number] : T[keyof T]

/** What the tasks require. */
export type Needs<T extends Tasks> = Task.Needs<Each<T>>

/** A failed task, and the effect that recovers what can be recovered. */
class Takeover<out A = unknown, out R = never> implements Situation {
  readonly #effect: Effect.Effect<Outcome<A>, never, R>
  readonly key: string
  readonly prompt: string
  readonly grounding: Grounding
  readonly failure: Failure
  readonly attempts: ReadonlyArray<Attempt>
  readonly allowed: Situation["allowed"]

  /** @internal */
  constructor(token: typeof seal, situation: Situation, effect: Effect.Effect<Outcome<A>, never, R>) {
    checkSeal(token, "A takeover")
    this.#effect = effect
    this.key = situation.key
    this.prompt = situation.prompt
    this.grounding = situation.grounding
    this.failure = situation.failure
    this.attempts = situation.attempts
    this.allowed = situation.allowed
    Object.freeze(this)
  }

  /** Follows the policy. It runs at most once: running it again gives the same outcome. */
  get effect(): Effect.Effect<Outcome<A>, never, R> {
    return this.#effect
  }
}

export type { Takeover }

/** A fan-out after its first attempts and retries. Every task is in exactly one of the two lists, in its order. */
export interface Partition<T extends Tasks, R> {
  readonly successes: ReadonlyArray<Delivered<Task.Output<Each<T>>>>
  /**
   * A task whose upstream failed is here too. It starts if that upstream's takeover delivers, or with
   * `Task.afterSettled` however the takeover ends.
   */
  readonly takeovers: ReadonlyArray<Takeover<Task.Output<Each<T>>, R>>
  /** Runs the takeovers that have not run, and gives the report. */
  readonly settle: Effect.Effect<Report<Outcomes<T>>, never, R>
}

/** The engine erases each task's types, and the signatures in this file put them back. */
const begin = <A>(
  where: string,
  tasks: Tasks,
  options: Options<unknown> | undefined,
  use: (fanout: Fanout) => Effect.Effect<unknown>
): Effect.Effect<A> => withFiber((fiber) => use(new Fanout(where, fiber, tasks, options)) as Effect.Effect<A>)

const toEnd = (fanout: Fanout): Effect.Effect<Report> =>
  Effect.flatMap(fanout.partition("at once"), (partitioned) => fanout.settle(partitioned))

/**
 * Runs the tasks side by side, recovers each one as soon as it has failed, and gives the report.
 *
 * Invalid options are a defect before anything runs. Inside a subagent it shares the enclosing budget and circuits, but
 * its tasks are not entered in the ledger: `nested` does that.
 *
 * @example
 * ```ts
 * import { Fanout, Report, type Subagent, Task } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const prices: Subagent.Evidence<string, number>
 *
 * const program = Fanout.run(
 *   { tea: Task.make(prices, "tea"), gin: Task.make(prices, "gin") },
 *   { deadline: "30 seconds" }
 * ).pipe(Effect.map(Report.toMarkdown))
 * ```
 */
export const run = <const T extends Tasks, R = never>(
  tasks: T,
  options?: Options<R>
): Effect.Effect<Report<Outcomes<T>>, never, Needs<T> | NoInfer<R>> => begin("Fanout.run", tasks, options, toEnd)

/**
 * Runs tasks as part of the calling subagent's work. What they deliver is its evidence, and a task that is missing
 * travels up as `parent/child` unless it is waived.
 *
 * A missing task is made up for by a later one with the same key and input (and, in an array, the same subagent), but
 * never by a reasoning task if it needed evidence.
 *
 * @example
 * ```ts
 * import { Fanout, Subagent, Task } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const prices: Subagent.Evidence<string, number>
 *
 * // If a price is missing, the audit keeps the shorter list from being delivered.
 * const basket = Subagent.make({
 *   name: "basket",
 *   run: (items: ReadonlyArray<string>) =>
 *     Fanout.nested(items.map((item) => Task.make(prices, item))).pipe(
 *       Effect.map(({ outcomes }) => outcomes.flatMap((one) => (one._tag === "Delivered" ? [one.value] : [])))
 *     )
 * })
 * ```
 */
export const nested = <const T extends Tasks, R = never>(
  tasks: T,
  options?: Options<R>
): Effect.Effect<Report<Outcomes<T>>, never, Needs<T> | NoInfer<R> | Ledger> =>
  begin("Fanout.nested", tasks, options, (fanout) => {
    if (!fanout.run.parent) return Effect.dieMessage("Fanout.nested was called outside a subagent: use Fanout.run")
    for (const task of fanout.tasks) task.joinParent()
    return toEnd(fanout)
  })

/**
 * Runs the tasks with their retries, and leaves the takeovers to the caller. The deadline covers those too.
 *
 * @example
 * ```ts
 * import { Fanout, type Task } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const tasks: Record<string, Task.Task<string>>
 *
 * const program = Effect.gen(function* () {
 *   const { successes, takeovers, settle } = yield* Fanout.partition(tasks)
 *   yield* Effect.log(`${successes.length} delivered, ${takeovers.length} to take over`)
 *   return yield* settle
 * })
 * ```
 */
export const partition = <const T extends Tasks, R = never>(
  tasks: T,
  options?: Options<R>
): Effect.Effect<Partition<T, Needs<T> | NoInfer<R>>, never, Needs<T> | NoInfer<R>> =>
  begin("Fanout.partition", tasks, options, (fanout) =>
    Effect.map(fanout.partition("later"), (partitioned) => ({
      successes: partitioned.successes.map(({ outcome }) => outcome),
      takeovers: partitioned.failed.map((task) => new Takeover(seal, fanout.situation(task), fanout.takeOver(task))),
      settle: fanout.settle(partitioned)
    }))
  )

/**
 * Takes tasks from a stream, and gives each outcome as it settles. At most 1,024 tasks are between the input and the
 * consumer, beside the rest of the input's last chunk. If the input fails, the outcomes of the tasks that were read
 * come before its error. A deadline, `stopWhen` or a spent budget ends the reading: see `onEarlyEnd`.
 *
 * Each run of the stream is a fan-out of its own. If an element is not `[key, task]`, the outcomes of those before it
 * are given, and then the stream dies, naming its place. Inside a subagent it shares the enclosing budget and circuits,
 * but its tasks are not entered in the ledger.
 *
 * @example
 * ```ts
 * import { Fanout, type Subagent, Task } from "@understudy/core"
 * import { Effect, Stream } from "effect"
 *
 * declare const rows: Stream.Stream<{ readonly id: string; readonly text: string }>
 * declare const extractor: Subagent.Evidence<string, number>
 *
 * const tasks = Stream.map(rows, ({ id, text }) => [id, Task.make(extractor, text)] as const)
 * const program = Fanout.stream(tasks, { concurrency: 16 }).pipe(
 *   Stream.runForEach((outcome) => Effect.log(`${outcome.key}: ${outcome._tag}`))
 * )
 * ```
 *
 * @experimental
 */
export const stream = <T extends Task.Any = never, E = never, RInput = never, R = never, EEnd = never, REnd = never>(
  tasks: Stream.Stream<readonly [key: string, task: T], E, RInput>,
  options?: StreamOptions<R, EEnd, REnd>
): Stream.Stream<Outcome<Task.Output<T>>, NoInfer<E | EEnd>, NoInfer<RInput | Task.Needs<T> | R | REnd>> =>
  outcomeStream("Fanout.stream", tasks, options) as Stream.Stream<never> // As in `begin`.
