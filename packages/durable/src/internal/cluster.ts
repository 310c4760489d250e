/** Hands runs to workers: each hand-over is a workflow, which the cluster places and moves when its worker dies. */
import * as ClusterWorkflowEngine from "@effect/cluster/ClusterWorkflowEngine"
import * as EntityAddress from "@effect/cluster/EntityAddress"
import * as EntityId from "@effect/cluster/EntityId"
import { EntityType } from "@effect/cluster/EntityType"
import { MessageStorage } from "@effect/cluster/MessageStorage"
import * as RunnerAddress from "@effect/cluster/RunnerAddress"
import * as RunnerHealth from "@effect/cluster/RunnerHealth"
import * as Runners from "@effect/cluster/Runners"
import * as RunnerStorage from "@effect/cluster/RunnerStorage"
import * as ShardId from "@effect/cluster/ShardId"
import * as Sharding from "@effect/cluster/Sharding"
import * as ShardingConfig from "@effect/cluster/ShardingConfig"
import * as SqlMessageStorage from "@effect/cluster/SqlMessageStorage"
import * as SqlRunnerStorage from "@effect/cluster/SqlRunnerStorage"
import { SqlClient } from "@effect/sql/SqlClient"
import * as Workflow from "@effect/workflow/Workflow"
import type { WorkflowEngine } from "@effect/workflow/WorkflowEngine"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as LogLevel from "effect/LogLevel"
import * as Option from "effect/Option"
import * as Schedule from "effect/Schedule"
import * as Schema from "effect/Schema"
import { randomUUID } from "node:crypto"
import type { DurableError } from "../DurableError.js"
import { LEASE } from "./claim.js"
import { type Database, guard } from "./store.js"

const HANDOVER = "understudy/Handover"

/** A run is handed over again after each answer and retry, so each time has a ticket of its own. */
export const Handover = Workflow.make({
  name: HANDOVER,
  payload: { id: Schema.String, ticket: Schema.String },
  idempotencyKey: ({ ticket }) => ticket
})

type Config = Parameters<typeof ShardingConfig.layer>[0]

const messages = SqlMessageStorage.layerWith({ prefix: "understudy" })
const runners = SqlRunnerStorage.layerWith({ prefix: "understudy" })

const settings = (sql: SqlClient, config?: Config): Layer.Layer<ShardingConfig.ShardingConfig | SqlClient> =>
  Layer.merge(
    ShardingConfig.layer({
      // Part of the stored format, since a message names its shard.
      shardsPerGroup: 64,
      // A frozen process keeps its advisory locks, and a pooler would lend them to another.
      shardLockDisableAdvisory: true,
      entityTerminationTimeout: 0,
      ...config
    }),
    Layer.succeed(SqlClient, sql)
  )

/** The workflow engine on a store. Runners reach one another through the database, so none listens on a port. */
const engine = <E>(
  sql: SqlClient,
  runnerStorage: Layer.Layer<RunnerStorage.RunnerStorage, E, SqlClient | ShardingConfig.ShardingConfig>,
  config: Config
): Layer.Layer<WorkflowEngine, E> =>
  ClusterWorkflowEngine.layer.pipe(
    // The engine looks for this among its caller's services too, and must not find the application's own.
    Layer.provideMerge(Sharding.layer),
    Layer.provide(Runners.layerNoop),
    Layer.provide([messages, runnerStorage, RunnerHealth.layerNoop]),
    Layer.provide(settings(sql, config)),
    // Nor may it reuse the layers that the application has built, as Effect 4 would.
    Layer.fresh
  )

/** The cluster's logs can hold a driver's error, and so the URL. */
const quietly = <A>(database: Database, work: Effect.Effect<A, unknown>): Effect.Effect<void, DurableError> =>
  guard(database, Logger.withMinimumLogLevel(Effect.asVoid(work), LogLevel.None))

/** Once this table is there, all the cluster's are. */
export const LAST_CLUSTER_TABLE = "understudy_locks"

/**
 * On PostgreSQL the cluster cannot do this inside a transaction, so it is not under our lock. A process that loses a
 * race to create a table fails, and finds the table there when it tries again.
 */
export const createClusterTables = (database: Database): Effect.Effect<void, DurableError> =>
  Effect.zipRight(Layer.build(messages), Layer.build(runners)).pipe(
    Effect.scoped,
    Effect.provide(settings(database.sql)),
    (work) => quietly(database, work),
    Effect.retry({ times: 5, schedule: Schedule.jittered(Schedule.exponential("50 millis")) })
  )

export const workerEngine = ({ sql }: Database): Layer.Layer<WorkflowEngine, unknown> =>
  engine(sql, runners, {
    // Only a name: nothing listens there.
    runnerAddress: Option.some(RunnerAddress.make(randomUUID(), 0)),
    shardLockExpiration: LEASE,
    shardLockRefreshInterval: 1_000,
    refreshAssignmentsInterval: 500,
    entityMessagePollInterval: 500
  })

export const handOver = (database: Database, id: string): Effect.Effect<void, DurableError> =>
  Effect.gen(function* () {
    const { sql } = database
    const handover = { id, ticket: randomUUID() }
    yield* sql`UPDATE understudy_runs SET submitted = 1, problem = NULL WHERE id = ${id}`
    yield* sql`INSERT INTO understudy_handovers VALUES (${id}, ${yield* Handover.executionId(handover)})`
    const client = engine(sql, RunnerStorage.layerMemory, { runnerAddress: Option.none() })
    yield* Effect.provide(Handover.execute(handover, { discard: true }), client)
  }).pipe((work) => quietly(database, work))

/** Has the cluster drop these hand-overs, whether or not a worker has taken them. */
export const forgetHandovers = (
  database: Database,
  executions: ReadonlyArray<string>
): Effect.Effect<void, DurableError> => {
  if (executions.length === 0) return Effect.void
  const addressOf = (execution: string): EntityAddress.EntityAddress =>
    EntityAddress.make({
      entityType: EntityType.make(`Workflow/${HANDOVER}`),
      entityId: EntityId.make(execution),
      // The storage finds messages by the other two.
      shardId: ShardId.make("default", 1)
    })
  const forget = Effect.flatMap(MessageStorage, (storage) =>
    Effect.forEach(executions, (execution) => storage.clearAddress(addressOf(execution)))
  )
  return quietly(database, Effect.provide(forget, Layer.provide(messages, settings(database.sql))))
}
