import { describe, expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { folder, query, restore, stores } from "../support/stores.js"
import { command, directions, peer } from "./lines.js"

const LIMIT = 300_000

const wentOn = {
  answered: "Delivered",
  writes: ["pay"],
  retried: ["short"],
  complete: true,
  messages: 0,
  calls: ["long", "paging", "plain"]
}

/** The store's tables and indexes, and the migrations that the cluster has made. */
const layoutOf = (store: string) =>
  Effect.all([
    query(
      store,
      store.startsWith("postgres:")
        ? "SELECT relname FROM pg_class WHERE relnamespace = current_schema()::regnamespace ORDER BY relname"
        : "SELECT name FROM sqlite_master ORDER BY name"
    ),
    query(store, "SELECT name FROM understudy_migrations ORDER BY migration_id")
  ])

describe.each(stores)("on $name", ({ fresh }) => {
  describe.each(directions)("Effect $to", ({ from, to }) => {
    it.scopedLive(
      `reads all that Effect ${from} wrote, goes on with it, and changes no table`,
      () =>
        Effect.gen(function* () {
          const store = yield* fresh
          const first = yield* peer(from, store, "fill", "runValues", "read")
          const layout = yield* layoutOf(store)
          expect(first.read).toMatchObject({ runs: { length: 9 }, questions: [{ key: "waiting" }], calls: [] })
          // The task with a defect is tried twice.
          expect(first.runValues).toMatchObject({ tasks: { length: 15 }, calls: 16 })

          const second = yield* peer(to, store, "read", "runValues", "goOn", "goOnWithMore")
          expect(second.read).toEqual(first.read)
          expect(second.runValues).toEqual({ ...(first.runValues as object), calls: 0 })
          expect(second.goOn).toEqual(wentOn)
          expect(second.goOnWithMore).toEqual({ replayed: 7, writes: ["pay 0", "pay 1", "pay 2"], calls: ["ran 7"] })
          expect(yield* layoutOf(store)).toEqual(layout)
        }),
      LIMIT
    )

    it.scopedLive(
      `goes on with a store of format 1 that Effect ${from} migrated`,
      () =>
        Effect.gen(function* () {
          const store = yield* Effect.tap(fresh, (store) => restore(store, "format-1"))
          const { read } = yield* peer(from, store, "read")
          expect(read).toMatchObject({ runs: { length: 5 }, calls: [] })
          expect(yield* peer(to, store, "read", "goOn")).toEqual({ line: to, read, goOn: wentOn })
        }),
      LIMIT
    )
  })

  it.scopedLive(
    "the command lists, answers and resumes the runs of a program on Effect 4",
    () =>
      Effect.gen(function* () {
        const [store, plan] = [yield* fresh, join(yield* folder, "plan.json")]
        yield* peer(4, store, "fill", "stopPlan")
        yield* command("answer", "waiting", "yes", "--store", store, "--run-id", "waiting")

        const agents = { echo: { type: "command", command: ["printf", "%s", "{input}"] } }
        const tasks = { a: { agent: "echo", input: "a" }, b: { agent: "echo", input: "b" } }
        writeFileSync(plan, JSON.stringify({ agents, tasks }))
        expect(JSON.parse(yield* command("run", plan, "--store", store, "--run-id", "plan", "--json"))).toMatchObject({
          tasks: [{ value: "from a program" }, { value: "b" }]
        })

        const runs = JSON.parse(yield* command("runs", "--store", store, "--json")) as Array<Record<string, string>>
        expect(Object.fromEntries(runs.map(({ id, status }) => [id, status]))).toEqual({
          waiting: "stopped",
          finished: "finished",
          stopped: "stopped",
          rejected: "stopped",
          queued: "queued",
          summarised: "finished",
          stream: "finished",
          bulk: "stopped",
          plan: "finished"
        })
      }),
    LIMIT
  )
})
