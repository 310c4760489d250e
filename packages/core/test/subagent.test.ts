import * as Legacy from "@effect/schema/Schema"
import { describe, expect, it } from "@effect/vitest"
import { Failure, Fanout, Ledger, Report, Subagent, Task } from "@understudy/core"
import * as LegacySchema from "@understudy/core/LegacySchema"
import { Clock, Effect, JSONSchema, Schedule, Schema } from "effect"
import { z } from "zod"
import { as, elapse, forbidden, once, range, runOne, source, unavailable } from "./support.js"

it.effect("a catchTag handler gets what was attempted, the findings, the progress and the usage", () =>
  Effect.gen(function* () {
    const notes = Effect.all([
      Ledger.finding("clue"),
      Ledger.progress(1, 3),
      Ledger.usage({ inputTokens: 5, outputTokens: 2, cost: 0.5 })
    ])
    const { agent } = source("db", (_: string) => Effect.zipRight(notes, Effect.fail(forbidden)))
    expect(yield* Effect.catchTag(Subagent.run(agent, "tea"), "PermissionError", Effect.succeed)).toMatchObject({
      category: "permission",
      isRetryable: false,
      attempted: { source: "db", query: "tea" },
      findings: ["clue"],
      progress: { done: 1, total: 3 },
      usage: { tokens: 7, cost: 0.5 }
    })
    expect(forbidden.findings).toBeUndefined()
  })
)

it("failures encode and decode by their schema", () => {
  const decoded = Schema.decodeSync(Failure.Failure)(Schema.encodeSync(Failure.Failure)(forbidden))
  expect([decoded instanceof Failure.PermissionError, decoded.message]).toEqual([true, forbidden.message])
})

describe("time limits", () => {
  const endOf = (work: Effect.Effect<unknown>, options: Partial<Subagent.Options> = {}) =>
    Effect.gen(function* () {
      const started = yield* Clock.currentTimeMillis
      const error = yield* elapse(
        Effect.flip(Subagent.run(source("a", (_: string) => work, { ...once, ...options }).agent, "x"))
      )
      return [error.message, (yield* Clock.currentTimeMillis) - started]
    })

  it.effect("are 2 minutes of silence and 15 minutes in all by default", () =>
    Effect.gen(function* () {
      expect(yield* endOf(Effect.never)).toEqual(["It showed no sign of life for 2m", 120_000])
      expect(yield* endOf(Effect.repeat(Ledger.heartbeat, Schedule.spaced("110 seconds")))).toEqual([
        "It did not finish within 15m",
        900_000
      ])
    })
  )

  it.effect("clean-up is waited for only as long as the grace period", () =>
    Effect.gen(function* () {
      const cleanUp = Effect.ensuring(Effect.never, Effect.sleep(500))
      expect((yield* endOf(Effect.uninterruptible(Effect.never), { timeout: 1_000 }))[1]).toBe(1_100)
      expect((yield* endOf(cleanUp, { timeout: 1_000, grace: 2_000 }))[1]).toBe(1_500)
    })
  )
})

describe("fromPromise", () => {
  it.effect("keeps the findings of a promise that ignores its signal, and does not wait for it", () =>
    Effect.gen(function* () {
      const signals: Array<AbortSignal> = []
      const agent = Subagent.fromPromise({
        name: "deaf",
        timeout: "1 second",
        run: (_: string, { signal, finding, progress }) =>
          new Promise<string>(() => (signals.push(signal), finding("clue"), progress(1, 2)))
      })
      const { outcome } = yield* runOne(Task.make(agent, "x"))
      expect(as("Incomplete", outcome)).toMatchObject({
        findings: ["clue"],
        failure: { reason: "timeout", progress: { done: 1 } }
      })
      expect(signals.map(({ aborted }) => aborted)).toEqual([true, true])
    })
  )

  it.effect("classifies what is thrown, by default or by the user's rule", () =>
    Effect.gen(function* () {
      const reasonOf = (thrown: Error, classify?: (error: unknown) => Failure.Failure) =>
        Effect.map(
          Effect.flip(
            Subagent.run(
              Subagent.fromPromise({ name: "a", ...once, classify, run: (_: string) => Promise.reject(thrown) }),
              "x"
            )
          ),
          ({ reason }) => reason
        )
      expect(yield* reasonOf(Object.assign(new Error("reset"), { code: "ECONNRESET" }))).toBe("network")
      expect(yield* reasonOf(forbidden)).toBe("forbidden")
      expect(yield* reasonOf(new Error("bug"))).toBe("defect")
      expect(yield* reasonOf(new Error("mine"), () => unavailable)).toBe("unavailable")
    })
  )

  it.effect("waits at a circuit, stops at a budget and survives a classify that throws", () =>
    Effect.gen(function* () {
      let calls = 0
      const down = Subagent.fromPromise({ name: "down", run: (_: number) => (calls++, Promise.reject(unavailable)) })
      const spender = Subagent.fromPromise({
        name: "spender",
        budget: { tokens: 1 },
        run: (_: number, { usage }) => new Promise(() => [2, 2].forEach((tokens) => usage({ tokens })))
      })
      const broken = Subagent.fromPromise({
        name: "broken",
        classify: () => JSON.parse("{") as never,
        run: (_: number) => Promise.reject(new Error("x"))
      })
      const { gaps } = yield* elapse(
        Fanout.run([Task.make(spender, 0), Task.make(broken, 0), ...range(100).map((n) => Task.make(down, n))])
      )
      expect(gaps.slice(0, 2).map(({ failure }) => failure.reason)).toEqual(["tokens", "defect"])
      expect(calls).toBeLessThanOrEqual(40)
    })
  )

  it.effect("does not repeat a function that writes", () =>
    Effect.gen(function* () {
      let sent = 0
      const { report } = yield* runOne(
        Task.make(
          Subagent.fromPromise({
            name: "mail",
            writes: true,
            run: (_: string) => (sent++, Promise.reject(unavailable))
          }),
          "x"
        )
      )
      expect([sent, report.escalations[0]?.kind]).toEqual([1, "write"])
    })
  )

  it.effect("gives a report that encodes, whatever is thrown or found", () =>
    Effect.gen(function* () {
      const circular: Record<string, unknown> = { big: 1n }
      circular.self = circular
      const hostile = new Proxy({}, { get: () => JSON.parse("{") as never, ownKeys: () => JSON.parse("{") as never })
      const odd = [circular, hostile, undefined, null, Symbol("odd"), Object.create(null) as unknown, "text"]
      const throwing = Subagent.fromPromise({
        name: "throwing",
        ...once,
        run: (n: number, { finding }) => {
          finding(odd[n])
          throw odd[n]
        }
      })
      const dying = Subagent.reasoning({ name: "dying", ...once, run: (n: number) => Effect.die(odd[n]) })
      const report = yield* Fanout.run(
        range(odd.length).flatMap((n) => [Task.make(throwing, n), Task.reasoning(dying, n)])
      )
      const json = Schema.decodeUnknownSync(Schema.parseJson(Report.Json))(JSON.stringify(Report.toJson(report)))
      expect(json.tasks.map((task) => "failure" in task && task.failure.category)).toEqual(Array(14).fill("crash"))
      expect(json.tasks[0]).toMatchObject({ findings: [{ big: "1", self: "[circular]" }] })
    })
  )
})

describe("output", () => {
  const schemas: Record<string, Subagent.Output<{ readonly price: number }>> = {
    "effect/Schema": Schema.Struct({ price: Schema.NumberFromString }),
    Zod: z.object({ price: z.string().transform((text) => Promise.resolve(Number(text))) }),
    "@effect/schema": LegacySchema.from(Legacy.Struct({ price: Legacy.NumberFromString }))
  }
  for (const [name, output] of Object.entries(schemas)) {
    it.effect(`${name} decodes a value that fits, and names what is wrong with one that does not`, () =>
      Effect.gen(function* () {
        const agent = Subagent.fromPromise({ name: "a", output, run: (input: unknown) => Promise.resolve(input) })
        const { outcomes } = yield* Fanout.run([Task.make(agent, { price: "4.5" }), Task.make(agent, { price: null })])
        expect(as("Delivered", outcomes[0]).value).toEqual({ price: 4.5 })
        expect(as("Incomplete", outcomes[1])).toMatchObject({
          draft: { price: null },
          failure: { reason: "invalid_output" }
        })
        expect(as("Incomplete", outcomes[1]).failure.message).toContain("price")
      })
    )
  }

  it("an @effect/schema schema needs the bridge, which keeps its refinements", () => {
    const legacy = Legacy.String.pipe(Legacy.minLength(2))
    expect(() => Subagent.reasoning({ name: "a", output: legacy as never, run: () => Effect.void })).toThrow(
      "LegacySchema.from"
    )
    expect(JSONSchema.make(LegacySchema.from(legacy))).toMatchObject({ type: "string", minLength: 2 })
  })
})

describe("budgets", () => {
  const talker = (turns: number, options: Partial<Subagent.Options> = {}) =>
    Subagent.reasoning({
      name: "talker",
      ...options,
      run: (_: string) =>
        Effect.forEach(range(turns), (turn) => Ledger.consult("model", turn)(Ledger.usage({ tokens: 100, cost: 1 })))
    })

  it.effect("a subagent stops at its limit on tokens, cost or turns", () =>
    Effect.gen(function* () {
      for (const budget of [{ tokens: 250 }, { cost: 3 }, { turns: 3 }]) {
        const error = yield* Effect.flip(Subagent.run(talker(10, { budget }), "x"))
        expect(error).toMatchObject({
          category: "budget",
          reason: Object.keys(budget)[0],
          usage: { turns: 3, tokens: 300 }
        })
      }
    })
  )

  it.effect("the turn that passes a limit is still delivered if it is the last", () =>
    Effect.map(Subagent.run(talker(3, { budget: { tokens: 250 } }), "x"), (value) => expect(value).toHaveLength(3))
  )

  it.effect("spending that goes on without any call is stopped", () =>
    Effect.gen(function* () {
      const spender = Subagent.reasoning({
        name: "a",
        budget: { tokens: 250 },
        run: (_: string) => Effect.forever(Ledger.usage({ tokens: 100 }))
      })
      expect(yield* Effect.flip(Subagent.run(spender, "x"))).toMatchObject({ reason: "tokens", usage: { tokens: 400 } })
    })
  )

  it.effect("a subagent's time covers its retries", () =>
    Effect.gen(function* () {
      const { agent } = source("a", (_: string) => Effect.delay(Effect.fail(unavailable), "3 seconds"), {
        budget: { time: "5 seconds" }
      })
      expect(yield* elapse(Effect.flip(Subagent.run(agent, "x")))).toMatchObject({ reason: "deadline" })
      expect(yield* Clock.currentTimeMillis).toBe(5_000)
    })
  )

  it.effect("a subagent's time does not run while its task is queued", () =>
    Effect.gen(function* () {
      const { agent } = source("a", (n: number) => Effect.delay(Effect.succeed(n), 600), {
        budget: { time: "1 second" }
      })
      expect(
        (yield* elapse(
          Fanout.run(
            range(4).map((n) => Task.make(agent, n)),
            { concurrency: 1 }
          )
        )).complete
      ).toBe(true)
    })
  )

  it.effect("work that overdraws its budget and returns at once is not delivered", () =>
    Effect.gen(function* () {
      const run = (_: string) => Effect.replicateEffect(Ledger.usage({ tokens: 100 }), 5)
      expect(
        yield* Effect.flip(Subagent.run(Subagent.reasoning({ name: "a", budget: { tokens: 250 }, run }), "x"))
      ).toMatchObject({ reason: "tokens" })
    })
  )

  it.effect("once a fan-out's budget is spent no task starts, and nobody answers", () =>
    Effect.gen(function* () {
      const report = yield* Fanout.run(
        range(4).map(() => Task.reasoning(talker(1), "x", { answer: talker(0) })),
        { concurrency: 1, budget: { tokens: 200 } }
      )
      expect(report.outcomes.map(({ _tag, attempts }) => `${_tag} ${attempts.length}`)).toEqual([
        "Delivered 1",
        "Delivered 1",
        "Gap 0",
        "Gap 0"
      ])
    })
  )

  it.effect("children draw on their parent's budget, and usage adds up the tree with failed attempts", () =>
    Effect.gen(function* () {
      const wasteful = source("wasteful", (_: string) =>
        Effect.zipRight(Ledger.usage({ tokens: 10 }), Effect.fail(unavailable))
      ).agent
      const parent = Subagent.reasoning({
        name: "parent",
        budget: { tokens: 230 },
        run: (input: string) =>
          Effect.zipRight(Fanout.nested([Task.make(wasteful, input)]), Subagent.run(talker(10), input))
      })
      const { report, outcome } = yield* runOne(Task.reasoning(parent, "x"))
      expect(report.usage).toMatchObject({ tokens: 230, turns: 2 })
      expect(as("Gap", outcome).failure.message).toContain('The budget of "parent" is spent')
    })
  )
})
