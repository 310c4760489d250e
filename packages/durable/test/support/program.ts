/** What the tests start and kill: `program.ts WORKLOAD STORE GATE`. It logs to its standard output. */
import { Durable, Store, Worker } from "@understudy/durable"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { writeSync } from "node:fs"
import { fifty, gated, payment } from "./workloads.js"

const [workload, location = "", gate = ""] = process.argv.slice(2)
const log = (line: string) => Effect.sync(() => void writeSync(1, `${line}\n`))

const worker = Worker.layer(({ id }) =>
  Durable.run(gated((line) => log(`${id} ${line}`), gate).tasks, { id }).pipe(
    Effect.tapBoth({ onSuccess: () => log(`${id} reported`), onFailure: ({ reason }) => log(`${id} ${reason}`) })
  )
)

const { tasks, options } = workload === "fifty" ? fifty(log, gate) : payment(log)

const main =
  workload === "worker"
    ? Layer.launch(worker)
    : Effect.flatMap(Durable.run(tasks, { id: "run", ...options }), () => log("reported"))

await log("opening").pipe(
  Effect.zipRight(Effect.provide(main, Store.layer(location))),
  Effect.catchAll(({ reason }) => log(reason)),
  Effect.runPromise
)
