/** Hands runs to workers: each hand-over is a workflow, which the cluster places and moves when its worker dies. */
import * as RunnerAddress from "@effect/cluster/RunnerAddress"
import * as RunnerStorage from "@effect/cluster/RunnerStorage"
import * as SqlRunnerStorage from "@effect/cluster/SqlRunnerStorage"
import * as Workflow from "@effect/workflow/Workflow"
import type { WorkflowEngine } from "@effect/workflow/WorkflowEngine"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as LogLevel from "effect/LogLevel"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { randomUUID } from "node:crypto"
import type { DurableError } from "../DurableError.js"
import { engine } from "./activities.js"
import { LEASE } from "./claim.js"
import { type Database, guard } from "./store.js"
import { prefix } from "./tables.js"

/** A run is handed over again after each answer and retry, so each time has a ticket of its own. */
export const Handover = Workflow.make({
  name: "understudy/Handover",
  payload: { id: Schema.String, ticket: Schema.String },
  idempotencyKey: ({ ticket }) => ticket
})

/** Part of the stored format, since a message names its shard. */
const shardsPerGroup = 64

export const workerEngine = ({ sql }: Database): Layer.Layer<WorkflowEngine, unknown> =>
  engine(sql, SqlRunnerStorage.layerWith({ prefix }), {
    shardsPerGroup,
    // Only a name: nothing listens there.
    runnerAddress: Option.some(RunnerAddress.make(randomUUID(), 0)),
    // A frozen process keeps its advisory locks.
    shardLockDisableAdvisory: true,
    shardLockExpiration: LEASE,
    shardLockRefreshInterval: 1_000,
    refreshAssignmentsInterval: 500,
    entityMessagePollInterval: 500
  })

export const handOver = (database: Database, id: string): Effect.Effect<void, DurableError> => {
  const { sql } = database
  const client = engine(sql, RunnerStorage.layerMemory, { shardsPerGroup, runnerAddress: Option.none() })
  return sql`UPDATE understudy_runs SET submitted = 1, problem = NULL WHERE id = ${id}`.pipe(
    Effect.flatMap(() => Effect.provide(Handover.execute({ id, ticket: randomUUID() }, { discard: true }), client)),
    Effect.asVoid,
    Logger.withMinimumLogLevel(LogLevel.None),
    (work) => guard(database, work)
  )
}
