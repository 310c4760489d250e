import { expect } from "@effect/vitest"
import { Durable, Runs, Store } from "@understudy/durable"
import { Duration, Effect } from "effect"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { eventually, start } from "./processes.js"
import { folder, query } from "./stores.js"
import { gated } from "./workloads.js"

const ids = Array.from({ length: 16 }, (_, index) => `run-${index}`)
const { tasks } = gated(() => Effect.void, "")

const runsOf = (lines: ReadonlyArray<string>, what: string) =>
  lines.filter((line) => line.endsWith(` ${what}`)).map((line) => line.split(" ")[0]!)

/** Two workers share 16 runs. The first is then killed or frozen, and the second must finish each run once. */
export const survive = (fault: "SIGKILL" | "SIGSTOP", store: string, [first, second] = [start, start]) =>
  Effect.gen(function* () {
    const gate = join(yield* folder, "gate")
    const [victim, survivor] = [yield* first("worker", store, gate), yield* second("worker", store, gate)]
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
