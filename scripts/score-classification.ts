/**
 * `tsx scripts/score-classification.ts FILE.jsonl [PERCENT]`: scores the classifier on labelled cases. It fails below the
 * percentage (default 97), or on any false alarm. Each line is a JSON object with an `id`, and is one of these:
 *
 * - A response: `status`, `headers`, `body` and `expect: { category, reason, retryAfterMs? }`, or `null` if it is good.
 * - A thrown error: `error` with its fields, `category` and `reason`.
 * - An exit: `exitCode`, `stderr`, `category` and `reason`. A real process is made to end so.
 */
import { readFileSync } from "node:fs"
import { NodeContext } from "@effect/platform-node"
import * as Command from "@understudy/agents/Command"
import { Classify, type Failure, Subagent } from "@understudy/core"
import { Duration, Effect, Option, Schedule, Schema } from "effect"

const Label = Schema.Struct({
  category: Schema.String,
  reason: Schema.ArrayEnsure(Schema.String),
  retryAfterMs: Schema.optional(Schema.Number)
})

const Response = Schema.Struct({
  id: Schema.String,
  status: Schema.Number,
  headers: Schema.Record({ key: Schema.String, value: Schema.String }),
  body: Schema.String,
  expect: Schema.NullOr(Label)
})

const Fields = Schema.Record({ key: Schema.String, value: Schema.Unknown })
const Thrown = Schema.Struct({ id: Schema.String, error: Fields, ...Label.fields })
const Exited = Schema.Struct({ id: Schema.String, exitCode: Schema.Number, stderr: Schema.String, ...Label.fields })
const Case = Schema.parseJson(Schema.Union(Response, Thrown, Exited))

const toError = ({ cause, ...fields }: typeof Fields.Type): Error =>
  Object.assign(new Error(), fields, Schema.is(Fields)(cause) ? { cause: toError(cause) } : { cause })

/** A real process that ends as the case says. */
const exit = ({ exitCode, stderr }: typeof Exited.Type): Promise<Failure.Failure | undefined> => {
  const command = ["sh", "-c", `cat >&2; exit ${exitCode}`]
  return Subagent.run(Command.make({ name: "case", command, stdin: () => stderr, retry: Schedule.stop }), "").pipe(
    Effect.match({ onFailure: (failure) => failure, onSuccess: () => undefined }),
    Effect.provide(NodeContext.layer),
    Effect.runPromise
  )
}

const classify = async (row: typeof Case.Type): Promise<Failure.Failure | undefined> => {
  if ("status" in row) return Option.getOrUndefined(Classify.http(row))
  return "error" in row ? Classify.error(toError(row.error)) : exit(row)
}

const [path, percent = "97"] = process.argv.slice(2)
if (path === undefined || !(Number(percent) > 0 && Number(percent) <= 100)) {
  console.error("Usage: tsx scripts/score-classification.ts FILE.jsonl [PERCENT]")
  process.exit(2)
}

const lines = readFileSync(path, "utf8")
  .split("\n")
  .filter((line) => line.trim() !== "")
if (lines.length === 0) {
  console.error(`${path} has no cases`)
  process.exit(2)
}

const marks: Record<"category" | "reason" | "wait" | "good responses", Array<boolean>> = {
  category: [],
  reason: [],
  wait: [],
  "good responses": []
}

for (const line of lines) {
  const row = Schema.decodeSync(Case)(line)
  const label = "expect" in row ? row.expect : row
  const failure = await classify(row)
  const millis = failure?.retryAfter && Duration.toMillis(failure.retryAfter)
  const category = failure?.category === label?.category
  const reason = category && (!failure || !label || label.reason.includes(failure.reason))
  const wait = label?.retryAfterMs === undefined ? undefined : millis === label.retryAfterMs
  marks.category.push(category)
  marks.reason.push(reason)
  if (wait !== undefined) marks.wait.push(wait)
  if (!label) marks["good responses"].push(category)
  if (!reason || wait === false) {
    const show = (value: object | null | undefined): string =>
      JSON.stringify(value ?? null, ["category", "reason", "retryAfterMs"])
    const got = failure && { category: failure.category, reason: failure.reason, retryAfterMs: millis }
    console.log(`${row.id}: expected ${show(label)}, got ${show(got)}`)
  }
}

for (const [measure, all] of Object.entries(marks).filter(([, all]) => all.length > 0)) {
  // One false alarm is too many.
  const bar = measure === "good responses" ? 100 : Number(percent)
  const right = all.filter(Boolean).length
  const passed = right * 100 >= bar * all.length
  console.log(`${measure}: ${right} of ${all.length}${passed ? "" : `, below ${bar}%`}`)
  if (!passed) process.exitCode = 1
}
