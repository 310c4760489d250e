/** Fan-outs that survive a crash. The tasks, the options, the audit and the report are those of `Fanout.run`. */
import type { Needs, Outcomes, Tasks } from "@understudy/core/Fanout"
import type { Outcome } from "@understudy/core/Outcome"
import type { Report } from "@understudy/core/Report"
import type * as Task from "@understudy/core/Task"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { NoInfer } from "effect/Types"
import type { DurableError } from "./DurableError.js"
import { handOver } from "./internal/cluster.js"
import { matching, type Options, register } from "./internal/registration.js"
import { refreshed } from "./internal/rows.js"
import { advance, replay, type RunInput, runInputOf } from "./internal/session.js"
import { fail, guard, inRealTime, Store } from "./internal/store.js"
import { durableStream, type StreamOptions } from "./internal/streaming.js"

export type { Schemas } from "./internal/codec.js"
export type { Options } from "./internal/registration.js"
export type { StreamOptions } from "./internal/streaming.js"

/** The runtime erases each task's types, and the signatures in this file put them back. */
const begin = <A>(
  where: string,
  tasks: Tasks,
  options: Options<unknown>,
  use: (input: RunInput) => Effect.Effect<unknown, DurableError>
): Effect.Effect<A, DurableError, Store> =>
  Effect.flatMap(
    Store,
    (database) => use(runInputOf(where, database, tasks, options)) as Effect.Effect<A, DurableError>
  )

/**
 * Starts the run of this ID in this process, or goes on with it.
 *
 * One that has ended gives its report again and runs nothing, so a change to its limits or policy takes effect only
 * after `Runs.retry`. `stopWhen` and interruption leave the run to be resumed. Events are given again as records are
 * replayed. An attempt that a crash cut off stays in its task's `attempts` as `interrupted`, if any of it was saved.
 *
 * Inputs are compared with the stored ones as JSON. Bytes, `Headers`, `FormData` and a `Request`'s method, URL and
 * headers count too. Functions, private fields, a `Request`'s body, a `Blob`'s bytes and anything over 100 levels deep
 * do not. A `repair` or `split` that is asked again must give the same inputs, credentials aside.
 *
 * @example
 * ```ts
 * import type { Task } from "@understudy/core"
 * import { Durable, Store } from "@understudy/durable"
 * import { Effect } from "effect"
 *
 * declare const tasks: Record<string, Task.Task<number>>
 *
 * const report = Durable.run(tasks, { id: "prices", concurrency: 4 }).pipe(Effect.provide(Store.layer("runs.db")))
 * ```
 */
export const run = <const T extends Tasks, R = never>(
  tasks: T,
  options: Options<R>
): Effect.Effect<Report<Outcomes<T>>, DurableError, Needs<T> | NoInfer<R> | Store> =>
  begin("Durable.run", tasks, options, (input) =>
    Effect.flatMap(register(input.database, input), (run) => advance(input, run))
  )

/**
 * `Fanout.stream` with a store, resumed by key.
 *
 * Give it the whole input each time: keys that are new are run, and the others go on from their records. An outcome is
 * `replayed` if a consumer of this ID has finished with it before. A consumer has finished with an outcome when it asks
 * for the next, drops it or ends the stream, so save each before any buffering. To survive a power cut, sync the file
 * too.
 *
 * - A known key with another input is a `mismatch`, and a key that comes twice is `invalid`. The outcomes before it are
 *   given first. Keys are stored unmasked.
 * - `deadline` and `budget.time` start afresh with each call, and only stop the stream: no task gives up early on a
 *   wait that would outlast them. The rest of the budget is for the whole run.
 * - A task from `Task.afterOutcomes` starts afresh when its input has changed. If it has made a write it keeps its
 *   result and its `lacks`, or is a `mismatch` if it was made with none.
 *
 * @example
 * ```ts
 * import type { Outcome, Task } from "@understudy/core"
 * import { Durable } from "@understudy/durable"
 * import { type Effect, Stream } from "effect"
 *
 * declare const tasks: Stream.Stream<readonly [string, Task.Task<number>]>
 * declare const append: (outcome: Outcome.Outcome<number>) => Effect.Effect<void>
 *
 * const program = Durable.stream(tasks, { id: "invoices" }).pipe(
 *   Stream.filter((outcome) => !outcome.replayed),
 *   Stream.runForEach(append)
 * )
 * ```
 *
 * @experimental
 */
export const stream = <T extends Task.Any, E, RInput, R = never, EEnd = never, REnd = never>(
  tasks: Stream.Stream<readonly [key: string, task: T], E, RInput>,
  options: StreamOptions<R, EEnd, REnd>
): Stream.Stream<
  Outcome<Task.Output<T>>,
  NoInfer<E | EEnd> | DurableError,
  NoInfer<RInput | Task.Needs<T> | R | REnd> | Store
> => Stream.unwrap(Effect.map(Store, (database) => durableStream(database, tasks, options))) as Stream.Stream<never> // As in `begin`.

/**
 * Leaves the run for a worker to start or go on with, and returns at once. Doing it twice does no harm.
 *
 * @example
 * ```ts
 * import type { Task } from "@understudy/core"
 * import { Durable } from "@understudy/durable"
 *
 * declare const tasks: Record<string, Task.Task<number>>
 *
 * const submitted = Durable.submit(tasks, { id: "prices", payload: ["tea", "gin"] })
 * ```
 */
export const submit = (
  tasks: Tasks,
  options: Pick<Options, "id" | "payload" | "allowAdded">
): Effect.Effect<void, DurableError, Store> =>
  begin("Durable.submit", tasks, options, (input) =>
    Effect.zipRight(register(input.database, input), handOver(input.database, options.id))
  )

/**
 * `submit`, for a run whose worker makes the input from the payload and calls `Durable.stream`. One that has ended is
 * reopened, since its input may have grown.
 *
 * @example
 * ```ts
 * import { Durable } from "@understudy/durable"
 *
 * const submitted = Durable.submitStream({ id: "invoices", payload: { file: "invoices.csv" } })
 * ```
 *
 * @experimental
 */
export const submitStream = (
  options: Pick<Options, "id" | "payload" | "allowAdded">
): Effect.Effect<void, DurableError, Store> =>
  Effect.gen(function* () {
    const database = yield* Store
    const { id } = yield* register(database, { kind: "stream", options, given: [] })
    yield* guard(database, database.sql`UPDATE understudy_runs SET state = 'open' WHERE id = ${id}`)
    yield* handOver(database, id)
  })

/**
 * Waits, for as long as it takes, until another process has finished the run or left it waiting for an answer. It then
 * replays the records, so give it the options that the run had. It runs no subagent, and fails with `not_found` if the
 * run is removed.
 *
 * @example
 * ```ts
 * import type { Task } from "@understudy/core"
 * import { Durable } from "@understudy/durable"
 * import { Effect } from "effect"
 *
 * declare const tasks: Record<string, Task.Task<number>>
 *
 * const report = Effect.flatMap(Durable.submit(tasks, { id: "prices" }), () => Durable.join(tasks, { id: "prices" }))
 * ```
 */
export const join = <const T extends Tasks, R = never>(
  tasks: T,
  options: Omit<Options<R>, "payload" | "stopWhen">
): Effect.Effect<Report<Outcomes<T>>, DurableError, Needs<T> | NoInfer<R> | Store> =>
  begin("Durable.join", tasks, options, (input) =>
    Effect.gen(function* () {
      const run = yield* matching(input.database, input)
      const { id } = options
      while (true) {
        const { state, problem } = yield* refreshed(input.database, run)
        if (state !== "open") return yield* replay(input, run)
        if (problem !== null) return yield* fail("rejected", `A worker could not start the run "${id}": ${problem}`)
        yield* inRealTime(Effect.sleep("200 millis"))
      }
    })
  )
