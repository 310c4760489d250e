export * from "../seam/LogLevel.js"

export const All = "All"
