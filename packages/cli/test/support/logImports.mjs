// Given to `--import`, it lists every module that is loaded in `imports.log`.
import { appendFileSync } from "node:fs"
import { register } from "node:module"
import { isMainThread } from "node:worker_threads"

if (isMainThread) register(import.meta.url)

export const load = (url, context, next) => {
  appendFileSync("imports.log", `${url}\n`)
  return next(url, context)
}
