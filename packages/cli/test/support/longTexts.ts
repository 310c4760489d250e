// Prints what becomes of texts that are one run of megabytes.
import * as Classify from "@understudy/core/Classify"
import * as Option from "effect/Option"
import { exactJson, parseExact } from "../../src/internal/plan/exactJson.js"
import { namesIn } from "../../src/internal/plan/placeholders.js"
import { fillJson } from "../../src/internal/plan/template.js"

const run = "A".repeat(5_000_000)
const lines = JSON.stringify(`${"\n".repeat(4_500_000)}"1.0\\`)
const row = `{"text":${lines},"n":1.0}`

console.log(
  JSON.stringify({
    names: namesIn(`{"data":"${run}"} {item}`).at(-1),
    isRowKept: exactJson(Option.getOrThrow(parseExact(row))) === row,
    filled: fillJson(`[${lines},{input}]`, "a").slice(-5),
    reason: Classify.error(Object.assign(new Error(run), { name: "UploadTimeoutError" })).reason
  })
)
