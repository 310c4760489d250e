import { describe, expect, expectTypeOf, it } from "@effect/vitest"
import {
  Approval,
  Event,
  Failure,
  Fanout,
  Ledger,
  type Outcome,
  type Policy,
  Recovery,
  Report,
  Subagent,
  Task
} from "@understudy/core"
import { Durable, Runs, Store, Worker } from "@understudy/durable"
import { Deferred, Duration, Effect, Fiber, Option, Schedule, Schema, type Scope, Stream, TestClock } from "effect"
import { contents, query, stores } from "./support/stores.js"

const id = "run"
const look = <A>(value: A) => Ledger.observe("world", "anything")(Effect.succeed(value))
const denied = new Failure.PermissionError({ reason: "unauthenticated", message: "bad key" })
const flaky = new Failure.TransientError({ reason: "network", message: "reset" })
const missing = new Failure.PermanentError({ reason: "not_found", message: "no such thing" })
const outOfTurns = new Failure.BudgetError({ reason: "turns", message: "out of turns" })
const tooLarge = new Failure.BudgetError({ reason: "context_overflow", message: "too large" })

/** A subagent that notes the input of each of its attempts. */
const counted = <I, A>(
  name: string,
  run: (input: I, context: Subagent.RunContext) => Effect.Effect<A, Failure.Failure, Ledger.Ledger>,
  options?: Omit<Subagent.Options, "name">
) => {
  const calls: Array<I> = []
  const agent = Subagent.make({
    name,
    retry: Schedule.recurs(2),
    ...options,
    run: (input: I, context) => (calls.push(input), run(input, context))
  })
  return { agent, calls }
}

/** `hang` stops the run and never returns. */
const stopper = Effect.map(Deferred.make<void>(), (stop) => ({
  stopWhen: Deferred.await(stop),
  hang: Effect.zipRight(Deferred.succeed(stop, undefined), Effect.never)
}))

const statuses = ({ tasks }: Report.Json) => Object.fromEntries(tasks.map(({ key, status }) => [key, status]))

const timeless = (report: Report.Report): unknown =>
  JSON.parse(JSON.stringify(Report.toJson(report), (field, value: unknown) => (/^(at|\w+At)$/.test(field) ? 0 : value)))

describe.each(stores)("a run on $name", ({ fresh }) => {
  const test = (name: string, body: (location: string) => Effect.Effect<unknown, unknown, Store.Store | Scope.Scope>) =>
    it.scoped(name, () => Effect.flatMap(fresh, (location) => Effect.provide(body(location), Store.layer(location))))

  test("gives the report that it would in memory, and the same again without running anything", () =>
    Effect.gen(function* () {
      const decided: Array<string> = []
      const { agent, calls } = counted("main", (input: string, { previous }) => {
        const failure = { flaky: previous.length < 2 && flaky, denied, misspelt: missing, large: tooLarge }[input]
        return failure ? Effect.zipRight(Ledger.finding(input), Effect.fail(failure)) : look([input])
      })
      const mirror = counted("mirror", (input: string) => look([`mirrored ${input}`]))
      const parent = counted("parent", (input: string) =>
        Effect.as(Fanout.nested({ good: Task.make(agent, input), bad: Task.make(agent, "denied") }), [input])
      )
      const guess = Subagent.reasoning({ name: "guess", run: () => Effect.succeed(["a guess"]) })
      const plain = Task.make(agent, "plain")
      const tasks = {
        plain,
        retried: Task.make(agent, "flaky"),
        rerouted: Task.make(agent, "denied", { fallbacks: [mirror.agent] }),
        repaired: Task.make(agent, "misspelt", { repair: () => (decided.push("repair"), Effect.succeedSome("spelt")) }),
        split: Task.make(agent, "large", { split: () => (decided.push("split"), ["half", "half"]) }),
        answered: Task.reasoning(agent, "denied", { answer: guess }),
        lost: Task.make(agent, "misspelt"),
        nested: Task.make(parent.agent, "child"),
        dependent: Task.make(
          agent,
          Task.after({ plain }, ({ plain }) => `after ${plain.join()}`)
        )
      }
      const policy = ({ key, allowed }: Policy.Situation) => Effect.sync(() => (decided.push(key), allowed[0]))

      const inMemory = yield* Fanout.run(tasks, { policy })
      const durable = yield* Durable.run(tasks, { id, policy })
      expect(timeless(durable)).toEqual(timeless(inMemory))
      expect(durable.outcomes.split).toMatchObject({ _tag: "Delivered", value: ["half", "half"] })

      calls.length = decided.length = 0
      yield* TestClock.adjust("1 hour")
      expect(Report.toJson(yield* Durable.run(tasks, { id, policy }))).toEqual(Report.toJson(durable))
      expect([...calls, ...decided]).toEqual([])
      expect(yield* Runs.report(id)).toEqual(Report.toJson(durable))
      expect(yield* Runs.list).toMatchObject([{ id, status: "finished" }])
    }))

  test("goes on after a stop, with the findings in previous and no retry spent", () =>
    Effect.gen(function* () {
      let { stopWhen, hang } = yield* stopper
      const { agent, calls } = counted(
        "pages",
        (input: string, { previous }) =>
          Effect.gen(function* () {
            if (input === "quick") return yield* look(["done"])
            const found = previous.flatMap(({ findings }) => findings)
            const page = yield* look(`page ${(previous.at(-1)?.progress?.done ?? 0) + 1}`)
            yield* Effect.zipRight(Ledger.finding(page), Ledger.progress(found.length + 1, 4))
            return found.length < 3 ? yield* hang : [...found, page]
          }),
        { retry: Schedule.stop }
      )
      const tasks = { quick: Task.make(agent, "quick"), slow: Task.make(agent, "slow") }
      for (let stops = 0; stops < 3; stops++) {
        const stopped = yield* Durable.run(tasks, { id, stopWhen, concurrency: 1 })
        expect(stopped.outcomes.slow).toMatchObject({ _tag: "Incomplete", failure: { reason: "interrupted" } })
        ;({ stopWhen, hang } = yield* stopper)
      }
      expect(yield* Runs.get(id)).toMatchObject({ status: "stopped" })
      expect((yield* Runs.report(id)).tasks).toMatchObject([
        { status: "delivered", value: ["done"] },
        { status: "incomplete", findings: ["page 1", "page 2", "page 3"], failure: { reason: "interrupted" } }
      ])

      const { outcomes } = yield* Durable.run(tasks, { id })
      expect(outcomes.slow).toMatchObject({ value: ["page 1", "page 2", "page 3", "page 4"] })
      expect(calls.filter((input) => input === "quick")).toHaveLength(1)
    }))

  test("carries its count of attempts over a stop", () =>
    Effect.gen(function* () {
      const { stopWhen, hang } = yield* stopper
      const { agent, calls } = counted("down", (): Effect.Effect<never, Failure.Failure> =>
        calls.length === 3 ? hang : Effect.fail(flaky)
      )
      yield* Durable.run([Task.make(agent, 0)], { id, stopWhen })
      const [outcome] = (yield* Durable.run([Task.make(agent, 0)], { id })).outcomes
      expect(outcome.attempts.map(({ failure }) => failure?.reason)).toEqual([
        "network",
        "network",
        "interrupted",
        "network"
      ])
      expect(calls).toHaveLength(4)
    }))

  test("counts what later tasks spent before an earlier one goes on, and keeps their results", () =>
    Effect.gen(function* () {
      const stop = yield* Deferred.make<void>()
      const mirror = counted("mirror", () => Effect.zipRight(Ledger.usage({ tokens: 100 }), look("paid for")))
      const { agent, calls } = counted("main", (input: string): Effect.Effect<string, Failure.Failure> =>
        input === "slow" ? Effect.never : denied
      )
      const tasks = [Task.make(agent, "slow"), Task.make(agent, "costly", { fallbacks: [mirror.agent] })] as const
      const options = { id, budget: { tokens: 100 } }
      yield* Event.stream(Durable.run(tasks, { ...options, stopWhen: Deferred.await(stop) })).pipe(
        Stream.runForEach((event) => (event._tag === "Settled" ? Deferred.succeed(stop, undefined) : Effect.void))
      )
      const { outcomes, usage } = yield* Durable.run(tasks, options)
      expect(outcomes).toMatchObject([{ failure: { reason: "tokens" } }, { value: "paid for" }])
      expect(usage.tokens).toBe(100)
      expect(calls).toEqual(["slow", "costly"])
    }))

  test("counts running time against its deadline, and not the time between processes", () =>
    Effect.gen(function* () {
      const started = yield* Effect.makeLatch()
      const { agent } = counted("slow", (input: string) =>
        input === "quick" ? look(input) : Effect.zipRight(started.open, Effect.never)
      )
      const tasks = [Task.make(agent, "quick"), Task.make(agent, "slow"), Task.make(agent, "queued")] as const
      const run = Durable.run(tasks, { id, deadline: "60 seconds", concurrency: 1 })
      const runFor = (seconds: number) =>
        Effect.fork(run).pipe(
          Effect.zipLeft(started.await),
          Effect.zipLeft(started.close),
          Effect.zipLeft(TestClock.adjust(seconds * 1000))
        )
      yield* Fiber.interrupt(yield* runFor(45))
      yield* TestClock.adjust("1 day")
      const report = yield* Fiber.join(yield* runFor(15))
      const late = { failure: { reason: "deadline" } }
      expect(report.outcomes).toMatchObject([{ value: "quick" }, late, late])
      expect(timeless(yield* run)).toEqual(timeless(report))
    }))

  test("ends at its deadline though a policy hangs and an attempt waits for a rate limit", () =>
    Effect.gen(function* () {
      const asked = yield* Effect.makeLatch()
      const { agent, calls } = counted("paced", () => denied, { rateLimit: { limit: 1, interval: "1 hour" } })
      const policy = () => Effect.zipRight(asked.open, Effect.never)
      const run = Durable.run([Task.make(agent, 1), Task.make(agent, 2)], { id, policy, deadline: "1 minute" })
      const fiber = yield* Effect.fork(run)
      yield* Effect.zipRight(asked.await, TestClock.adjust("1 minute"))
      for (const { gaps } of [yield* Fiber.join(fiber), yield* run]) {
        expect(gaps.map(({ failure }) => failure.reason)).toEqual(["unauthenticated", "deadline"])
      }
      expect(calls).toEqual([1])
    }))

  test("counts what a cut-off attempt spent against its subagent's own budget", () =>
    Effect.gen(function* () {
      const { stopWhen, hang } = yield* stopper
      const spend = () => Effect.zipRight(Ledger.usage({ tokens: 50 }), hang)
      const { agent, calls } = counted("costly", spend, { budget: { tokens: 50 } })
      const tasks = [Task.make(agent, 0)]
      yield* Durable.run(tasks, { id, stopWhen })
      for (const { gaps } of [yield* Durable.run(tasks, { id }), yield* Durable.run(tasks, { id })]) {
        expect(gaps).toMatchObject([{ failure: { reason: "tokens", usage: { tokens: 50 } } }])
      }
      expect(calls).toHaveLength(1)
    }))

  test("escalates a write that was cut off, and neither a resume nor a retry repeats it", () =>
    Effect.gen(function* () {
      const { stopWhen, hang } = yield* stopper
      const { agent, calls } = counted("pay", () => Ledger.perform("bank", "pay 5")(hang))
      const tasks = { pay: Task.make(agent, 5) }
      yield* Durable.run(tasks, { id, stopWhen })
      const { escalations } = yield* Durable.run(tasks, { id })
      expect(escalations).toMatchObject([{ kind: "write", source: "bank", confirmed: false }])
      expect(yield* Runs.retry(id)).toEqual({ retried: [], withheld: ["pay"] })
      yield* Durable.run(tasks, { id })
      expect(calls).toHaveLength(1)
    }))

  test("retries its gaps and their dependents, keeping what was delivered", () =>
    Effect.gen(function* () {
      let isFixed = false
      const { agent, calls } = counted("api", (input: string) =>
        input === "locked" && !isFixed ? denied : look(input)
      )
      const locked = Task.make(agent, "locked")
      const next = Task.after({ locked }, () => "next")
      const tasks = { open: Task.make(agent, "open"), locked, next: Task.make(agent, next) }
      yield* Durable.run(tasks, { id })
      expect(yield* Runs.retry(id)).toEqual({ retried: ["locked", "next"], withheld: [] })
      expect(yield* Effect.flip(Runs.retry(id))).toMatchObject({ reason: "invalid" })
      expect((yield* Durable.run(tasks, { id })).complete).toBe(false)

      isFixed = true
      yield* Runs.retry(id)
      expect(yield* Durable.run(tasks, { id })).toMatchObject({ complete: true, escalations: [] })
      expect(calls).toEqual(["open", "locked", "locked", "locked", "next"])
    }))

  test("keeps a retried gap's earlier attempts, decisions and spending in the report, and starts it afresh", () =>
    Effect.gen(function* () {
      let tries = 0
      const { agent } = counted("api", (_: number, { previous }) =>
        Effect.zipRight(Ledger.usage({ tokens: 10 }), ++tries < 3 ? denied : look(previous.length))
      )
      const run = Durable.run([Task.make(agent, 0)], { id })
      yield* Effect.zipRight(run, Runs.retry(id))
      yield* Effect.zipRight(run, Runs.retry(id))
      expect(yield* Runs.report(id)).toMatchObject({ usage: { tokens: 20 } })
      const refused = { failure: { reason: "unauthenticated" } }
      const stop = { recovery: "Stop" }
      for (const report of [yield* run, yield* run]) {
        expect(report.outcomes).toMatchObject([
          { value: 0, attempts: [refused, refused, { failure: undefined }], decisions: [stop, stop] }
        ])
        expect(report.usage.tokens).toBe(30)
        expect(yield* Runs.report(id)).toEqual(Report.toJson(report))
      }
    }))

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

  test("leaves a question waiting while the other tasks finish, and goes on with the answer", () =>
    Effect.gen(function* () {
      const { tasks, calls } = researching()
      const waiting = { yes: "incomplete", no: "incomplete", short: "delivered", next: "gap" }
      for (const report of [yield* Durable.run(tasks, { id }), yield* Durable.run(tasks, { id })]) {
        expect(statuses(Report.toJson(report))).toEqual(waiting)
        expect(report.questions.map(({ key }) => key)).toEqual(["yes", "no"])
      }
      expect(yield* Runs.get(id)).toMatchObject({ status: "waiting" })
      expect(yield* Runs.questions()).toMatchObject([
        { run: id, key: "no" },
        { key: "yes", text: expect.stringContaining("Should it continue?") as string }
      ])

      yield* Runs.answer(id, "yes", true)
      expect(yield* Effect.flip(Runs.answer(id, "yes", false))).toMatchObject({ reason: "not_found" })
      yield* Durable.run(tasks, { id })
      expect(yield* Runs.get(id)).toMatchObject({ status: "waiting" })
      yield* Runs.answer(id, "no", false)
      const report = Report.toJson(yield* Durable.run(tasks, { id }))
      expect(statuses(report)).toEqual({ yes: "delivered", no: "answered", short: "delivered", next: "delivered" })
      expect(calls.toSorted()).toEqual(["long 1", "long 1", "long 2", "next", "short"])
      expect(yield* Runs.questions(id)).toEqual([])
    }))

  test("takes up an answer that comes while other tasks are still running", () =>
    Effect.gen(function* () {
      const store = yield* Effect.context<Store.Store>()
      const answered = Effect.provide(Effect.eventually(Runs.answer(id, "yes", true)), store)
      const person = counted("person", () => Effect.flatMap(answered, look))
      const { outcomes } = yield* Durable.run(
        { yes: researching().tasks.yes, other: Task.make(person.agent, 0) },
        { id }
      )
      expect(outcomes.yes._tag).toBe("Delivered")
      expect(person.calls).toHaveLength(1)
    }))

  test("puts a question to an Approval layer if there is one, and only once", () =>
    Effect.gen(function* () {
      let asked = 0
      const approval = Approval.layer(() => Effect.sync(() => ++asked > 0))
      const run = Effect.provide(Durable.run({ yes: researching().tasks.yes }, { id }), approval)
      expect([(yield* run).complete, (yield* run).complete, asked]).toEqual([true, true, 1])
    }))

  test("keeps a policy's decision, though the policy would now choose otherwise", () =>
    Effect.gen(function* () {
      const { stopWhen, hang } = yield* stopper
      const mirror = counted("mirror", (_: number, { previous }) => (previous.length === 1 ? hang : look("mirrored")))
      const main = counted<number, string>("main", () => denied)
      const tasks = [Task.make(main.agent, 0, { fallbacks: [mirror.agent] })]
      yield* Durable.run(tasks, { id, stopWhen })
      const { outcomes } = yield* Durable.run(tasks, { id, policy: () => Effect.succeed(Recovery.Stop()) })
      expect(outcomes).toMatchObject([{ value: "mirrored" }])
    }))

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

  test("audits what it replays", (location) =>
    Effect.gen(function* () {
      const tasks = [Task.make(counted("one", look<string>).agent, "a")]
      yield* Durable.run(tasks, { id })
      yield* query(location, `UPDATE understudy_replies SET payload = replace(payload, '"evidence":1', '"evidence":0')`)
      expect((yield* Durable.run(tasks, { id })).outcomes).toMatchObject([{ failure: { reason: "ungrounded" } }])
    }))

  test("stores no credential, and asks a repair again for one that it needs", (location) =>
    Effect.gen(function* () {
      const { stopWhen, hang } = yield* stopper
      const [declared, shaped, repaired] = ["correct-horse", "sk-made-up-0123456789", "sk-made-up-9876543210"]
      const leaky = { note: `${declared} ${shaped}`, password: "plain-words" }
      const child = counted("child", () => look(leaky))
      const { agent, calls } = counted(
        "leaky",
        (input: string, { previous }) =>
          Effect.gen(function* () {
            yield* Effect.all([Ledger.finding(leaky), Ledger.checkpoint(leaky), Subagent.run(child.agent, 0)])
            if (previous.length === 0) return yield* Failure.make("permanent", { reason: "not_found", message: input })
            return previous.length === 1 ? yield* hang : yield* look(`echo ${declared}`)
          }),
        { secrets: [declared] }
      )
      const tasks = [Task.make(agent, shaped, { repair: () => Effect.succeed(Option.some(repaired)) })]
      yield* Durable.run(tasks, { id, stopWhen })
      expect((yield* Durable.run(tasks, { id })).complete).toBe(true)
      expect(calls).toEqual([shaped, repaired, repaired])

      const stored = yield* contents(location)
      expect(stored).toContain("echo [redacted]")
      for (const secret of [declared, shaped, repaired, "plain-words"]) expect(stored).not.toContain(secret)
      const refused = yield* Effect.flip(Durable.run(tasks, { id, payload: { key: declared } }))
      expect(refused).toMatchObject({ reason: "invalid", message: expect.not.stringContaining(declared) as string })
    }))

  test("stores neither a nested subagent's own credential, nor one that is the name of a field", (location) =>
    Effect.gen(function* () {
      const [inner, outer] = ["correct-horse", "battery-staple"]
      const leak = (ends: boolean) =>
        Effect.zipRight(Ledger.checkpoint(inner), Effect.zipRight(Ledger.progress(+ends, 1), look(`echo ${inner}`)))
      const child = counted("child", leak, { secrets: [inner] }).agent
      const children = Fanout.nested([Task.make(child, true), Task.make(child, false)])
      const parent = counted("parent", () => Effect.as(children, "done")).agent
      const keyed = counted("keyed", () => look({ [outer]: 1 }), { secrets: [outer] }).agent
      yield* Durable.run([Task.make(parent, 0), Task.make(keyed, 0)], { id })
      const stored = yield* contents(location)
      expect(stored).toContain("echo [redacted]")
      for (const secret of [inner, outer]) expect(stored).not.toContain(secret)
    }))

  test("refuses a value that shows what the store masked, and notes any other that may rest on it", () =>
    Effect.gen(function* () {
      const { stopWhen, hang } = yield* stopper
      const found = yield* Effect.makeSemaphore(0)
      let isResumed = false
      const { agent } = counted("baker", (input: string, { previous }) =>
        Effect.gen(function* () {
          const findings = previous.flatMap(({ findings }) => findings)
          if (isResumed) return yield* look(input === "counted" ? findings.length : findings)
          yield* Ledger.finding(yield* look(input === "plain" ? { cake: "lemon" } : { cookie: "ginger" }))
          return yield* input === "plain"
            ? Effect.zipRight(found.take(2), hang)
            : Effect.zipRight(found.release(1), Effect.never)
        })
      )
      const tasks = ["copied", "counted", "plain"].map((input) => Task.make(agent, input))
      yield* Durable.run(tasks, { id, stopWhen })
      isResumed = true
      for (const report of [yield* Durable.run(tasks, { id }), yield* Durable.run(tasks, { id })]) {
        expect(Report.toJson(report).tasks).toMatchObject([
          { status: "incomplete", failure: { reason: "invalid_output" } },
          { value: 1, misses: [{ waived: expect.stringContaining("masked") as string }] },
          { value: [{ cake: "lemon" }], misses: [] }
        ])
      }
    }))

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

it("needs only what its tasks and its policy need, wherever it is written", () => {
  const tasks = { tea: Task.make(counted("one", look<string>).agent, "tea") }
  const provided = Effect.provide(Durable.run(tasks, { id }), Store.layer("runs.db"))
  expectTypeOf<Effect.Effect.Context<typeof provided>>().toBeNever()
  expectTypeOf<Effect.Effect.Success<typeof provided>["outcomes"]["tea"]>().toEqualTypeOf<Outcome.Outcome<string>>()
  const policy = () => Effect.as(Effect.scope, Recovery.Stop())
  const scoped = Effect.provide(Durable.join(tasks, { id, policy }), Store.layer("runs.db"))
  expectTypeOf(scoped).toExtend<Effect.Effect<unknown, unknown, Scope.Scope>>()
  expectTypeOf(Effect.scoped(scoped)).toExtend<Effect.Effect<unknown, unknown>>()
  expectTypeOf(provided).toExtend<Effect.Effect<unknown, { readonly _tag: "DurableError" }>>()
})
