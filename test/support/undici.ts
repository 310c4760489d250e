import { line } from "./line.js"

const slot = Symbol.for("undici.globalDispatcher.1")
const dispatcher: unknown = Reflect.get(globalThis, slot)

/** The undici package. Effect 4 brings version 8, which does not load before Node 22. */
export const Undici =
  line === 3 || parseInt(process.versions.node) >= 22 ? await import("@effect/platform-node/Undici") : undefined

// Version 8 replaces the dispatcher of `fetch` as it loads, and later test files share that.
Reflect.set(globalThis, slot, dispatcher)
