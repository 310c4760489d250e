/** Effect 4's streams carry arrays, so here a chunk is an array. */
export { isChunk } from "effect/Chunk"
export { length as size } from "effect/Array"
export { identity as toReadonlyArray, identity as unsafeFromArray } from "effect/Function"

export type Chunk<A> = ReadonlyArray<A>
