/** Finds the Effect 4 module for an import of Effect 3. */
import { existsSync } from "node:fs"
import { join } from "node:path"
import { home } from "./layout.js"

/** The modules that moved into `effect`, and can be used as they are. */
const MOVED: ReadonlyArray<readonly [from: RegExp, to: string]> = [
  [/^@effect\/(ai|cluster|rpc|sql|workflow)\//, "effect/$1/"],
  [/^@effect\/platform\/(?=\w*Http|Headers)/, "effect/http/"],
  [/^@effect\/platform\/(?=FileSystem)/, "effect/"],
  [/^@effect\/experimental\/(?=Reactivity)/, "effect/reactivity/"],
  [/^@effect\/platform-node\/NodeContext$/, "@effect/platform-node/NodeServices"],
  [/^effect\/FastCheck$/, "fast-check"]
]

export const isEffect = (name: string): boolean => /^(effect$|effect\/|@effect\/)/.test(name)

/** The first of these folders' files that stands for a module: `Cause.ts` for `effect/Cause`, `sql/X.ts` for `@effect/sql/X`. */
export const seamOf = (name: string, folders: ReadonlyArray<string>): string | undefined =>
  folders.map((folder) => join(home, folder, `${name.replace(/^@?effect\//, "")}.ts`)).find(existsSync)

/** What a module with no seam is called on Effect 4. */
export const movedTo = (name: string): string => MOVED.reduce((moved, [from, to]) => moved.replace(from, to), name)
