/** What the tests start and kill: `program.ts WORKLOAD STORE GATE DEATH`. It logs to its standard output. */
import * as Statement from "@effect/sql/Statement"
import { Durable, Runs, Store, Worker } from "@understudy/durable"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { appendFileSync, existsSync, readFileSync, writeSync } from "node:fs"
import { bulk, fifty, gated, payment, rows } from "./workloads.js"

const [workload, location = "", gate = "", death = ""] = process.argv.slice(2)
const log = (line: string) => Effect.sync(() => void writeSync(1, `${line}\n`))

const worker = Worker.layer(({ id }) =>
  Durable.run(gated((line) => log(`${id} ${line}`), gate).tasks, { id }).pipe(
    Effect.tapError(({ reason }) => log(`${id} ${reason}`)),
    Effect.zipRight(log(`${id} reported`))
  )
)

/** Appends 300 rows to the file `gate`. It kills itself at `death`, as in "before 20" or "after 20" of its own rows. */
const appending = Effect.suspend(() => {
  let count = 0
  const dieIf = (moment: string) => death === `${moment} ${count}` && process.kill(process.pid, "SIGKILL")
  const lastSaved = existsSync(gate) ? readFileSync(gate, "utf8").trim().split("\n").at(-1) : undefined
  return Durable.stream(rows(log, 300), { id: "run", lastSaved }).pipe(
    Stream.filter(({ replayed }) => !replayed),
    Stream.runForEach(({ key }) =>
      Effect.sync(() => [count++, dieIf("before"), appendFileSync(gate, `${key}\n`), dieIf("after")])
    )
  )
})

const { tasks, options } =
  workload === "fifty" ? fifty(log, gate) : workload === "bulk" ? bulk(Number(gate)) : payment(log)

const running = Effect.flatMap(Durable.run(tasks, { id: workload === "bulk" ? "bulk" : "run", ...options }), () =>
  log("reported")
)

/** Holds a migration up when it has moved the records and deleted the old ones: for a while, or until it is killed. */
const pausing = Statement.withTransformer((statement) =>
  statement.compile()[0].startsWith("DROP TABLE understudy_snapshots")
    ? Effect.as(Effect.zipRight(log("part-way"), Effect.sleep(gate === "slow" ? "2 seconds" : "1 hour")), statement)
    : Effect.succeed(statement)
)

const others = {
  worker: Layer.launch(worker),
  rows: appending,
  migrate: Effect.flatMap(Runs.list, ({ length }) => log(`${length} runs`))
}

const main: Effect.Effect<void, { readonly reason: string }, Store.Store> =
  Object.entries(others).find(([name]) => name === workload)?.[1] ?? running

await log("opening").pipe(
  Effect.zipRight(Effect.provide(main, Store.layer(location))),
  Effect.catchAll(({ reason }) => log(reason)),
  (program) => (workload === "migrate" ? pausing(program) : program),
  Effect.runPromise
)
