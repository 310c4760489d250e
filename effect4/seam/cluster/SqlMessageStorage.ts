import type { MessageStorage } from "effect/cluster/MessageStorage"
import type { ShardingConfig } from "effect/cluster/ShardingConfig"
import * as SqlMessageStorage from "effect/cluster/SqlMessageStorage"
import * as Digest from "effect/crypto/Digest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Migrator from "effect/sql/Migrator"
import type { SqlClient } from "effect/sql/SqlClient"

/** Effect 3 ends here. The later ones only add indexes, which would lock and change a store that it may be using. */
const LAST_MIGRATION = 2

/** Keeps the tables exactly as Effect 3 makes them. */
export const layerWith = (options: {
  readonly prefix: string
}): Layer.Layer<MessageStorage, never, SqlClient | ShardingConfig> => {
  const loader = Effect.map(SqlMessageStorage.migrations(options), (all) => all.filter(([id]) => id <= LAST_MIGRATION))
  const migrate = Effect.orDie(Migrator.make({})({ loader, table: `${options.prefix}_migrations` }))
  return Layer.provide(SqlMessageStorage.layerStorage(options), [Layer.effectDiscard(migrate), Digest.layerWebCrypto])
}
