/** Scores `Classify.http` on a file of labelled responses, one JSON object a line, and fails below the bar. */
import { readFileSync } from "node:fs"
import * as Classify from "@understudy/core/Classify"
import { Duration, Option, Schema } from "effect"

const BAR = 0.97

const Case = Schema.parseJson(
  Schema.Struct({
    id: Schema.String,
    status: Schema.Number,
    headers: Schema.Record({ key: Schema.String, value: Schema.String }),
    body: Schema.String,
    expect: Schema.Struct({
      category: Schema.String,
      reason: Schema.ArrayEnsure(Schema.String),
      retryAfterMs: Schema.optional(Schema.Number)
    })
  })
)

const path = process.argv[2]
if (path === undefined) {
  console.error("Usage: tsx scripts/score-classification.ts FILE.jsonl")
  process.exit(2)
}

const results = readFileSync(path, "utf8")
  .split("\n")
  .filter((line) => line.trim() !== "")
  .map((line) => {
    const { expect, id, ...response } = Schema.decodeSync(Case)(line)
    const failure = Option.getOrUndefined(Classify.http(response))
    const millis = failure?.retryAfter && Duration.toMillis(failure.retryAfter)
    const category = failure?.category === expect.category
    const reason = category && expect.reason.includes(failure.reason)
    const wait = expect.retryAfterMs === undefined ? undefined : millis === expect.retryAfterMs
    if (!reason || wait === false) {
      const got = { category: failure?.category, reason: failure?.reason, retryAfterMs: millis }
      console.log(`${id}: expected ${JSON.stringify(expect)}, got ${JSON.stringify(got)}`)
    }
    return { category, reason, wait }
  })

if (results.length === 0) {
  console.error(`${path} has no cases`)
  process.exit(2)
}

for (const measure of ["category", "reason", "wait"] as const) {
  const marks = results.map((result) => result[measure]).filter((mark) => mark !== undefined)
  const right = marks.filter(Boolean).length
  const passed = right >= BAR * marks.length
  console.log(`${measure}: ${right} of ${marks.length}${passed ? "" : `, below ${BAR * 100}%`}`)
  if (!passed) process.exitCode = 1
}
