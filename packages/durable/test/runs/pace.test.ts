import { describe, expect, it } from "@effect/vitest"
import { Failure, Ledger, type Outcome, type Subagent, Task } from "@understudy/core"
import { Durable, Store } from "@understudy/durable"
import { Deferred, Duration, Effect, Fiber, type Scope, Stream, TestClock } from "effect"
import { stores } from "../support/stores.js"
import { counted, id, look } from "./tasks.js"

const ROWS = 6

const throttled = new Failure.TransientError({
  reason: "rate_limited",
  message: "429",
  retryAfter: Duration.seconds(50)
})

/** A source that answers row 0, refuses row 1 once with a stated wait, and so holds the later rows in its queue. */
const paused = (kind: "observe" | "consult" | "perform", options?: Omit<Subagent.Options, "name">) =>
  Effect.gen(function* () {
    const [isRefused, isFull] = [yield* Effect.makeLatch(), yield* Effect.makeLatch()]
    const answered: Array<number> = []
    let hasRefused = false
    const request = (row: number) =>
      Effect.suspend(() => {
        if (row === 1 && !hasRefused) return ((hasRefused = true), Effect.zipRight(isRefused.open, throttled))
        answered.push(row)
        return Effect.zipRight(row === 0 ? isRefused.await : Effect.void, Ledger.usage({ tokens: 10 }))
      })
    const run = (row: number) =>
      Effect.gen(function* () {
        if (row === ROWS - 1) yield* isFull.open
        yield* Ledger[kind]("model", row)(request(row))
        return yield* look(row)
      })
    const { agent } = counted("asker", run, options)
    const tasks = Array.from({ length: ROWS }, (_, row) => Task.make(agent, row))
    return { tasks, answered, isFull, rows: Stream.fromIterable(tasks.map((task, row) => [`k${row}`, task] as const)) }
  })

/** The store works in real time, so the test's clock is moved in steps until the work has ended. */
const toEnd = <A, E>(fiber: Fiber.RuntimeFiber<A, E>) =>
  Effect.zipRight(
    Effect.repeat(TestClock.adjust("1 minute"), { until: () => Boolean(fiber.unsafePoll()) }),
    Fiber.join(fiber)
  )

const unmarked = (outcomes: Iterable<Outcome.Outcome>) =>
  [...outcomes].flatMap(({ key, _tag, replayed }) => (replayed ? [] : `${key} ${_tag}`))

const allDelivered = Array.from({ length: ROWS }, (_, row) => `k${row} Delivered`)

describe.each(stores)("a task in a source's queue, on $name,", ({ fresh }) => {
  const test = (name: string, body: () => Effect.Effect<unknown, unknown, Store.Store | Scope.Scope>) =>
    it.scoped(name, () => Effect.flatMap(fresh, (location) => Effect.provide(body(), Store.layer(location))))

  for (const [name, kind, limit] of [
    ["deadline", "observe", { deadline: "30 seconds" }],
    ["budget", "consult", { budget: { tokens: 20 } }]
  ] as const) {
    test(`is left for the resume by a stream's ${name}`, () =>
      Effect.gen(function* () {
        const { rows, answered, isFull } = yield* paused(kind)
        const options = { id, concurrency: 2, onEarlyEnd: () => Effect.void }
        const first = yield* Effect.fork(Stream.runCollect(Durable.stream(rows, { ...options, ...limit })))
        yield* isFull.await
        const before = unmarked(yield* toEnd(first))
        expect(before.length).toBeLessThan(ROWS)
        const after = unmarked(yield* Stream.runCollect(Durable.stream(rows, options)))
        expect([...before, ...after].sort()).toEqual(allDelivered)
        expect(answered).toHaveLength(ROWS)
      }))
  }

  test("leaves no record if it is stopped, and so keeps its own time and makes its write once", () =>
    Effect.gen(function* () {
      const { tasks, answered, isFull } = yield* paused("perform", { budget: { time: "60 seconds" } })
      const stop = yield* Deferred.make<void>()
      const first = yield* Effect.fork(Durable.run(tasks, { id, concurrency: 2, stopWhen: Deferred.await(stop) }))
      yield* Effect.all([
        isFull.await,
        TestClock.adjust("40 seconds"),
        Deferred.succeed(stop, undefined),
        Fiber.join(first)
      ])
      const { outcomes, complete } = yield* Durable.run(tasks, { id })
      expect([complete, outcomes.at(-1)?.attempts.length]).toEqual([true, 1])
      expect(answered.sort()).toEqual([0, 1, 2, 3, 4, 5])
    }))

  test("does not have the wait in its attempt's times, which a resume counts against its budget", () =>
    Effect.gen(function* () {
      const { tasks, isFull } = yield* paused("observe")
      const run = yield* Effect.fork(Durable.run(tasks, { id, concurrency: 2 }))
      yield* isFull.await
      expect((yield* toEnd(run)).outcomes.at(-1)?.attempts[0]?.startedAt).toBeGreaterThanOrEqual(50_000)
    }))
})
