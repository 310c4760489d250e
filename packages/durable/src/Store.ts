/** Where runs are kept. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Redacted from "effect/Redacted"
import { DurableError } from "./DurableError.js"
import type { Options, Store } from "./internal/store.js"

export type { Options, Store } from "./internal/store.js"

/**
 * Opens a store: PostgreSQL for a `postgres://` or `postgresql://` URL, and SQLite for a file's path.
 *
 * Only that driver is loaded. The tables are named `understudy_*`, and on PostgreSQL are in the connection's current
 * schema. A URL may name a socket's folder as `?host=/run/postgresql` or as its percent-encoded host, and a client's
 * certificate with `sslcert` and `sslkey`. A store of an earlier release is brought up to date, after which that
 * release cannot open it.
 *
 * @example
 * ```ts
 * import { Runs, Store } from "@understudy/durable"
 * import { Effect } from "effect"
 *
 * const runs = Effect.provide(Runs.list, Store.layer("runs.db"))
 * ```
 */
export const layer = (location: string | Redacted.Redacted, options?: Options): Layer.Layer<Store, DurableError> => {
  const text = typeof location === "string" ? location : Redacted.value(location)
  if (/^postgres(ql)?:\/\//i.test(text)) {
    return Layer.unwrapEffect(Effect.promise(async () => (await import("./internal/postgres.js")).layer(text, options)))
  }
  // A mistyped URL, or PostgreSQL's `host=... password=...`, would otherwise be taken for a file's name, and be shown.
  if (/:\/\/|^\s*postgres(?:ql)?:|\bpassword\s*=/i.test(text)) {
    const message =
      "A store is the path of a file or a postgres:// URL. No other kind of URL or connection string is supported"
    return Layer.fail(new DurableError({ reason: "invalid", message }))
  }
  return Layer.unwrapEffect(Effect.promise(async () => (await import("./internal/sqlite.js")).layer(text, options)))
}
