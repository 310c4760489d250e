import { expect } from "@effect/vitest"
import { Fanout, Ledger, type Outcome, Task } from "@understudy/core"
import { Durable, type DurableError, Runs, type Store } from "@understudy/durable"
import { Cause, Deferred, Effect, Fiber, Option, Schema, Stream } from "effect"
import { test } from "../support/onStores.js"
import { contents, query } from "../support/stores.js"
import { counted, denied, id, look, outOfTurns, stopper } from "./tasks.js"

const tasksOf = <A>(make: (row: number) => Task.Task<A>, rows: number | ReadonlyArray<number>) =>
  Stream.map(
    typeof rows === "number" ? Stream.range(0, rows - 1) : Stream.fromIterable(rows),
    (row) => [`k${row}`, make(row)] as const
  )

const doubling = () => {
  const { agent, calls } = counted("doubler", (row: number) => look(2 * row))
  return { calls, rows: (rows: number | ReadonlyArray<number>) => tasksOf((row) => Task.make(agent, row), rows) }
}

/** The keys of the outcomes that are not marked as replayed, in order of their number. */
const fresh = <E, R>(outcomes: Stream.Stream<Outcome.Outcome, E, R>) =>
  Effect.map(Stream.runCollect(outcomes), (all) =>
    [...all].flatMap(({ key, replayed }) => (replayed ? [] : Number(key.slice(1)))).sort((a, b) => a - b)
  )

/** The same elements, and then the stream's error. */
const withError = <A, E, R>(stream: Stream.Stream<A, E, R>) => Stream.catchAll(stream, (error) => Stream.succeed(error))

const upTo = (count: number) => Array.from({ length: count }, (_, row) => row)

test("a stream replays what it has given, in any order, and runs only the rows that are new", () =>
  Effect.gen(function* () {
    const { calls, rows } = doubling()
    expect(yield* fresh(Durable.stream(rows(150), { id }))).toEqual(upTo(150))
    const again = [...(yield* Stream.runCollect(Durable.stream(rows([200, 149, 3]), { id })))]
    expect(
      Object.fromEntries(again.map((one) => [one.key, [one._tag === "Delivered" && one.value, one.replayed]]))
    ).toEqual({
      k200: [400, undefined],
      k149: [298, true],
      k3: [6, true]
    })
    expect(calls).toHaveLength(151)
    expect(yield* Runs.list).toMatchObject([{ id, status: "finished" }])
    expect((yield* Runs.report(id)).tasks.map(({ key }) => key)).toEqual([...upTo(150), 200].map((row) => `k${row}`))
  }))

test("an outcome that was stored but not finished with is given unmarked, and its task does not run again", () =>
  Effect.gen(function* () {
    const ways: Record<
      string,
      (stream: Stream.Stream<Outcome.Outcome, unknown, never>, saved: Array<string>) => Effect.Effect<unknown>
    > = {
      takes: (stream, saved) =>
        Effect.exit(Stream.runForEach(Stream.take(stream, 3), ({ key }) => Effect.succeed(saved.push(key)))),
      fails: (stream, saved) =>
        Effect.exit(
          Stream.runForEach(stream, ({ key }) =>
            saved.length < 3 ? Effect.succeed(saved.push(key)) : Effect.fail("full")
          )
        ),
      "fails in a tap": (stream, saved) =>
        Effect.exit(
          Stream.runDrain(
            Stream.tap(stream, ({ key }) => (saved.length < 3 ? Effect.succeed(saved.push(key)) : Effect.die("full")))
          )
        ),
      "fails in a tap, and recovers": (stream, saved) =>
        Stream.tap(stream, ({ key }) =>
          saved.length < 3 ? Effect.succeed(saved.push(key)) : Effect.fail("full")
        ).pipe(
          Stream.catchAll(() => Stream.empty),
          Stream.runDrain
        ),
      "is interrupted": (stream, saved) =>
        Effect.gen(function* () {
          const { hang, stopWhen } = yield* stopper
          const save = ({ key }: Outcome.Outcome) => (saved.length < 3 ? Effect.succeed(saved.push(key)) : hang)
          yield* Effect.raceFirst(Effect.exit(Stream.runForEach(stream, save)), stopWhen)
        }),
      "is cut short while saving": (stream, saved) =>
        Effect.gen(function* () {
          const { hang, stopWhen } = yield* stopper
          const save = ({ key }: Outcome.Outcome) => (saved.length < 3 ? Effect.succeed(saved.push(key)) : hang)
          yield* Effect.exit(Stream.runDrain(Stream.interruptWhen(Stream.tap(stream, save), stopWhen)))
        })
    }
    const context = yield* Effect.context<Store.Store>()
    for (const [id, consume] of Object.entries(ways)) {
      const { calls, rows } = doubling()
      const saved: Array<string> = []
      yield* consume(Stream.provideContext(Durable.stream(rows(6), { id }), context), saved)
      const rest = yield* fresh(Durable.stream(rows(6), { id }))
      expect([id, [...saved, ...rest.map((row) => `k${row}`)].sort()]).toEqual([id, upTo(6).map((row) => `k${row}`)])
      expect(calls).toHaveLength(6)
    }
  }))

test("a known key with another input is a mismatch, after the rows before it", () =>
  Effect.gen(function* () {
    const { agent, calls } = counted("price", (input: { token: string }) => look(input.token))
    const run = (...pairs: ReadonlyArray<[string, string]>) =>
      Durable.stream(Stream.fromIterable(pairs.map(([key, token]) => [key, Task.make(agent, { token })] as const)), {
        id
      })
    yield* Stream.runDrain(run(["a", "ETH"]))
    const given = [...(yield* Stream.runCollect(withError(run(["b", "SOL"], ["a", "BTC"], ["c", "XRP"]))))]
    expect(given).toMatchObject([{ value: "SOL" }, { reason: "mismatch" }])
    expect(calls).toEqual([{ token: "ETH" }, { token: "SOL" }])
    expect(yield* Effect.flip(Durable.run([], { id }))).toMatchObject({ reason: "mismatch" })
    yield* Durable.run([], { id: "run too" })
    expect(yield* Effect.flip(Stream.runDrain(Durable.stream(doubling().rows(1), { id: "run too" })))).toMatchObject({
      reason: "mismatch"
    })
  }))

test("a key that comes twice is refused, however far apart, and so is an element that is no task", () =>
  Effect.gen(function* () {
    const { calls, rows } = doubling()
    for (const [id, keys] of Object.entries({ near: [1, 1], far: [...upTo(120), 1] })) {
      const error = yield* Effect.flip(Stream.runDrain(Durable.stream(rows(keys), { id })))
      expect(error).toMatchObject({ reason: "invalid", message: expect.stringContaining('"k1" twice') as string })
    }
    expect(calls).toHaveLength(121)
    const notStream = Durable.stream([] as unknown as ReturnType<typeof rows>, { id })
    expect((yield* Effect.flip(Stream.runDrain(notStream))).message).toContain("takes a Stream")
    const odd = Stream.concat(rows(2), Stream.make(["k2", "text" as unknown as Task.Task<number>] as const))
    const cause = yield* Effect.flip(Effect.sandbox(Stream.runDrain(Durable.stream(odd, { id }))))
    expect(Cause.pretty(cause)).toContain("element 3")
    expect(yield* fresh(Durable.stream(rows(3), { id }))).toEqual([2])
  }))

test("an option of the wrong type is refused before anything is stored", () =>
  Effect.gen(function* () {
    const stopWhen = new Promise(() => {}) as never
    const streams = [{ stopWhen }, { onEarlyEnd: "fail" as never }, { lastSaved: Option.some("k0") as never }].map(
      (options) =>
        [Object.keys(options), Stream.runDrain(Durable.stream(doubling().rows(1), { id, ...options }))] as const
    )
    for (const [[name], work] of [...streams, [["stopWhen"], Durable.run([], { id, stopWhen })] as const]) {
      const error = yield* Effect.flip(Effect.asVoid<unknown, DurableError.DurableError, Store.Store>(work))
      expect([error.reason, error.message.split(" ")[0]]).toEqual(["invalid", name])
    }
    expect(yield* Runs.list).toEqual([])
  }))

test("a task that a stop or the budget cut short is left for the resume, and not given as a gap", () =>
  Effect.gen(function* () {
    const { stopWhen, hang } = yield* stopper
    let mayHang = true
    const { agent } = counted("spender", (row: number) =>
      row === 2 && mayHang ? hang : Effect.zipRight(Ledger.usage({ tokens: 10 }), look(row))
    )
    const ends: Array<string> = []
    const run = (options: Partial<Durable.StreamOptions>) =>
      fresh(
        Durable.stream(
          tasksOf((row) => Task.make(agent, row), 8),
          {
            id,
            concurrency: 1,
            onEarlyEnd: ({ reason }) => Effect.sync(() => ends.push(reason)),
            ...options
          }
        )
      )
    expect(yield* run({ stopWhen })).toEqual([0, 1])
    mayHang = false
    expect(yield* run({ budget: { tokens: 50 } })).toEqual([2, 3, 4])
    expect(yield* Runs.list).toMatchObject([{ status: "stopped" }])
    expect(yield* run({})).toEqual([5, 6, 7])
    expect(ends).toEqual(["interrupted", "tokens"])
  }))

test("a task is given when its question is answered, and a gap again when it is retried", () =>
  Effect.gen(function* () {
    let isMended = false
    const { agent } = counted("scout", (row: number, { previous }) =>
      row === 0 && previous.length === 0 ? outOfTurns : row === 1 && !isMended ? denied : look(row)
    )
    const outcomes = Durable.stream(
      tasksOf((row) => Task.make(agent, row), 3),
      { id, onEarlyEnd: () => Effect.void }
    )
    expect(yield* fresh(outcomes)).toEqual([1, 2])
    expect(yield* Runs.list).toMatchObject([{ status: "waiting" }])
    yield* Runs.answer(id, "k0", true)
    expect(yield* fresh(outcomes)).toEqual([0])
    isMended = true
    expect(yield* Runs.retry(id)).toEqual({ retried: ["k1"], withheld: [] })
    const unmarked = yield* Stream.runCollect(Stream.filter(outcomes, ({ replayed }) => !replayed))
    expect([...unmarked]).toMatchObject([{ key: "k1", value: 1, attempts: [{ failure: {} }, {}] }])
  }))

test("a stream stores values through their schemas, no secret, and nothing of its consumer's fan-outs", (location) =>
  Effect.gen(function* () {
    const run = (secret: string) => {
      const { agent } = counted("clock", (_: string) => Effect.zipRight(Ledger.finding(secret), look(new Date(5))), {
        secrets: [secret]
      })
      return Durable.stream(Stream.make(["a", Task.make(agent, `use ${secret}`)] as const), {
        id,
        schemas: { value: Schema.Date }
      })
    }
    const other = counted("other", look<string>).agent
    yield* Stream.runForEach(run("correct-horse"), () => Fanout.run({ a: Task.make(other, "from the consumer") }))
    expect([...(yield* Stream.runCollect(run("battery-staple")))]).toMatchObject([
      { value: new Date(5), replayed: true }
    ])
    expect(yield* contents(location)).not.toMatch(/correct-horse|battery-staple|from the consumer/)
  }))

test("a stream is busy to a second caller, and fails if another process takes it over", (location) =>
  Effect.gen(function* () {
    const { rows } = doubling()
    const [inHand, gate] = [yield* Deferred.make<void>(), yield* Effect.makeLatch()]
    let given = 0
    const hold = () => Effect.zipRight(Deferred.succeed(inHand, void given++), gate.await)
    const first = yield* Effect.fork(Effect.flip(Stream.runForEach(Durable.stream(rows(5), { id }), hold)))
    yield* Deferred.await(inHand)
    expect(yield* Effect.flip(Stream.runDrain(Durable.stream(rows(5), { id })))).toMatchObject({ reason: "busy" })
    yield* Effect.zipRight(query(location, "UPDATE understudy_runs SET epoch = epoch + 1"), gate.open)
    expect([yield* Fiber.join(first), given]).toMatchObject([{ reason: "lost" }, 1])
  }))

test("an input that fails gives its rows first, is read only a little ahead, and has no fan-out recorded", (location) =>
  Effect.gen(function* () {
    const { rows } = doubling()
    const other = counted("other", look<string>).agent
    const failing = Stream.tap(rows(3), () => Fanout.run({ k0: Task.make(other, "from the input") }))
    const given = yield* Stream.runCollect(
      withError(Durable.stream(Stream.concat(failing, Stream.fail("lost")), { id }))
    )
    expect([...given]).toMatchObject([{ _tag: "Delivered" }, { _tag: "Delivered" }, { _tag: "Delivered" }, "lost"])
    expect(yield* contents(location)).not.toContain("from the input")

    let read = 0
    const endless = Stream.tap(rows(1e9), () => Effect.sync(() => read++))
    yield* Stream.runForEach(Stream.take(Durable.stream(endless, { id: "endless" }), 1), () => Effect.sleep(300))
    expect(read).toBeLessThan(1_400)
  }))
