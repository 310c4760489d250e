/**
 * `npm run bench [SAMPLES]`: medians of interleaved samples, each in a fresh process after two warm-up rounds, held
 * against the targets. The failures are refused connections, retried at once. Our time includes making the tasks and
 * the report. Tuned cockatiel is a pool of workers with a cooperative timeout.
 *
 * The slowest kind is the worst of five noisy medians: with 15 samples each, the kinds measure 0.83 to 0.90 of stock
 * Effect. A fifth of our time is garbage collection, because V8 learns to put about 9 KB of each task's short-lived
 * objects straight into its old space. With `--no-allocation-site-pretenuring` a task costs 0.76 of stock Effect's.
 */
import { execFileSync } from "node:child_process"
import { cpus } from "node:os"
import { fileURLToPath } from "node:url"

const here = (file: string) => fileURLToPath(new URL(file, import.meta.url))
const samples = Number(process.argv[2] ?? 5)

const kinds = {
  "promise 10000": "Subagent.fromPromise",
  "output 10000": "Subagent.fromPromise, with an output schema",
  "write 10000": "Subagent.fromPromise, with writes",
  "effect 10000": "Subagent.make and Ledger.observe",
  "reasoning 10000": "Subagent.reasoning and Ledger.consult"
}
const names = {
  ...kinds,
  "bare 10000": "Bare Effect.partition, no retry or timeout",
  "stock 10000": "Effect.partition with stock retry and timeout",
  "cockatielTuned 10000": "cockatiel, tuned",
  "cockatiel 10000": "cockatiel, as documented",
  "langgraph 10000": "LangGraph Send"
}
const growth = ["promise 100000", "scale 100000", "calls 10000", "calls 100000", "chain 1000", "chain 10000"]
const measurements = [...Object.keys(names), ...growth]

const results = new Map<string, Array<Record<string, number>>>()
const take = (measurement: string) => {
  const output = execFileSync(process.execPath, ["--expose-gc", here("sample.js"), ...measurement.split(" ")], {
    encoding: "utf8",
    env: { PATH: process.env.PATH }
  })
  results.set(measurement, [...(results.get(measurement) ?? []), JSON.parse(output) as Record<string, number>])
}
for (let sample = 1; sample <= samples; sample++) {
  console.error(`Sample ${sample} of ${samples}`)
  measurements.forEach(take)
}
take("leaks 1000")

const sorted = (measurement: string, field: string) =>
  results
    .get(measurement)!
    .map((result) => result[field]!)
    .sort((a, b) => a - b)
const median = (measurement: string, field = "micros") =>
  sorted(measurement, field).at(sorted(measurement, field).length / 2)!
const stock = median("stock 10000")
const slowest = Math.max(...Object.keys(kinds).map((kind) => median(kind)))

console.log(`Node ${process.version}, ${cpus().length} cores (${cpus()[0]?.model}), medians of ${samples}\n`)
for (const [measurement, name] of Object.entries(names)) {
  const micros = median(measurement)
  console.log(
    `${name.padEnd(55)} ${micros.toFixed(1).padStart(7)} µs a task  ${(micros / stock).toFixed(2).padStart(6)}x stock`
  )
}

const targets: Array<[name: string, value: number, limit: number]> = [
  ["Time a task of the slowest kind, over stock Effect's", slowest / stock, 0.85],
  ["Time a task at 100,000 tasks, over 10,000", median("promise 100000") / median("promise 10000"), 1.3],
  ["Time a task in a failed chain of 10,000, over 1,000", median("chain 10000") / median("chain 1000"), 1.3],
  ["Bytes retained a task", median("scale 100000", "bytes"), 2_048],
  ["Longest starvation of timers in any sample, ms", sorted("scale 100000", "stall").at(-1)!, 250],
  ["Time a ledger call at 100,000 calls, over 10,000", median("calls 100000") / median("calls 10000"), 1.3],
  ["Heap after 1,000 more fan-outs, over before", median("leaks 1000", "growth"), 1.05],
  ["Sockets, timers and children left", median("leaks 1000", "left"), 0]
]
console.log()
for (const [name, value, limit] of targets) {
  console.log(
    `${name.padEnd(55)} ${String(Number(value.toPrecision(3))).padStart(7)}  ${value <= limit ? "meets" : "MISSES"} ${limit}`
  )
  if (!(value <= limit)) process.exitCode = 1
}
