export * from "effect/Predicate"
// Effect 4's `isObject` is false of arrays and functions, as Effect 3's `isRecord` is.
export { isNotNullish as isNotNullable, isObject as isRecord, isObjectKeyword as isObject } from "effect/Predicate"
