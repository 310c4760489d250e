import { line } from "../../../../test/support/line.js"

/** The undici package. Effect 4 brings version 8, which does not load before Node 22. */
export const Undici =
  line === 3 || parseInt(process.versions.node) >= 22 ? await import("@effect/platform-node/Undici") : undefined
