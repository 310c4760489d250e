export * from "../seam/Inspectable.js"
export { format } from "effect/Formatter"
