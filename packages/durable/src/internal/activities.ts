/**
 * A run's steps as workflow activities. A step is taken first and its record is the activity's result, because an
 * activity's own body would run on the engine's fiber, out of reach of the fan-out's timeouts and interruption.
 */
import * as ClusterSchema from "@effect/cluster/ClusterSchema"
import * as ClusterWorkflowEngine from "@effect/cluster/ClusterWorkflowEngine"
import * as MachineId from "@effect/cluster/MachineId"
import * as RunnerHealth from "@effect/cluster/RunnerHealth"
import * as Runners from "@effect/cluster/Runners"
import * as RunnerStorage from "@effect/cluster/RunnerStorage"
import * as ShardId from "@effect/cluster/ShardId"
import * as Sharding from "@effect/cluster/Sharding"
import * as ShardingConfig from "@effect/cluster/ShardingConfig"
import * as SqlMessageStorage from "@effect/cluster/SqlMessageStorage"
import { SqlClient } from "@effect/sql/SqlClient"
import * as Activity from "@effect/workflow/Activity"
import * as Workflow from "@effect/workflow/Workflow"
import { type WorkflowEngine, WorkflowInstance } from "@effect/workflow/WorkflowEngine"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as LogLevel from "effect/LogLevel"
import * as Schedule from "effect/Schedule"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import type { DurableError } from "../DurableError.js"
import type { Claim } from "./claim.js"
import * as Format from "./format.js"
import { digest } from "./manifest.js"
import { read } from "./rows.js"
import { type Database, guard } from "./store.js"
import { prefix } from "./tables.js"

const Steps = Workflow.make({ name: "understudy/Steps", payload: {}, idempotencyKey: () => "" })

/** The workflow engine on a store. Runners reach one another through the database, so none listens on a port. */
export const engine = <E>(
  sql: SqlClient,
  runners: Layer.Layer<RunnerStorage.RunnerStorage, E, SqlClient | ShardingConfig.ShardingConfig>,
  config: Partial<ShardingConfig.ShardingConfig["Type"]>
): Layer.Layer<WorkflowEngine | Sharding.Sharding, E> =>
  ClusterWorkflowEngine.layer.pipe(
    Layer.provideMerge(Sharding.layer),
    Layer.provide(Runners.layerNoop),
    Layer.provide([SqlMessageStorage.layerWith({ prefix }), runners, RunnerHealth.layerNoop]),
    Layer.provide([ShardingConfig.layer({ entityTerminationTimeout: 0, ...config }), Layer.succeed(SqlClient, sql)])
  )

/** The IDs of messages are made from the machine's, so sessions that share a store must not share that. */
const soleRunner = (sql: SqlClient): Layer.Layer<RunnerStorage.RunnerStorage, unknown> =>
  Layer.effect(
    RunnerStorage.RunnerStorage,
    Effect.gen(function* () {
      const [row] = yield* sql`UPDATE understudy_store SET sessions = (sessions + 1) % 1024 RETURNING sessions`
      const machine = MachineId.make(1023 - Number(row?.sessions))
      const memory = yield* RunnerStorage.makeMemory
      return { ...memory, register: (runner, healthy) => Effect.as(memory.register(runner, healthy), machine) }
    })
  )

/** Stores an entry, given as JSON. */
export type Commit = (entry: string) => Effect.Effect<void, DurableError>

/** Each claim has a shard of its own, so no other process, alive or woken, takes its messages. */
export const openActivities = (database: Database, claim: Claim): Effect.Effect<Commit, DurableError, Scope.Scope> =>
  Effect.gen(function* () {
    const execution = digest(claim.id)
    const group = `${execution.slice(0, 32)}.${claim.epoch}`
    const workflow = Steps.annotate(ClusterSchema.ShardGroup, () => group)
    const shards = { shardsPerGroup: 1, availableShardGroups: [group], assignedShardGroups: [group] }
    const services = yield* Layer.build(
      Layer.provideMerge(
        workflow.toLayer(() => Effect.void),
        engine(claim.sql, soleRunner(database.sql), { ...shards, entityMailboxCapacity: "unbounded" })
      )
    )
    const sharding = Context.get(services, Sharding.Sharding)
    while (!sharding.hasShardId(ShardId.make(group, 1))) yield* Effect.sleep(1)
    const context = Context.add(services, WorkflowInstance, WorkflowInstance.initial(workflow, execution))

    // A name that was used before would give the earlier result. A step that is stored twice is read once.
    let count = 0
    const commit: Commit = (entry) =>
      Effect.suspend(() =>
        Activity.make({
          name: `${claim.epoch}/${count++}`,
          success: Schema.Unknown,
          execute: Effect.succeed<unknown>(JSON.parse(entry))
        })
      ).pipe(
        Effect.timeout("15 seconds"),
        Effect.catchAllDefect(Effect.fail),
        Effect.retry({ times: 3, schedule: Schedule.exponential("500 millis") }),
        Effect.provide(context),
        Effect.withTracerEnabled(false),
        Effect.asVoid,
        (work) => guard(database, work)
      )
    return commit
  }).pipe(Effect.withTracerEnabled(false), Logger.withMinimumLogLevel(LogLevel.None), (work) => guard(database, work))

const succeeded = <A, I>(value: Schema.Schema<A, I>): Schema.Struct<{ value: Schema.Schema<A, I> }> =>
  Schema.Struct({ value })

const Reply = Schema.Struct({ payload: Schema.parseJson(succeeded(Schema.Struct({ exit: succeeded(Format.Entry) }))) })

/** The engine gives results one at a time and only to a runner, but a budget needs them all before any work starts. */
export const committed = (database: Database, id: string): Effect.Effect<ReadonlyArray<Format.Entry>, DurableError> => {
  const query = database.sql`
    SELECT r.payload FROM understudy_messages m JOIN understudy_replies r ON r.request_id = m.id
    WHERE m.entity_id = ${digest(id)} AND r.payload LIKE '{"_tag":"Success","value":{"_tag":"Complete"%'
    ORDER BY m.id`
  return Effect.map(read(database, Reply, query), (rows) => rows.map(({ payload }) => payload.value.exit.value))
}
