/** A package's `package.json` on Effect 4. */
import { isEffect } from "./modules.js"

type Table<A = string> = Readonly<Record<string, A>>

export interface Manifest {
  readonly name: string
  readonly version: string
  readonly scripts?: Table
  readonly dependencies?: Table
  readonly devDependencies?: Table
  readonly peerDependencies?: Table
  readonly peerDependenciesMeta?: Table<unknown>
}

/** Core uses `Supervisor`, and the others HTTP, processes, AI, SQL and the cluster. A minor release may change any. */
const EFFECT = "~4.2.1"

const ADDED: Table<Table> = {
  // A driver needs an `effect` at least as new as itself, so these are the oldest of the range above.
  "@understudy/durable": {
    "@effect/sql-libsql": "4.2.1",
    "@effect/sql-pg": "4.2.1",
    // The driver reads fewer kinds of URL than Effect 3's does with this.
    "pg-connection-string": "2.14.1"
  }
}

const ADDED_PEERS: Table<Table> = {
  // Effect 4 no longer brings it. It has to be the user's copy, since one major's types reject another's arbitraries.
  "@understudy/testing": { "fast-check": "^3.23.2 || ^4.0.0 || ^5.0.0" }
}

const withoutEffect = <A>(table: Table<A> = {}): Table<A> =>
  Object.fromEntries(Object.entries(table).filter(([name]) => !isEffect(name)))

/** Version 0.x.y for Effect 3 and 4.x.y for Effect 4 are the same source. */
export const manifestOf = ({ scripts, devDependencies, ...manifest }: Manifest): Manifest => {
  const version = manifest.version.replace(/^0\./, "4.")
  const peers = Object.entries(withoutEffect(manifest.peerDependencies)).map(
    ([name, range]) => [name, name.startsWith("@understudy/") ? `~${version}` : range] as const
  )
  return {
    ...manifest,
    version,
    dependencies: { ...withoutEffect(manifest.dependencies), ...ADDED[manifest.name] },
    peerDependencies: { ...Object.fromEntries(peers), ...ADDED_PEERS[manifest.name], effect: EFFECT },
    peerDependenciesMeta: withoutEffect(manifest.peerDependenciesMeta)
  }
}
