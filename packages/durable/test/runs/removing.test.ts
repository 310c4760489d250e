import { expect } from "@effect/vitest"
import { Ledger, Task } from "@understudy/core"
import { Durable, Runs, Worker } from "@understudy/durable"
import { Deferred, Effect, Fiber } from "effect"
import { test } from "../support/onStores.js"
import { contents, query } from "../support/stores.js"
import { counted, id, look, outOfTurns } from "./tasks.js"

const ids = Effect.map(Runs.list, (runs) => runs.map(({ id }) => id).sort())

test("a removed run leaves nothing behind, touches no other, and frees its ID", (location) =>
  Effect.gen(function* () {
    const { agent, calls } = counted("one", (input: string) => (input === "long" ? outOfTurns : look(input)))
    yield* Durable.run([Task.make(agent, "kept")], { id: "other" })
    const before = yield* contents(location)
    const tasks = [Task.make(agent, "a"), Task.make(agent, "long")]
    yield* Effect.zipRight(Durable.run(tasks, { id }), Durable.submit(tasks, { id }))
    yield* Runs.remove(id)
    expect(yield* contents(location)).toBe(before)
    expect(yield* Effect.flip(Runs.remove(id))).toMatchObject({ reason: "not_found" })
    yield* Durable.run([Task.make(agent, "a")], { id })
    expect(calls).toEqual(["kept", "a", "long", "a"])
  }))

test("a run is not removed while it runs, and a stalled holder cannot write to its successor", (location) =>
  Effect.gen(function* () {
    const [started, gate] = [yield* Effect.makeLatch(), yield* Effect.makeLatch()]
    let writes = 0
    const pay = Ledger.perform("bank", "pay")(Effect.sync(() => writes++))
    const stalled = counted("payer", () => Effect.zipRight(started.open, gate.whenOpen(pay))).agent
    const first = yield* Effect.fork(Effect.flip(Durable.run([Task.make(stalled, 0)], { id })))
    yield* started.await
    expect(yield* Effect.flip(Runs.remove(id))).toMatchObject({ reason: "busy" })
    expect(yield* Runs.removeOlderThan(0, { unfinished: true })).toEqual([])

    yield* query(location, "UPDATE understudy_runs SET holder = NULL")
    yield* Runs.remove(id)
    // The new run's first epoch has the same number as the stalled holder's.
    yield* Durable.run([Task.make(counted("reader", look<number>).agent, 0)], { id })
    yield* gate.open
    expect([yield* Fiber.join(first), writes]).toMatchObject([{ reason: "lost" }, 0])
  }))

test("a worker does not bring back a run that was removed while it rebuilt the tasks", () =>
  Effect.gen(function* () {
    const { agent, calls } = counted("one", look<string>)
    const tasks = [Task.make(agent, "a")]
    const ended = yield* Deferred.make<unknown, { readonly reason: string }>()
    const worker = Worker.layer(({ id }) =>
      Effect.intoDeferred(Effect.zipRight(Runs.remove(id), Durable.run(tasks, { id })), ended)
    )
    yield* Durable.submit(tasks, { id })
    expect(yield* Effect.provide(Effect.flip(Deferred.await(ended)), worker)).toMatchObject({ reason: "not_found" })
    expect([yield* ids, calls]).toEqual([[], []])
  }))

test("removing by age takes old finished runs, and unfinished ones only if asked", (location) =>
  Effect.gen(function* () {
    yield* Effect.all([Durable.run([], { id: "old" }), Durable.submit([], { id: "queued" })])
    yield* query(location, "UPDATE understudy_runs SET seen_at = seen_at - 2 * 86400000")
    yield* Durable.run([], { id: "new" })
    for (const age of [-1, NaN, "-1 day", "soon"]) {
      expect(yield* Effect.flip(Runs.removeOlderThan(age as number))).toMatchObject({ reason: "invalid" })
    }
    const asText = { unfinished: "false" as unknown as boolean }
    expect(yield* Effect.flip(Runs.removeOlderThan("1 day", asText))).toMatchObject({ reason: "invalid" })
    for (const id of [undefined, ["old"], "old\0"]) {
      expect(yield* Effect.flip(Runs.remove(id as string))).toMatchObject({ reason: "not_found" })
    }
    expect(yield* Runs.removeOlderThan("3 days")).toEqual([])
    const both = yield* Effect.replicateEffect(Runs.removeOlderThan("1 day"), 2, { concurrency: 2 })
    expect(both.flat()).toEqual(["old"])
    expect(yield* Runs.removeOlderThan("1 day", { unfinished: true })).toEqual(["queued"])
    expect(yield* ids).toEqual(["new"])
  }))
