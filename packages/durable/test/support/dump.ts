import { Approval } from "@understudy/core"
import { Durable, Runs, Store, Worker } from "@understudy/durable"
import { Effect, Stream } from "effect"
import { start } from "./processes.js"
import { sampler } from "./sampler.js"
import { query, sqlite } from "./stores.js"
import { rows } from "./workloads.js"

/** Gives a store a run in every state, and a row of every kind. */
const addRuns = (store: string) =>
  Effect.gen(function* () {
    const hanging = yield* Effect.makeSemaphore(0)
    const { tasks, cutOff, schemas } = sampler(Effect.zipRight(hanging.release(1), Effect.never))
    const waiting = Durable.run(tasks, { id: "waiting", schemas })
    yield* Effect.all([waiting, Runs.answer("waiting", "approved", true), Runs.answer("waiting", "declined", false)])
    yield* waiting
    const finished = Durable.run({ approved: tasks.approved, short: tasks.short }, { id: "finished", schemas })
    const approving = Approval.layer(() => Effect.succeed(true))
    yield* Effect.provide(Effect.all([finished, Runs.retry("finished"), finished]), approving)
    yield* Durable.run(cutOff, { id: "stopped", schemas, stopWhen: hanging.take(2) })

    const plain = { plain: tasks.plain }
    yield* Durable.submit(plain, { id: "rejected" })
    const refusing = Worker.layer(() => Effect.fail("no such plan"))
    const unanswered = Effect.delay(query(store, "SELECT id FROM understudy_messages WHERE NOT processed"), 100)
    yield* Effect.provide(Effect.repeat(unanswered, { until: (rows) => rows.length === 0 }), refusing)
    yield* Durable.submit(plain, { id: "queued", payload: { plan: "plain" } })
  }).pipe(Effect.provide(Store.layer(store)))

/** The same, with the kinds of row that format 2 added. */
export const fill = (store: string) =>
  Effect.gen(function* () {
    yield* addRuns(store)
    const { summarised, schemas } = sampler(Effect.void)
    yield* Durable.run(summarised, { id: "summarised", schemas })
    yield* Stream.runDrain(
      Durable.stream(
        rows(() => Effect.void, 7),
        { id: "stream" }
      )
    )
    yield* Effect.flatMap(start("bulk", store, "3"), ({ exited }) => exited)
    // On another machine, a fixture's dead holder could pass for a live one.
    yield* query(store, "UPDATE understudy_runs SET holder = NULL")
  }).pipe(Effect.provide(Store.layer(store)))

/** The path of a new SQLite store that has been filled. */
export const fullStore = Effect.tap(sqlite, fill)

/** Each table and index of a SQLite store, with its rows. */
export const dump = (store: string) =>
  Effect.flatMap(
    query(store, "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'"),
    Effect.forEach(({ type, name, sql }) =>
      Effect.map(type === "table" ? query(store, `SELECT * FROM ${String(name)}`) : Effect.succeed([]), (rows) => ({
        name: String(name),
        definition: String(sql).replace(/\s+/g, " ").trim(),
        rows
      }))
    )
  )
