export * from "effect/Data"
// Effect 4 compares every plain object by its contents.
export { identity as struct } from "effect/Function"
