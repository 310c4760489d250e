/** A process that takes its share of a store's submitted runs, and those of any worker that dies or freezes. */
import * as Redact from "@understudy/core/Redact"
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as FiberSet from "effect/FiberSet"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as LogLevel from "effect/LogLevel"
import type * as Scope from "effect/Scope"
import { DurableError } from "./DurableError.js"
import { isHeld } from "./internal/claim.js"
import { Handover, workerEngine } from "./internal/cluster.js"
import { Assigned } from "./internal/registration.js"
import { payloadOf, runOf } from "./internal/rows.js"
import { explain, fail, guard, inRealTime, Store } from "./internal/store.js"

/** A submitted run. */
export interface Assignment {
  readonly id: string
  readonly payload: unknown
}

/** How a worker runs. */
export interface Options {
  /** The most runs at once. Default 16. */
  readonly concurrency?: number | undefined
}

const isTemporary = (error: unknown): boolean =>
  error instanceof DurableError && ["busy", "lost", "unavailable"].includes(error.reason)

/**
 * A worker, for as long as the layer is open. `work` rebuilds the tasks and gives them to `Durable.run` or
 * `Durable.stream` with the same ID. If it fails, the run is left as it was with that `problem`, until it is submitted
 * again.
 *
 * @example
 * ```ts
 * import type { Task } from "@understudy/core"
 * import { Durable, Worker } from "@understudy/durable"
 * import { Layer } from "effect"
 *
 * declare const tasksFor: (payload: unknown) => Record<string, Task.Task<number>>
 *
 * const worker = Layer.launch(Worker.layer(({ id, payload }) => Durable.run(tasksFor(payload), { id })))
 * ```
 */
export const layer = <E, R>(
  work: (assignment: Assignment) => Effect.Effect<unknown, E, R>,
  { concurrency = 16 }: Options = {}
): Layer.Layer<never, DurableError, Exclude<R, Scope.Scope> | Store> =>
  Layer.scopedDiscard(
    Effect.gen(function* () {
      if (!Number.isSafeInteger(concurrency) || concurrency < 1) {
        return yield* fail(
          "invalid",
          `A worker's concurrency must be a whole number of at least 1, but is ${concurrency}`
        )
      }
      const database = yield* Store
      const { sql } = database
      const room = yield* Effect.makeSemaphore(concurrency)

      const reject = (id: string, error: unknown): Effect.Effect<unknown, DurableError> => {
        const problem = Redact.text(explain(error), database.secrets).replaceAll("\0", "").slice(0, 2_000)
        return guard(database, sql`UPDATE understudy_runs SET problem = ${problem} WHERE id = ${id}`)
      }

      /** Gives whether the worker is done with the run. */
      const tryOnce = (id: string): Effect.Effect<boolean, DurableError, Exclude<R, Scope.Scope>> =>
        Effect.gen(function* () {
          const before = yield* runOf(database, id)
          if (before.state !== "open" || before.problem !== null) return true
          if (isHeld(before)) return false
          const { payload } = yield* payloadOf(database, id)
          const worked = Effect.scoped(Effect.suspend(() => work({ id, payload: payload ?? undefined })))
          const assigned = Effect.mapInputContext(worked, (context: Context.Context<Exclude<R, Scope.Scope>>) =>
            Context.add(context, Assigned, id)
          )
          const exit = yield* Effect.exit(room.withPermits(1)(assigned))
          const error = exit._tag === "Failure" ? Cause.squash(exit.cause) : undefined
          if (exit._tag === "Failure" && !isTemporary(error)) yield* reject(id, error)
          else if (exit._tag === "Success" && (yield* runOf(database, id)).epoch === before.epoch) {
            yield* reject(id, "it returned without calling Durable.run with the run's ID")
          }
          return false
        })

      const seeThrough = (id: string): Effect.Effect<void, never, Exclude<R, Scope.Scope>> =>
        Effect.gen(function* () {
          const isDone = Effect.catchAll(tryOnce(id), (error) => Effect.succeed(!isTemporary(error)))
          while (!(yield* isDone)) yield* inRealTime(Effect.sleep("250 millis"))
        })

      // The run goes on here if the cluster moves its workflow, so a worker that joins interrupts nothing.
      const fork = yield* FiberSet.makeRuntime<Exclude<R, Scope.Scope>>()
      const handler = Handover.toLayer(({ id }) => Effect.suspend(() => Fiber.join(fork(seeThrough(id)))))
      const started = Layer.build(Layer.provide(handler, workerEngine(database)))
      yield* guard(database, started.pipe(Effect.withTracerEnabled(false), Logger.withMinimumLogLevel(LogLevel.None)))
    })
  )
