import type { RunnerStorage } from "effect/cluster/RunnerStorage"
import type { ShardingConfig } from "effect/cluster/ShardingConfig"
import * as SqlRunnerStorage from "effect/cluster/SqlRunnerStorage"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { SqlClient } from "effect/sql/SqlClient"

/** Like Effect 3, it creates the tables that are missing, and keeps no table of migrations. */
export const layerWith = (options: {
  readonly prefix: string
}): Layer.Layer<RunnerStorage, unknown, SqlClient | ShardingConfig> => {
  const createTables = Effect.gen(function* () {
    const [first] = yield* SqlRunnerStorage.migrations(options)
    // A loader's entry gives its migration, but Effect types it as `any`.
    if (first) yield* Effect.flatten(first[2] as Effect.Effect<Effect.Effect<void, unknown, SqlClient>>)
  })
  return Layer.provide(SqlRunnerStorage.layerStorage(options), Layer.effectDiscard(createTables))
}
