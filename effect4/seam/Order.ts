export * from "effect/Order"
export { String as string } from "effect/Order"
