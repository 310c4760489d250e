export * from "effect/Inspectable"
export { formatJson as stringifyCircular } from "effect/Formatter"
export { symbolRedactable } from "effect/Redactable"
