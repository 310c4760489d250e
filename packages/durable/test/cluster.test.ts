import { describe, expect, it } from "@effect/vitest"
import { Durable, Runs, Store } from "@understudy/durable"
import { Duration, Effect } from "effect"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { eventually, start } from "./support/processes.js"
import { folder, postgres, postgresUrl, query } from "./support/stores.js"
import { gated } from "./support/workloads.js"

if (!postgresUrl) {
  process.stderr.write(
    "Left out: the durable package's PostgreSQL tests (two workers, one killed or frozen, and the tests of runs and " +
      "stores on PostgreSQL). Run `.ci/with-postgres npm test`, or set UNDERSTUDY_TEST_POSTGRES to a database's URL.\n"
  )
}

const ids = Array.from({ length: 16 }, (_, index) => `run-${index}`)
const { tasks } = gated(() => Effect.void, "")

const runsOf = (lines: ReadonlyArray<string>, what: string) =>
  lines.filter((line) => line.endsWith(` ${what}`)).map((line) => line.split(" ")[0]!)

const survive = (fault: "SIGKILL" | "SIGSTOP") =>
  Effect.gen(function* () {
    const [store, gate] = [yield* postgres, join(yield* folder, "gate")]
    const [victim, survivor] = [yield* start("worker", store, gate), yield* start("worker", store, gate)]
    const all = () => [...victim.lines, ...survivor.lines]
    const owners = Effect.orElseSucceed(query(store, "SELECT DISTINCT address FROM understudy_locks"), () => [])
    yield* Effect.repeat(Effect.delay(owners, 200), { until: ({ length }) => length === 2 })

    yield* Effect.gen(function* () {
      yield* Effect.forEach(ids, (id) => Durable.submit(tasks, { id }))
      for (const id of ids) {
        const delivered = Effect.map(Runs.report(id), ({ tasks }) => tasks.filter((task) => "value" in task))
        yield* Effect.repeat(Effect.delay(delivered, 50), { until: ({ length }) => length === 2 })
      }
      const moved = runsOf(victim.lines, "start write-2")
      expect(moved.length).toBeGreaterThan(0)
      expect(moved.length).toBeLessThan(ids.length)

      yield* victim.signal(fault)
      const [took] = yield* Effect.timed(
        eventually(() => moved.every((id) => runsOf(survivor.lines, "start write-2").includes(id)))
      )
      yield* Effect.logInfo(`${moved.length} runs went on ${Math.round(Duration.toMillis(took))} ms after ${fault}`)
      expect(Duration.toSeconds(took)).toBeLessThan(10)

      // The woken worker finds the gate open, and its attempts one step from their writes.
      writeFileSync(gate, "")
      if (fault === "SIGSTOP") {
        yield* victim.signal("SIGCONT")
        yield* eventually(() => moved.every((id) => runsOf(victim.lines, "lost").includes(id)))
      }
      for (const id of ids) {
        const { outcomes } = yield* Durable.join(tasks, { id })
        expect(Object.values(outcomes)).toMatchObject(Object.keys(tasks).map((value) => ({ value, attempts: [{}] })))
      }
      yield* eventually(() => runsOf(all(), "reported").length >= ids.length)
      for (const once of ["start read-1", "start read-2", "wrote write-1", "wrote write-2", "reported"]) {
        expect(runsOf(all(), once).toSorted()).toEqual(ids.toSorted())
      }
      expect(victim.lines.filter((line) => line.includes("wrote"))).toEqual([])
    }).pipe(Effect.provide(Store.layer(store)))
  })

describe.skipIf(!postgresUrl)("two workers on PostgreSQL", () => {
  it.scopedLive("share the runs, and those of a killed one go on within 10 seconds", () => survive("SIGKILL"), 180_000)

  it.scopedLive("go on without a frozen one, which writes nothing when it wakes", () => survive("SIGSTOP"), 180_000)
})
