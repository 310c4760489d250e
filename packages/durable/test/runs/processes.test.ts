import * as TestRunner from "@effect/cluster/TestRunner"
import { describe, expect, it } from "@effect/vitest"
import { Ledger, Subagent, Task } from "@understudy/core"
import { Durable, Runs, Store, Worker } from "@understudy/durable"
import { Effect, Fiber, Layer, Schema, type Scope } from "effect"
import { query, sqlite, stores } from "../support/stores.js"
import { counted, id, look, outOfTurns } from "./tasks.js"

describe.each(stores)("a run on $name", ({ fresh }) => {
  const test = (name: string, body: (location: string) => Effect.Effect<unknown, unknown, Store.Store | Scope.Scope>) =>
    it.scoped(name, () => Effect.flatMap(fresh, (location) => Effect.provide(body(location), Store.layer(location))))

  const researching = () => {
    const { agent, calls } = counted("scout", (input: string, { previous }) =>
      input.startsWith("long") && previous.length === 0
        ? Effect.zipRight(Ledger.finding("a lead"), Effect.fail(outOfTurns))
        : look(input)
    )
    const guess = Subagent.reasoning({ name: "guess", run: () => Effect.succeed("a guess") })
    const yes = Task.make(agent, "long 1")
    const next = Task.after({ yes }, () => "next")
    const no = Task.reasoning(agent, "long 2", { answer: guess })
    return { calls, tasks: { yes, no, short: Task.make(agent, "short"), next: Task.make(agent, next) } }
  }

  test("tells a second caller that it is busy, while other runs go on", () =>
    Effect.gen(function* () {
      const [started, gate] = [yield* Effect.makeLatch(), yield* Effect.makeLatch()]
      const { agent, calls } = counted("gated", () => Effect.zipRight(started.open, gate.whenOpen(look(1))))
      const first = yield* Effect.fork(Durable.run([Task.make(agent, 0)], { id }))
      yield* started.await
      expect(yield* Effect.flip(Durable.run([Task.make(agent, 0)], { id }))).toMatchObject({ reason: "busy" })
      expect((yield* Durable.run([Task.make(counted("free", look).agent, 0)], { id: "other" })).complete).toBe(true)
      yield* gate.open
      expect([(yield* Fiber.join(first)).complete, calls.length]).toEqual([true, 1])
    }))

  test("starts no write and records nothing once another process has claimed it", (location) =>
    Effect.gen(function* () {
      const takeOver = Effect.orDie(query(location, "UPDATE understudy_runs SET epoch = epoch + 1"))
      let writes = 0
      const write = Ledger.perform("bank", "pay")(Effect.sync(() => writes++))
      for (const [id, work] of Object.entries({ write, read: look(1) })) {
        const { agent } = counted("late", () => Effect.zipRight(takeOver, work))
        expect(yield* Effect.flip(Durable.run([Task.make(agent, 0)], { id }))).toMatchObject({ reason: "lost" })
        expect((yield* Runs.report(id)).tasks).toMatchObject([{ status: "gap", attempts: [] }])
      }
      expect(writes).toBe(0)
    }))

  test("is run by a worker, which takes it up again after an answer", () =>
    Effect.gen(function* () {
      const tasks = { yes: researching().tasks.yes }
      yield* Durable.submit(tasks, { id, payload: { plan: "research" } })
      yield* Durable.submit(tasks, { id: "unknown", payload: { plan: "other" } })
      expect(yield* Runs.get(id)).toMatchObject({ status: "queued", payload: { plan: "research" } })
      const worker = Worker.layer(({ id, payload }) =>
        Schema.decodeUnknown(Schema.Struct({ plan: Schema.Literal("research") }))(payload).pipe(
          Effect.zipRight(Durable.run(tasks, { id }))
        )
      )
      yield* Effect.gen(function* () {
        expect((yield* Durable.join(tasks, { id })).questions).toHaveLength(1)
        yield* Runs.answer(id, "yes", true)
        expect((yield* Durable.join(tasks, { id })).complete).toBe(true)
        const error = yield* Effect.flip(Durable.join(tasks, { id: "unknown" }))
        expect(error).toMatchObject({ reason: "rejected", message: expect.stringContaining("research") as string })
      }).pipe(Effect.provide(worker))
    }))

  test("is left for the next worker by one that shuts down while it runs", () =>
    Effect.gen(function* () {
      const started = yield* Effect.makeLatch()
      const workerWith = (agent: Subagent.Evidence<number, number>) =>
        Worker.layer(({ id }) => Durable.run([Task.make(agent, 0)], { id }))
      const hanging = counted("one", (_: number) => Effect.zipRight(started.open, Effect.never)).agent
      const { agent } = counted("one", look<number>)
      yield* Durable.submit([Task.make(agent, 0)], { id })
      yield* Effect.provide(started.await, workerWith(hanging))
      const { outcomes } = yield* Effect.provide(Durable.join([Task.make(agent, 0)], { id }), workerWith(agent))
      expect(outcomes).toMatchObject([{ value: 0 }])
    }))
})

it.scopedLive("a run is handed over through the store in an application that has a cluster of its own", () =>
  Effect.gen(function* () {
    const location = yield* sqlite
    yield* Effect.provide(Durable.submit([], { id }), Layer.merge(Store.layer(location), TestRunner.layer))
    expect(yield* query(location, "SELECT tag FROM understudy_messages")).toEqual([{ tag: "run" }])
  })
)
