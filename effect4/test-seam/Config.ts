export * from "effect/Config"
export { String as string } from "effect/Config"
