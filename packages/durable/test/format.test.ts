import { expect, it } from "@effect/vitest"
import { Report } from "@understudy/core"
import { Durable, Runs, Store, Worker } from "@understudy/durable"
import { Effect } from "effect"
import { readFileSync } from "node:fs"
import { dump, sampleStore } from "./support/dump.js"
import { sampler } from "./support/sampler.js"
import { query, sqlite } from "./support/stores.js"

const statements = readFileSync(new URL("fixtures/format-1.sql", import.meta.url), "utf8")

const fixture = Effect.tap(sqlite, (path) => query(path, ...statements.trim().split("\n")))

/** Fields whose values are themselves part of the format. */
const NAMES = /\.(_tag|as|kind|status|via|recovery|state|entity_type|tag|value\.id|entry\.id)$/

/** The path and type of everything in a value, and in the JSON that its text holds. */
const shapeOf = (value: unknown, path: string): ReadonlyArray<string> => {
  if (typeof value === "string" && /^(\{"|\[[[{"])/.test(value)) return shapeOf(JSON.parse(value), path)
  if (Array.isArray(value)) return value.flatMap((item) => shapeOf(item, `${path}[]`))
  if (value === null) return []
  if (typeof value !== "object")
    return [`${path}: ${typeof value === "string" && NAMES.test(path) ? value : typeof value}`]
  return Object.entries(value).flatMap(([field, item]) => shapeOf(item, `${path}.${field}`))
}

/** What depends on timing: how far a worker had got with leaving. */
const PASSING = /^understudy_(runners|locks)\.|^understudy_messages\.last_read/

const formatOf = (store: string) =>
  Effect.map(dump(store), (objects) => {
    const shapes = objects.flatMap(({ name, definition, rows }) => [
      definition,
      ...rows.flatMap((row) => shapeOf(row, name))
    ])
    return [...new Set(shapes)].filter((shape) => !PASSING.test(shape)).sort()
  })

it.scopedLive("a new store has the tables, fields and step names of format 1", () =>
  Effect.gen(function* () {
    expect(yield* Effect.flatMap(sampleStore, formatOf)).toEqual(yield* Effect.flatMap(fixture, formatOf))
  })
)

it.scopedLive("a store of format 1 opens, replays and goes on", () =>
  Effect.gen(function* () {
    const path = yield* fixture
    const { calls, tasks, cutOff, schemas } = sampler(Effect.void)
    yield* Effect.gen(function* () {
      expect(yield* Runs.list).toMatchObject([
        { status: "queued" },
        { status: "stopped", problem: "no such plan" },
        { status: "stopped" },
        { status: "finished" },
        { status: "waiting" }
      ])

      const replayed = yield* Durable.run(tasks, { id: "waiting", schemas })
      expect(replayed.outcomes.split).toMatchObject({ value: [new Date(1), new Date(2)] })
      const trails = ({ tasks }: Report.Json) =>
        tasks.map(({ key, status, attempts, decisions, usage }) => [key, status, attempts.length, decisions, usage])
      expect(trails(Report.toJson(replayed))).toEqual(trails(yield* Runs.report("waiting")))
      const retried = yield* Durable.run({ approved: tasks.approved, short: tasks.short }, { id: "finished", schemas })
      expect(trails(Report.toJson(retried))).toEqual(trails(yield* Runs.report("finished")))
      expect(retried.outcomes.short.attempts).toHaveLength(2)
      expect(calls).toEqual([])

      yield* Runs.answer("waiting", "waiting", true)
      expect((yield* Durable.run(tasks, { id: "waiting", schemas })).outcomes.waiting._tag).toBe("Delivered")
      const { outcomes, escalations } = yield* Durable.run(cutOff, { id: "stopped", schemas })
      expect(outcomes.paging.attempts[1]?.calls).toMatchObject([{ query: 'paging after {"page":1}' }])
      expect(escalations).toMatchObject([{ kind: "write", tasks: ["paying"] }])

      const queued = { plain: tasks.plain }
      const worker = Worker.layer(({ id }) => Durable.run(queued, { id, schemas }))
      expect((yield* Effect.provide(Durable.join(queued, { id: "queued", schemas }), worker)).complete).toBe(true)
      expect(calls).toEqual(["long", "paging", "plain"])
    }).pipe(Effect.provide(Store.layer(path)))
  })
)
