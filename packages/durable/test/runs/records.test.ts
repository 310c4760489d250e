import { describe, expect, it } from "@effect/vitest"
import type { Fanout } from "@understudy/core"
import { Failure, Task } from "@understudy/core"
import { Durable, Runs, Store } from "@understudy/durable"
import { Duration, Effect, Schema, type Scope } from "effect"
import { line } from "../../../../test/support/line.js"
import { stores } from "../support/stores.js"
import { counted, flaky, id, look } from "./tasks.js"

describe.each(stores)("a run on $name", ({ fresh }) => {
  const test = (name: string, body: (location: string) => Effect.Effect<unknown, unknown, Store.Store | Scope.Scope>) =>
    it.scoped(name, () => Effect.flatMap(fresh, (location) => Effect.provide(body(location), Store.layer(location))))

  test("refuses other tasks under the same ID, and loses nothing", () =>
    Effect.gen(function* () {
      const [one, other] = [counted("one", look<string>), counted("other", look<string>)]
      const a = Task.make(one.agent, "a")
      yield* Durable.run({ a, b: a }, { id })
      const variants: ReadonlyArray<[Fanout.Tasks, string]> = [
        [{ a }, 'it also has a task "b"'],
        [{ a, b: a, c: a }, 'it has no task "c"'],
        [{ a, b: Task.make(one.agent, "z") }, '"b" has a different input'],
        [{ a, b: Task.make(other.agent, "a") }, '"b" has a different subagent'],
        [{ a, b: Task.make(one.agent, "a", { fallbacks: [other.agent] }) }, "a different list of fallbacks"]
      ]
      for (const [tasks, message] of variants) {
        const error = yield* Effect.flip(Durable.run(tasks as Record<string, Task.Task>, { id }))
        expect(error).toMatchObject({ reason: "mismatch", message: expect.stringContaining(message) as string })
      }
      expect((yield* Durable.run({ b: a, a }, { id })).complete).toBe(true)
      expect([...one.calls, ...other.calls]).toHaveLength(2)
    }))

  test("stores values through their schemas, and fails a task whose value cannot be stored", () =>
    Effect.gen(function* () {
      const { agent } = counted("clock", (input: number | string) => look(input === "bad" ? input : new Date(input)))
      const tasks = { dated: Task.make(agent, 5), misfit: Task.make(agent, "bad"), bare: Task.make(agent, 6) }
      const schemas = (key: string) => (key === "bare" ? {} : { value: Schema.Date })
      const invalid = { _tag: "Incomplete", failure: { reason: "invalid_output" } }
      for (const { outcomes } of [
        yield* Durable.run(tasks, { id, schemas }),
        yield* Durable.run(tasks, { id, schemas })
      ]) {
        expect(outcomes).toMatchObject({ dated: { value: new Date(5) }, misfit: invalid, bare: invalid })
      }
      const changed = yield* Effect.flip(Durable.run(tasks, { id, schemas: { value: Schema.Number } }))
      expect(changed).toMatchObject({ reason: "mismatch", message: expect.stringContaining('"dated"') as string })
    }))

  test("stores what a schema leaves as it is only if Effect has a JSON form for it", () =>
    Effect.gen(function* () {
      const { agent } = counted("clock", (_: null) => look({ seen: new Date(5) }))
      const tasks = { date: Task.make(agent, null), unknown: Task.make(agent, null) }
      const schemas = (key: string) => ({
        value: Schema.Struct({ seen: key === "date" ? Schema.DateFromSelf : Schema.Unknown })
      })
      const invalid = { failure: { reason: "invalid_output" } }
      const run = Durable.run(tasks, { id, schemas })
      for (const { outcomes } of [yield* run, yield* run]) {
        // `DateFromSelf` is Effect 4's `Schema.Date`.
        expect(outcomes).toMatchObject({
          date: line === 3 ? invalid : { value: { seen: new Date(5) } },
          unknown: invalid
        })
      }
    }))

  test("replays a value that is undefined, and a field that is", () =>
    Effect.gen(function* () {
      const { agent, calls } = counted("one", look<unknown>)
      const run = Durable.run([Task.make(agent, undefined), Task.make(agent, { note: undefined })], { id })
      yield* run
      expect([(yield* run).complete, (yield* Runs.report(id)).complete, calls.length]).toEqual([true, true, 2])
    }))

  test("replays a failure that asks for an endless wait", () =>
    Effect.gen(function* () {
      const { agent } = counted("closed", () => Failure.copy(flaky, { retryAfter: Duration.infinity }))
      yield* Durable.run([Task.make(agent, 0)], { id })
      const { gaps } = yield* Durable.run([Task.make(agent, 0)], { id })
      expect(Duration.toDays(gaps[0]!.failure.retryAfter!)).toBeGreaterThan(1e6)
    }))

  test("takes any text as a key, and refuses an ID that it cannot keep", () =>
    Effect.gen(function* () {
      const key = "'; --\0\ud800/".repeat(50)
      const { agent, calls } = counted("one", look<string>)
      const run = Durable.run({ [key]: Task.make(agent, key) }, { id: "'é\"; --" })
      yield* run
      expect([(yield* run).outcomes[key], calls.length]).toMatchObject([{ value: key }, 1])
      for (const id of ["", "a\nb", "x".repeat(201)]) {
        expect(yield* Effect.flip(Durable.run([], { id }))).toMatchObject({ reason: "invalid" })
      }
      expect(yield* Effect.flip(Runs.report("absent"))).toMatchObject({ reason: "not_found" })
    }))
})
