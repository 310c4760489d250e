export * from "../seam/Chunk.js"
export { filter, fromIterable as toArray, lastNonEmpty as unsafeLast, makeBy } from "effect/Array"
