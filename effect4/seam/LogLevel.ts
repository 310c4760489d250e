export * from "effect/LogLevel"

export const None = "None"
