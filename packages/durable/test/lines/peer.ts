/** `peer.ts STORE STEP...` takes these steps on its own line of Effect, and prints what each gave. */
import { Ledger, Report, Subagent, Task } from "@understudy/core"
import { Durable, Runs, Store, Worker } from "@understudy/durable"
import { Deferred, Effect, Stream } from "effect"
import { line } from "../../../../test/support/line.js"
import { fill } from "../support/dump.js"
import { sampler } from "../support/sampler.js"
import { query } from "../support/stores.js"
import { bulk, rows } from "../support/workloads.js"
import { values } from "./values.js"

const [store = "", ...names] = process.argv.slice(2)

const { calls, tasks, cutOff, schemas } = sampler(Effect.void)
const log = (text: string) => Effect.sync(() => void calls.push(text))

const runValues = Effect.gen(function* () {
  const { calls, tasks, schemas } = values()
  const report = yield* Durable.run(tasks, { id: "values", schemas })
  return { calls: calls.length, tasks: Report.toJson(report).tasks }
})

/** All that can be seen of a store without changing it, and its largest run replayed through the schemas. */
const read = Effect.gen(function* () {
  const runs = yield* Effect.forEach(yield* Runs.list, ({ id }) => Effect.all([Runs.get(id), Runs.report(id)]))
  const replayed = Report.toJson(yield* Durable.run(tasks, { id: "waiting", schemas }))
  return { runs, questions: yield* Runs.questions(), replayed, calls: [...calls] }
})

/** Answers, resumes, retries, works and removes. Every fixture has these runs. */
const goOn = Effect.gen(function* () {
  yield* Runs.answer("waiting", "waiting", true)
  const answered = (yield* Durable.run(tasks, { id: "waiting", schemas })).outcomes.waiting._tag
  const { escalations } = yield* Durable.run(cutOff, { id: "stopped", schemas })
  const { retried } = yield* Runs.retry("finished")
  const queued = { plain: tasks.plain }
  const worker = Worker.layer(({ id }) => Durable.run(queued, { id, schemas }))
  const { complete } = yield* Effect.provide(Durable.join(queued, { id: "queued", schemas }), worker)
  yield* Effect.forEach(["queued", "rejected"], Runs.remove)
  const messages = (yield* query(store, "SELECT tag FROM understudy_messages")).length
  return {
    answered,
    writes: escalations.map(({ query }) => query),
    retried,
    complete,
    messages,
    calls: calls.splice(0)
  }
})

/** The same for the runs that format 2 added. */
const goOnWithMore = Effect.gen(function* () {
  const outcomes = [...(yield* Stream.runCollect(Durable.stream(rows(log, 8), { id: "stream" })))]
  const { escalations } = yield* Durable.run(bulk(3).tasks, { id: "bulk" })
  return {
    replayed: outcomes.filter(({ replayed }) => replayed).length,
    writes: escalations.map(({ query }) => query),
    calls: calls.splice(0)
  }
})

/** Stops in the second of two tasks, which a plan can have too. */
const stopPlan = Effect.gen(function* () {
  const stop = yield* Deferred.make<void>()
  const hang = Effect.zipRight(Deferred.succeed(stop, undefined), Effect.never)
  const run = (input: string) => Ledger.observe("echo", input)(input === "a" ? Effect.succeed("from a program") : hang)
  const echo = Subagent.make({ name: "echo", run })
  const tasks = { a: Task.make(echo, "a"), b: Task.make(echo, "b") }
  yield* Durable.run(tasks, { id: "plan", concurrency: 1, stopWhen: Deferred.await(stop) })
})

const steps = { fill: fill(store), runValues, read, goOn, goOnWithMore, stopPlan }

const results = await Effect.forEach(names, (name) =>
  Effect.map(steps[name as keyof typeof steps] as Effect.Effect<unknown, unknown, Store.Store>, (got) => [name, got])
).pipe(Effect.scoped, Effect.provide(Store.layer(store)), Effect.runPromise)

/** A replay gives an unfinished task a `Stop` of its own, at the time of the replay. */
function withoutStopTimes(this: { readonly recovery?: string }, field: string, value: unknown) {
  return field === "at" && this.recovery === "Stop" ? undefined : value
}

console.log(JSON.stringify({ line, ...Object.fromEntries(results) }, withoutStopTimes))
