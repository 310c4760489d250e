/** Durable tasks beside empty workflow activities, on the same database client. It fails if a task costs over 3. */
import { SingleRunner, ClusterWorkflowEngine } from "@effect/cluster"
import { SqlClient } from "@effect/sql"
import { Activity, Workflow } from "@effect/workflow"
import { Ledger, Subagent, Task } from "@understudy/core"
import { Durable, Store } from "@understudy/durable"
import { Duration, Effect, Layer } from "effect"
import { Store as Database } from "../../packages/durable/src/internal/store.js"
import { postgresUrl, stores } from "../../packages/durable/test/support/stores.js"

const COUNT = 300
const CONCURRENCY = 8
const ROUNDS = 3
const LIMIT = 3

const inputs = Array.from({ length: COUNT }, (_, index) => String(index))

const Empty = Workflow.make({ name: "empty", payload: {}, idempotencyKey: () => "" })

/** Timed inside the workflow, so the engine's start-up counts against the tasks alone. */
const activities = Effect.gen(function* () {
  let took = Duration.zero
  const each = (name: string) => Activity.make({ name, execute: Effect.void })
  const body = Effect.timed(Effect.forEach(inputs, each, { concurrency: CONCURRENCY }))
  const layer = Empty.toLayer(() => Effect.map(body, ([time]) => void (took = time))).pipe(
    Layer.provideMerge(ClusterWorkflowEngine.layer),
    Layer.provide(SingleRunner.layer({ runnerStorage: "memory", shardingConfig: { entityMessagePollInterval: 500 } })),
    Layer.provide(Layer.succeed(SqlClient.SqlClient, (yield* Database).sql))
  )
  yield* Effect.provide(Empty.execute(undefined, { discard: false }), layer)
  return took
})

const tasks = (call: typeof Ledger.observe) =>
  Effect.gen(function* () {
    const agent = Subagent.make({ name: "echo", run: (input: string) => call("world", input)(Effect.succeed(input)) })
    const all = inputs.map((input) => Task.make(agent, input))
    const [took, { complete }] = yield* Effect.timed(Durable.run(all, { id: "bench", concurrency: CONCURRENCY }))
    return complete ? took : yield* Effect.dieMessage("A task was not delivered")
  })

const median = (values: ReadonlyArray<number>): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN

for (const { name, fresh } of stores) {
  const seconds = (work: Effect.Effect<Duration.Duration, unknown, Store.Store>) =>
    Effect.scoped(Effect.flatMap(fresh, (at) => Effect.provide(Effect.map(work, Duration.toSeconds), Store.layer(at))))
  const round = Effect.all({
    "empty activities": seconds(activities),
    "tasks that read": seconds(tasks(Ledger.observe)),
    "tasks that write": seconds(tasks(Ledger.perform))
  })
  const [, ...rounds] = await Effect.runPromise(Effect.replicateEffect(round, ROUNDS + 1))
  for (const kind of ["empty activities", "tasks that read", "tasks that write"] as const) {
    const rate = Math.round(COUNT / median(rounds.map((times) => times[kind])))
    const cost = median(rounds.map((times) => times[kind] / times["empty activities"]))
    console.log(`${name.padEnd(11)} ${kind.padEnd(17)} ${String(rate).padStart(6)} a second, cost ${cost.toFixed(2)}`)
    if (!(cost <= LIMIT)) process.exitCode = 1
  }
}
if (!postgresUrl) console.log("PostgreSQL was left out. Run `.ci/with-postgres npm run bench:durable` to measure it.")
