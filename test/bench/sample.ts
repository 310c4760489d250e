/** One sample of one measurement, in a process of its own. It prints one JSON object. */
import { strict as assert } from "node:assert"
import { once } from "node:events"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { setTimeout as sleep } from "node:timers/promises"
import { Failure, Fanout, Ledger, Subagent, Task } from "@understudy/core"
import { Effect, Layer } from "effect"
import { contenders, fanout } from "./contenders.js"
import { workload } from "./workload.js"

const timed = async (run: () => Promise<unknown>) => {
  const start = performance.now()
  await run()
  return performance.now() - start
}

const heap = async () => {
  await sleep(50)
  gc!()
  return process.memoryUsage().heapUsed
}

const speed = async (name: string, size: number) => {
  const contender = await contenders[name as keyof typeof contenders]()
  for (let round = 0; round < 2; round++) await contender(workload(name === "langgraph" ? 1_000 : 10_000))
  // Bare partition has no retry, so it loses the tasks that fail.
  const expected = name === "bare" ? size * 0.9 : size
  const millis = await timed(async () => assert.equal((await contender(workload(size))).length, expected))
  return { micros: (millis * 1_000) / size }
}

const scale = async (size: number) => {
  await Effect.runPromise(fanout(workload(10_000)))
  const before = await heap()
  // Making the tasks is the caller's work, and is not counted as a stall.
  const programs = [fanout(workload(size))]
  await sleep(10)
  let [last, stall] = [performance.now(), 0]
  const tick = () => {
    stall = Math.max(stall, performance.now() - last)
    last = performance.now()
  }
  const ticker = setInterval(tick, 1)
  const report = await Effect.runPromise(programs.pop()!)
  tick()
  clearInterval(ticker)
  const bytes = ((await heap()) - before) / size
  assert.ok(report.complete)
  return { bytes, stall }
}

const calls = async (size: number) => {
  const one = (n: number) => Effect.flatMap(Ledger.observe("db", n)(Effect.succeed(n)), Ledger.finding)
  const agent = Subagent.make({
    name: "many",
    run: (count: number) => Effect.forEach(Array(count).keys(), one, { discard: true })
  })
  await Effect.runPromise(Subagent.run(agent, 20_000))
  return { micros: ((await timed(() => Effect.runPromise(Subagent.run(agent, size)))) * 1_000) / size }
}

/** Settles a chain of tasks, each of which needs the one before, after the first has failed. */
const chain = async (size: number) => {
  const denied = Failure.make("permission", { reason: "forbidden", message: "Denied" })
  const agent = Subagent.make({ name: "link", run: (n: number) => Ledger.observe("db", n)(Effect.fail(denied)) })
  const settle = async (length: number) => {
    const tasks = [Task.make(agent, 0)]
    while (tasks.length < length) {
      const input = Task.after({ last: tasks.at(-1)! }, () => 0)
      tasks.push(Task.make(agent, input))
    }
    const report = await Effect.runPromise(Effect.flatMap(Fanout.partition(tasks), ({ settle }) => settle))
    assert.equal(report.gaps.length, length)
  }
  for (let round = 0; round < 2; round++) await settle(5_000)
  return { micros: ((await timed(() => settle(size))) * 1_000) / size }
}

/** Fan-outs over a real socket, a real child process and an attempt that times out. */
const leaks = async (rounds: number) => {
  const [{ Command, Http }, FetchHttpClient, NodeContext] = await Promise.all([
    import("@understudy/agents"),
    import("@effect/platform/FetchHttpClient"),
    import("@effect/platform-node/NodeContext")
  ])
  const server = createServer((_, response) => response.end("ok")).listen(0, "127.0.0.1")
  await once(server, "listening")
  const http = Http.make({ name: "http", url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/{input}` })
  const command = Command.make({ name: "echo", command: ["echo", "{input}"] })
  const hang = Subagent.reasoning({ name: "hang", timeout: 1, budget: { time: 5 }, run: (_: string) => Effect.never })
  const round = Fanout.run([Task.make(http, "x"), Task.make(command, "x"), Task.reasoning(hang, "x")]).pipe(
    Effect.map(({ gaps }) =>
      assert.deepEqual(
        gaps.map(({ key }) => key),
        ["2"]
      )
    )
  )
  const repeat = (times: number) =>
    Effect.runPromise(
      Effect.provide(Effect.repeat(round, { times: times - 1 }), Layer.merge(FetchHttpClient.layer, NodeContext.layer))
    )
  await repeat(rounds / 2)
  const before = await heap()
  await repeat(rounds)
  const growth = (await heap()) / before
  await new Promise((resolve) => server.close(resolve))
  await sleep(100)
  return { growth, left: process.getActiveResourcesInfo().filter((kind) => /TCP|Timeout|Process/.test(kind)).length }
}

const [measurement = "", size = ""] = process.argv.slice(2)
const others: Record<string, (size: number) => Promise<object>> = { scale, calls, chain, leaks }
console.log(JSON.stringify(await (others[measurement]?.(Number(size)) ?? speed(measurement, Number(size)))))
