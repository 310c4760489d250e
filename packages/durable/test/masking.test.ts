import { expect, it } from "@effect/vitest"
import { Failure, Ledger, Report, Subagent, Task } from "@understudy/core"
import { Durable, Runs, Store } from "@understudy/durable"
import { Deferred, Effect, Redacted, Schedule, Schema } from "effect"
import { maskedInputs } from "./support/maskedInputs.js"
import { contents, restore, sqlite } from "./support/stores.js"

const id = "run"

const giving = <A>(name: string, value: A, secrets: ReadonlyArray<string> = []) =>
  Subagent.make({ name, secrets, run: () => Ledger.observe("world", "anything")(Effect.succeed(value)) })

const parentOf = <A>(child: Subagent.Subagent<undefined, A>) =>
  Subagent.make({ name: "parent", run: () => Ledger.observe("child", "anything")(Subagent.run(child, undefined)) })

const test = (name: string, body: (location: string) => Effect.Effect<unknown, unknown, Store.Store>) =>
  it.scoped(name, () => Effect.flatMap(sqlite, (location) => Effect.provide(body(location), Store.layer(location))))

/** The tasks of the live report, of a replay's, and of the one that the store keeps. */
const everyReport = (tasks: ReadonlyArray<Task.Task>) => {
  const run = Effect.map(Durable.run(tasks, { id }), Report.toJson)
  return Effect.map(Effect.all([run, run, Runs.report(id)]), (reports) => reports.map(({ tasks }) => tasks))
}

test("another subagent's secret changes no result, whatever its fields are called", () =>
  Effect.gen(function* () {
    const value = { message: "lemon cake", text: ["lemon"], lemon: "token=abcd" }
    const parent = parentOf(giving("child", value))
    const keeper = giving("keeper", value, ["lemon"])
    const tasks = [
      Task.make(giving("baker", value), undefined, { fallbacks: [keeper] }),
      Task.make(parent, undefined),
      Task.make(giving("other", 1, ["cake"]), undefined)
    ]
    for (const stored of yield* everyReport(tasks)) {
      expect(stored).toMatchObject([{ value }, { value, children: [{ value }] }, { value: 1 }])
      expect(JSON.stringify(stored)).not.toContain("masked")
    }
  }))

test("no secret is stored as a number, or in another task's prompt, expects or alternatives", (location) =>
  Effect.gen(function* () {
    const pin = 48213377
    const failure = new Failure.PermanentError({ reason: "not_found", message: "No", alternatives: [`Try ${pin}`] })
    const work = Effect.all([Ledger.finding({ pin, count: 7 }), Ledger.checkpoint({ pin }), Effect.fail(failure)])
    const teller = Subagent.make({ name: "teller", run: (_: string) => Ledger.observe("bank", "balance")(work) })
    const tasks = [
      Task.make(teller, `Use ${pin}`, { expects: `The balance of ${pin}` }),
      Task.make(giving("keeper", 1, [String(pin)]), undefined)
    ]
    const [, replayed] = yield* everyReport(tasks)
    expect(replayed?.[0]).toMatchObject({ findings: [{ pin: "[redacted]", count: 7 }] })
    expect(yield* contents(location)).not.toContain(String(pin))
  }))

test("a result that was masked says so on a replay too", (location) =>
  Effect.gen(function* () {
    const child = giving("child", "a correct-horse", ["correct-horse"])
    const parent = parentOf(child)
    const masked = { value: "a [redacted]", masked: true }
    for (const stored of yield* everyReport([Task.make(child, undefined), Task.make(parent, undefined)])) {
      expect(stored).toMatchObject([masked, { children: [masked] }])
    }
    expect(yield* contents(location)).not.toContain("correct-horse")
  }))

test("a secret that a schema brings to light is masked in the live value as in the replayed one", (location) =>
  Effect.gen(function* () {
    const tasks = { login: Task.make(giving("login", Redacted.make("correct-horse"), ["correct-horse"]), undefined) }
    const run = Durable.run(tasks, { id, schemas: { value: Schema.Redacted(Schema.String) } })
    for (const report of [yield* run, yield* run]) {
      const { login } = report.outcomes
      expect(login._tag === "Delivered" && Redacted.value(login.value)).toBe("[redacted]")
      expect(Report.toJson(report).tasks).toMatchObject([{ masked: true }])
    }
    expect(yield* contents(location)).not.toContain("correct-horse")
  }))

it.scopedLive("a run that the first release stored goes on, though more of its inputs would be masked now", () =>
  Effect.gen(function* () {
    const path = yield* sqlite
    yield* restore(path, "masked-inputs")
    const { calls, tasks } = maskedInputs(Effect.void)
    const report = yield* Effect.provide(Durable.run(tasks, { id }), Store.layer(path))
    expect([report.complete, calls.length]).toEqual([true, 1])
  })
)

test("a secret that an attempt declares as it runs stays out of its stored checkpoint", (location) =>
  Effect.gen(function* () {
    const login = Subagent.make({
      name: "login",
      run: () =>
        Effect.gen(function* () {
          yield* Ledger.secrets(["plum-jam"])
          yield* Ledger.checkpoint({ page: 7, echo: "you sent plum-jam" })
          return yield* Ledger.observe(
            "world",
            "page 8"
          )(Failure.make("permanent", { reason: "not_found", message: "No" }))
        })
    })
    yield* Durable.run([Task.make(login, undefined)], { id })
    const stored = yield* contents(location)
    expect([stored.includes("you sent [redacted]"), stored.includes("plum-jam")]).toEqual([true, false])
  }))

const busy = new Failure.TransientError({ reason: "unavailable", message: "Busy" })

for (const [name, { asked, declared }] of Object.entries({
  "by its form": { asked: "/rows?api_key=made-up-0123456789", declared: [] },
  "by a secret declared after it": { asked: "/rows/plum-jam", declared: ["plum-jam"] }
})) {
  it.scopedLive(`after a resume, a failed call whose query was masked ${name} is made good`, () =>
    Effect.gen(function* () {
      const stopped = yield* Deferred.make<void>()
      const stop = Effect.zipRight(Deferred.succeed(stopped, undefined), Effect.never)
      const tasks = (retried: Effect.Effect<void>) => {
        const reader = Subagent.make({
          name: "reader",
          retry: Schedule.recurs(3),
          run: (_: null, { previous }) =>
            Effect.gen(function* () {
              const goesOn = previous[0]?.findings.length === 1
              if (goesOn) yield* retried
              yield* Ledger.finding("page 1")
              yield* Effect.ignore(Ledger.observe("api", asked)(goesOn ? Effect.void : Effect.fail(busy)))
              yield* Ledger.secrets(declared)
              return yield* Ledger.observe("api", "count")(Effect.succeed(goesOn))
            })
        })
        return [Task.make(reader, null)]
      }
      const store = Store.layer(yield* sqlite)
      yield* Effect.raceFirst(Effect.provide(Durable.run(tasks(stop), { id }), store), Deferred.await(stopped))
      const { outcomes } = yield* Effect.provide(Durable.run(tasks(Effect.void), { id }), store)
      expect(outcomes[0]).toMatchObject({ _tag: "Delivered", value: true })
      expect(outcomes[0]?.attempts[0]?.misses[0]?.query).toContain("[redacted]")
      expect(outcomes[0]?.attempts.at(-1)?.misses).toEqual([])
    })
  )
}
