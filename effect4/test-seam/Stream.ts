export * from "../seam/Stream.js"
export { fromArray as fromChunk, fromEffectRepeat as repeatEffect, result as either } from "effect/Stream"
