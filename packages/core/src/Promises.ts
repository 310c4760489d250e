/** Runs subagents from code that is written with promises, and needs no import from `effect`. */
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { NoInfer } from "effect/Types"
import type { Failure } from "./Failure.js"
import * as Fanout from "./Fanout.js"
import { invoke, type PromiseContext } from "./internal/attempt/promise.js"
import { withAttempt } from "./internal/attempt/running.js"
import { classifierOf } from "./internal/classify/rejection.js"
import * as check from "./internal/definition/check.js"
import type { Subagent } from "./internal/definition/subagent.js"
import { runSingle } from "./internal/fanout/single.js"
import { outcomeStream } from "./internal/fanout/stream.js"
import { fromIterable } from "./internal/promises/iterable.js"
import { type Given, type Layers, type MustProvide, type Options, setUp } from "./internal/promises/options.js"
import { toPromise } from "./internal/promises/toPromise.js"
import type { Outcome } from "./internal/report/outcome.js"
import type { Report } from "./internal/report/report.js"
import type { PromiseDefinition } from "./Subagent.js"
import type * as Task from "./Task.js"

export type { Options }

/** The options of a fan-out, with `signal` in place of `stopWhen`. */
export interface RunOptions<R = never, L extends Layers = Layers>
  extends Options<L>, Omit<Fanout.Options<R>, "stopWhen"> {}

/** The same, for a stream. */
export interface StreamOptions<R = never, L extends Layers = Layers> extends RunOptions<R, L> {
  /**
   * Called after the last outcome if the signal, the deadline or the budget ended the reading before the input had
   * ended. Default: the loop throws that failure.
   */
  readonly onEarlyEnd?: ((why: Failure) => unknown) | undefined
}

/**
 * Runs the tasks and gives their report. An abort stops the work, and the report says what was finished and found. Bad
 * options are a `TypeError`.
 *
 * @example
 * ```ts
 * import { Promises, Report, type Subagent, Task } from "@understudy/core"
 *
 * declare const prices: Subagent.Evidence<string, number>
 *
 * const report = await Promises.run({ tea: Task.make(prices, "tea") }, { signal: AbortSignal.timeout(60_000) })
 * console.log(Report.toMarkdown(report))
 * ```
 */
export const run = <const T extends Fanout.Tasks, R = never, const L extends Layers = Layers>(
  tasks: T & NoInfer<MustProvide<L, Fanout.Needs<T> | R>>,
  ...[options]: Given<RunOptions<R, L>, NoInfer<Fanout.Needs<T> | R>>
): Promise<Report<Fanout.Outcomes<T>>> =>
  toPromise("Promises.run", options, (stopWhen) => Fanout.run<T, R>(tasks, { ...options, stopWhen }))

/**
 * Runs one subagent with its retries and its audit. It rejects with the failure itself, which carries the work done so
 * far. After an abort that is a `CrashError` whose reason is `interrupted`.
 *
 * @example
 * ```ts
 * import { Promises, type Subagent } from "@understudy/core"
 *
 * declare const prices: Subagent.Evidence<string, number>
 *
 * const price = await Promises.call(prices, "tea", { signal: AbortSignal.timeout(60_000) })
 * ```
 */
export const call = <I, A, R, const L extends Layers = Layers>(
  subagent: Subagent<I, A, R> & NoInfer<MustProvide<L, R>>,
  input: NoInfer<I>,
  ...[options]: Given<Options<L>, NoInfer<R>>
): Promise<A> =>
  toPromise("Promises.call", options, (stopWhen) => runSingle("Promises.call", subagent, input, stopWhen))

/**
 * Takes pairs of a key and a task as there is room for them, and gives each outcome as it settles. Nothing starts until
 * the first outcome is asked for, and leaving the loop stops the work. After an abort, the tasks that were read still
 * get their outcomes.
 *
 * Leaving the loop also closes the iterator, whose clean-up is waited for up to a second. A generator that is stuck in
 * an `await` is not waited for, and is closed when it next yields. If the iterator throws, the loop gives the outcomes
 * of what was read and then throws that error.
 *
 * @example
 * ```ts
 * import { Promises, type Subagent, Task } from "@understudy/core"
 *
 * declare const rows: AsyncIterable<{ readonly id: string; readonly text: string }>
 * declare const extractor: Subagent.Evidence<string, number>
 *
 * async function* tasks() {
 *   for await (const { id, text } of rows) yield [id, Task.make(extractor, text)] as const
 * }
 *
 * for await (const outcome of Promises.stream(tasks(), { concurrency: 16 }))
 *   console.log(outcome.key, outcome._tag)
 * ```
 *
 * @experimental
 */
export async function* stream<T extends Task.Any = never, R = never, const L extends Layers = Layers>(
  tasks: (AsyncIterable<readonly [key: string, task: T]> | Iterable<readonly [key: string, task: T]>) &
    NoInfer<MustProvide<L, Task.Needs<T> | R>>,
  ...[options]: Given<StreamOptions<R, L>, NoInfer<Task.Needs<T> | R>>
): AsyncIterable<Outcome<Task.Output<T>>> {
  const where = "Promises.stream"
  const { stopWhen, services } = setUp(where, options)
  const own = check.callback(where, "onEarlyEnd", options?.onEarlyEnd)
  const onEarlyEnd = (why: Failure): Effect.Effect<unknown, Failure> =>
    own ? Effect.promise(() => Promise.resolve(own(why))) : Effect.fail(why)
  const outcomes = outcomeStream(where, fromIterable(where, tasks), { ...options, stopWhen, onEarlyEnd })
  // The engine erases the tasks' types, and the signature has checked that the services are all there.
  yield* Stream.toAsyncIterable(Stream.provideLayer(outcomes as Stream.Stream<never>, services))
}

/**
 * Makes an async function the work of one ledger call, in a subagent that is written with Effect. Unlike
 * `Effect.tryPromise`, it is given the subagent's `grace` when it is stopped, and what it throws is read as in
 * `Subagent.fromPromise`.
 *
 * @example
 * ```ts
 * import { Ledger, Promises } from "@understudy/core"
 *
 * declare const search: (query: string, signal: AbortSignal) => Promise<string>
 *
 * const read = (query: string) =>
 *   Ledger.observe("search", query)(Promises.toEffect(({ signal }) => search(query, signal)))
 * ```
 *
 * @experimental
 */
export const toEffect = <A>(
  run: (context: Pick<PromiseContext, "signal" | "heartbeat">) => PromiseLike<A>,
  options?: Pick<PromiseDefinition<never, A, never, never, never, never>, "writes" | "singleRequest" | "classify">
): Effect.Effect<A, Failure> =>
  withAttempt((attempt) => {
    if (!attempt) return Effect.dieMessage("Promises.toEffect was called outside a subagent")
    const { supervisor, secrets } = attempt
    const context = { signal: supervisor.signal, heartbeat: (): void => supervisor.heartbeat() }
    return invoke(attempt, () => run(context), classifierOf({ ...options, secrets }))
  })
