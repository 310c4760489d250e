import { Failure, Ledger, type Policy, Subagent, Task } from "@understudy/core"
import { Effect, Schedule, Stream } from "effect"
import { existsSync } from "node:fs"

export type Log = (line: string) => Effect.Effect<void>

const look = <A>(query: string, value: A) => Ledger.observe(query, query)(Effect.delay(Effect.succeed(value), 25))

const until = (gate: string) => Effect.repeat(Effect.sleep(20), { until: () => existsSync(gate) })

/** Fifty tasks of five kinds. Each attempt and decision logs its place in its task. The last waits for `gate`. */
export const fifty = (log: Log, gate: string) => {
  const ended = (attempts: Subagent.RunContext["previous"]) =>
    attempts.filter(({ failure }) => failure?.reason !== "interrupted").length
  const agent = (name: string) =>
    Subagent.make({
      name,
      retry: Schedule.spaced(5).pipe(Schedule.intersect(Schedule.recurs(2))),
      run: (key: string, { previous }) =>
        Effect.gen(function* () {
          yield* log(`attempt ${key} ${ended(previous)}`)
          if (key === "plain-45") yield* until(gate)
          if (key.startsWith("paged")) {
            const pages = previous.flatMap(({ findings }) => findings)
            for (let page = pages.length + 1; page <= 4; page++) {
              pages.push(yield* Effect.tap(look(`${key} ${page}`, page), Ledger.finding))
            }
            return `${key}: ${pages.join()}`
          }
          const value = yield* look(key, `${key} by ${name}`)
          yield* Ledger.usage({ tokens: 10 })
          if (key.startsWith("down") || (key.startsWith("flaky") && ended(previous) < 2)) {
            return yield* new Failure.TransientError({ reason: "network", message: "reset" })
          }
          if (key.startsWith("denied") && name === "main") {
            return yield* new Failure.PermissionError({ reason: "forbidden", message: "no access" })
          }
          return value
        })
    })
  const [main, mirror] = [agent("main"), agent("mirror")]
  const kinds = ["plain", "flaky", "denied", "paged", "down"]
  const keys = Array.from({ length: 50 }, (_, index) => `${kinds[index % 5]}-${index}`)
  const fallbacks = (key: string) => (key.startsWith("denied") ? [mirror] : [])
  const policy: Policy.Policy = ({ key, allowed }) => Effect.as(log(`decision ${key} 0`), allowed[0])
  return {
    tasks: Object.fromEntries(keys.map((key) => [key, Task.make(main, key, { fallbacks: fallbacks(key) })])),
    options: { concurrency: 4, policy }
  }
}

/** One write that never returns. */
export const payment = (log: Log) => {
  const run = () => Ledger.perform("bank", "pay 5")(Effect.zipRight(log("paid"), Effect.never))
  return { tasks: { pay: Task.make(Subagent.make({ name: "pay", run }), 5) }, options: {} }
}

/** Two quick reads, and two writes that wait for `gate` before they start. */
export const gated = (log: Log, gate: string) => {
  const agent = Subagent.make({
    name: "gated",
    run: (key: string) =>
      key.startsWith("read")
        ? Effect.zipRight(log(`start ${key}`), look(key, key))
        : log(`start ${key}`).pipe(
            Effect.zipRight(until(gate)),
            Effect.zipRight(Ledger.perform("bank", key)(Effect.as(log(`wrote ${key}`), key)))
          )
  })
  const keys = ["read-1", "read-2", "write-1", "write-2"]
  return { tasks: Object.fromEntries(keys.map((key) => [key, Task.make(agent, key)])), options: {} }
}

/** Writes in an attempt that is too large to be saved whole before each. The process dies in the last. */
export const bulk = (count: number) => {
  const write = (index: number) =>
    Ledger.perform(
      "bank",
      `pay ${index}`
    )(Effect.sync(() => index === count - 1 && process.kill(process.pid, "SIGKILL")))
  const run = () =>
    Effect.zipRight(
      Ledger.checkpoint("x ".repeat(2_500)),
      Effect.forEach(Array.from({ length: count }), (_, at) => write(at))
    )
  return { tasks: { pay: Task.make(Subagent.make({ name: "pay", run }), count) }, options: {} }
}

/** A stream of rows, each of which logs its attempt. Every seventh is missing. */
export const rows = (log: Log, count: number) => {
  const absent = new Failure.PermanentError({ reason: "not_found", message: "No such row" })
  const run = (row: number) =>
    Effect.zipRight(log(`ran ${row}`), Ledger.observe("rows", row)(row % 7 === 6 ? absent : Effect.succeed(2 * row)))
  const agent = Subagent.make({ name: "doubler", run })
  return Stream.map(Stream.range(0, count - 1), (row) => [`row-${row}`, Task.make(agent, row)] as const)
}
