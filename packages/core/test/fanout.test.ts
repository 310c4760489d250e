import { describe, expect, it } from "@effect/vitest"
import type { Subagent } from "@understudy/core"
import { Directive, Fanout, Ledger, Outcome, Report, Task } from "@understudy/core"
import { Clock, Deferred, Effect, Fiber, Option, Schedule, TestClock } from "effect"
import {
  as,
  defectOf,
  echo,
  elapse,
  failing,
  failure,
  forbidden,
  once,
  range,
  source,
  thinker,
  unavailable
} from "./support.js"

describe("partition", () => {
  for (const [name, failed] of [
    ["none", []],
    ["one", ["b"]],
    ["some", ["a", "c"]],
    ["all", ["a", "b", "c"]]
  ] as const) {
    it.effect(`when ${name} of the subagents fail, exactly those tasks are taken over`, () =>
      Effect.gen(function* () {
        const isFailing = (key: string) => failed.some((other) => other === key)
        const primary = source("primary", (key: string) =>
          isFailing(key) ? Effect.fail(forbidden) : Effect.succeed(key)
        )
        const mirror = echo("mirror")
        const task = (key: string) => Task.make(primary.agent, key, { fallbacks: [mirror.agent] })
        const { successes, takeovers, settle } = yield* Fanout.partition({ a: task("a"), b: task("b"), c: task("c") })

        expect(takeovers.map(({ key }) => key)).toEqual(failed)
        expect(successes.map(({ value }) => value)).toEqual(["a", "b", "c"].filter((key) => !isFailing(key)))
        expect(mirror.calls).toEqual([])
        const report = yield* settle
        expect(mirror.calls).toEqual(failed)
        expect(report.complete).toBe(true)
        expect(Directive.render(report)).toEqual(Option.none())
      })
    )
  }

  it.effect("a takeover runs at most once, however often it is asked for", () =>
    Effect.gen(function* () {
      const mirror = echo("mirror")
      const { takeovers, settle } = yield* Fanout.partition([
        Task.make(failing("a", forbidden).agent, "x", { fallbacks: [mirror.agent] })
      ])
      const [first, second] = yield* Effect.all([takeovers[0]!.effect, takeovers[0]!.effect], { concurrency: 2 })
      expect(second).toBe(first)
      expect((yield* settle).outcomes[0]).toBe(first)
      expect(mirror.calls).toEqual(["x"])
    })
  )

  it.effect("an interrupted takeover is not run again, and keeps what it found", () =>
    Effect.gen(function* () {
      const slow = source("slow", (_: string) => Effect.zipRight(Ledger.finding("half"), Effect.never))
      const { takeovers, settle } = yield* Fanout.partition([
        Task.make(failing("a", forbidden).agent, "x", { fallbacks: [slow.agent] })
      ])
      yield* elapse(Effect.timeoutOption(takeovers[0]!.effect, "1 second"))
      expect(as("Incomplete", (yield* settle).outcomes[0]).findings).toEqual(["half"])
      expect(slow.calls).toHaveLength(1)
    })
  )

  it.effect("after the deadline a takeover runs nothing, and the task keeps its own failure", () =>
    Effect.gen(function* () {
      const mirror = echo("mirror")
      const tasks = [Task.make(failing("a", forbidden).agent, "x", { fallbacks: [mirror.agent] })]
      const { settle } = yield* Fanout.partition(tasks, { deadline: "1 second" })
      yield* TestClock.adjust("2 seconds")
      expect(as("Gap", (yield* settle).outcomes[0]).failure.reason).toBe("forbidden")
      expect(mirror.calls).toEqual([])
    })
  )
})

describe("run", () => {
  it.effect("a takeover starts when its task fails, without waiting for the slowest sibling", () =>
    Effect.gen(function* () {
      const rescued = yield* Deferred.make<string>()
      const slow = source("slow", (_: string) => Deferred.await(rescued))
      const mirror = source("mirror", (_: string) => Effect.as(Deferred.succeed(rescued, "late"), "copy"))
      const report = yield* Fanout.run([
        Task.make(slow.agent, "x"),
        Task.make(failing("a", forbidden).agent, "y", { fallbacks: [mirror.agent] })
      ])
      expect(report.outcomes.map((outcome) => as("Delivered", outcome).value)).toEqual(["late", "copy"])
    })
  )

  it.effect("a defect, a hang, a self-interruption or a dying finalizer costs the other branches nothing", () =>
    Effect.gen(function* () {
      const bad = (name: string, effect: Effect.Effect<string, typeof forbidden>) =>
        Task.reasoning(
          thinker(name, () => effect),
          "x"
        )
      const { outcomes } = yield* elapse(
        Fanout.run({
          defect: bad("defect", Effect.die("boom")),
          throws: Task.reasoning(
            thinker("throws", () => JSON.parse("{") as never),
            "x"
          ),
          hang: bad("hang", Effect.never),
          interrupt: bad("interrupt", Effect.interrupt),
          finalizer: bad("finalizer", Effect.ensuring(Effect.fail(forbidden), Effect.die("late"))),
          schedule: Task.make(
            failing("schedule", unavailable, {
              retry: Schedule.addDelay(Schedule.forever, () => JSON.parse("{") as never)
            }).agent,
            "x"
          ),
          good: Task.make(source("good", (_: string) => Effect.delay(Effect.succeed(1), "1 second")).agent, "x")
        })
      )
      const { good, ...rest } = outcomes
      expect(as("Delivered", good).value).toBe(1)
      expect(Object.values(rest).map((outcome) => as("Gap", outcome).failure.reason)).toEqual([
        "defect",
        "defect",
        "timeout",
        "interrupted",
        "forbidden",
        "defect"
      ])
    })
  )

  it.effect("a deadline gives a report of what was finished and found", () =>
    Effect.gen(function* () {
      const slow = source("slow", (_: string) => Effect.zipRight(Ledger.finding("clue"), Effect.never), {
        concurrency: 1
      })
      const tasks = {
        quick: Task.make(echo().agent, "x"),
        slow: Task.make(slow.agent, "y"),
        queued: Task.make(slow.agent, "z")
      }
      const { outcomes } = yield* elapse(Fanout.run(tasks, { deadline: "5 seconds" }))
      expect(yield* Clock.currentTimeMillis).toBe(5_000)
      as("Delivered", outcomes.quick)
      expect(as("Incomplete", outcomes.slow)).toMatchObject({
        findings: ["clue"],
        failure: { reason: "deadline", attempted: { source: "slow", query: "y" } }
      })
      expect(as("Gap", outcomes.queued)).toMatchObject({ attempts: [], failure: { reason: "deadline" } })
    })
  )

  it.effect("a deadline is not held up by a policy that cannot be interrupted", () =>
    Effect.gen(function* () {
      const policy = () => Effect.uninterruptible(Effect.never)
      const report = yield* elapse(
        Fanout.run([Task.make(failing("a", forbidden).agent, "x")], { policy, deadline: 100 })
      )
      expect(as("Gap", report.outcomes[0]).failure.reason).toBe("forbidden")
    })
  )

  it.effect("stopWhen ends the run early with a report", () =>
    Effect.gen(function* () {
      const tasks = [
        Task.make(echo().agent, "x"),
        Task.make(source("stuck", (_: string) => Effect.never).agent, "y")
      ] as const
      const { outcomes } = yield* elapse(Fanout.run(tasks, { stopWhen: Effect.sleep("1 second") }))
      as("Delivered", outcomes[0])
      expect(as("Gap", outcomes[1]).failure.reason).toBe("interrupted")
    })
  )

  it.effect("interrupting a fan-out interrupts its attempts and starts no more", () =>
    Effect.gen(function* () {
      let cleaned = 0
      const stuck = source("stuck", (_: number) => Effect.onInterrupt(Effect.never, () => Effect.sync(() => cleaned++)))
      const fiber = yield* Effect.fork(Fanout.run(range(20).map((n) => Task.make(stuck.agent, n))))
      yield* TestClock.adjust("1 second")
      yield* Fiber.interrupt(fiber)
      expect([cleaned, stuck.calls.length]).toEqual([8, 8])
    })
  )

  it.effect("a broken schedule, failure, input function or stopWhen ends no more than it must", () =>
    Effect.gen(function* () {
      const good = Task.make(echo().agent, "x")
      const { outcomes } = yield* elapse(
        Fanout.run(
          {
            good,
            schedule: Task.make(
              failing("a", unavailable, { retry: Schedule.tapOutput(Schedule.forever, () => Effect.interrupt) }).agent,
              "x"
            ),
            fields: Task.reasoning(
              thinker("b", () => Effect.fail(failure("permanent", "x", { alternatives: "b" as never }))),
              "x"
            ),
            input: Task.make(
              echo().agent,
              Task.after({ good }, (): string => {
                throw failure("permanent", "dependency")
              })
            ),
            stuck: Task.reasoning(
              thinker("c", () => Effect.never),
              "x"
            )
          },
          { stopWhen: Effect.delay(Effect.die("bug"), "5 seconds") }
        )
      )
      expect(Object.values(outcomes).map((one) => ("failure" in one ? one.failure.reason : one._tag))).toEqual([
        "Delivered",
        "defect",
        "defect",
        "defect",
        "interrupted"
      ])
    })
  )

  it.effect("keys such as __proto__ are ordinary keys, and no tasks make a complete report", () =>
    Effect.gen(function* () {
      const { agent } = echo()
      const tasks = Object.fromEntries(
        ["__proto__", "constructor", "length"].map((key) => [key, Task.make(agent, key)])
      )
      const report = yield* Fanout.run(tasks)
      expect(Object.entries(report.outcomes).map(([key, outcome]) => [key, as("Delivered", outcome).value])).toEqual([
        ["__proto__", "echo:__proto__"],
        ["constructor", "echo:constructor"],
        ["length", "echo:length"]
      ])
      expect(Object.getPrototypeOf(report.outcomes)).toBe(Object.prototype)
      expect(Report.toJson(yield* Fanout.run({}))).toMatchObject({ complete: true, tasks: [] })
    })
  )
})

describe("concurrency", () => {
  const gauge = (name: string, options?: Omit<Subagent.Options, "name">) => {
    const seen = { now: 0, peak: 0, starts: [] as Array<number> }
    const work = Effect.gen(function* () {
      seen.peak = Math.max(seen.peak, ++seen.now)
      seen.starts.push(yield* Clock.currentTimeMillis)
      yield* Effect.sleep(100)
      return seen.now--
    })
    return { seen, agent: source(name, (_: number) => work, options).agent }
  }
  const many = <A>(agent: Subagent.Subagent<number, A, never, "evidence">, count: number) =>
    range(count).map((n) => Task.make(agent, n))

  it.effect("is 8 by default, across subagents", () =>
    Effect.gen(function* () {
      const [a, b] = [gauge("a"), gauge("b")]
      yield* elapse(Fanout.run([...many(a.agent, 20), ...many(b.agent, 4)]))
      expect([...a.seen.starts, ...b.seen.starts].filter((at) => at === 0)).toHaveLength(8)
      expect(a.seen.peak).toBe(8)
    })
  )

  it.effect("a task in backoff does not hold a slot", () =>
    Effect.gen(function* () {
      const flaky = source("flaky", (n: number, call) => (call === 1 ? Effect.fail(unavailable) : Effect.succeed(n)))
      yield* elapse(Fanout.run(many(flaky.agent, 3), { concurrency: 1 }))
      expect(flaky.calls).toEqual([0, 1, 2, 0])
    })
  )

  it.effect("a stuck subagent cannot take the slots that the others need, now or later", () =>
    Effect.gen(function* () {
      const stuck = source("stuck", (_: number) => Effect.never, once)
      const flaky = source("flaky", (n: number, call) => (call === 1 ? Effect.fail(unavailable) : Effect.succeed(n)))
      const first = Task.make(flaky.agent, 1)
      const second = Task.make(
        gauge("later").agent,
        Task.after({ first }, ({ first }) => first)
      )
      const report = yield* elapse(Fanout.run([...many(stuck.agent, 30), first, second], { deadline: "5 seconds" }))
      expect(report.outcomes.slice(30).map(({ _tag }) => _tag)).toEqual(["Delivered", "Delivered"])
    })
  )

  it.effect("a subagent's own concurrency holds across fan-outs", () =>
    Effect.gen(function* () {
      const { agent, seen } = gauge("a", { concurrency: 2 })
      yield* elapse(Effect.all([Fanout.run(many(agent, 4)), Fanout.run(many(agent, 4))], { concurrency: 2 }))
      expect([seen.peak, seen.starts.length]).toEqual([2, 8])
    })
  )

  it.effect("a subagent whose tasks are all in backoff holds back one slot only", () =>
    Effect.gen(function* () {
      const waiting = source("waiting", (_: number) => Effect.fail(unavailable), {
        retry: Schedule.fromDelay("1 minute")
      })
      const busy = gauge("busy")
      yield* elapse(Fanout.run([...many(waiting.agent, 4), ...many(busy.agent, 14)]))
      expect(busy.seen.peak).toBe(7)
    })
  )

  it.effect("can be unbounded", () =>
    Effect.gen(function* () {
      const { agent, seen } = gauge("a")
      yield* elapse(Fanout.run(many(agent, 12), { concurrency: "unbounded" }))
      expect(seen.peak).toBe(12)
    })
  )

  it.effect("a rate limit spaces the starts", () =>
    Effect.gen(function* () {
      const { agent, seen } = gauge("a", { rateLimit: { limit: 2, interval: "1 second" } })
      yield* elapse(Fanout.run(many(agent, 5)))
      expect(seen.starts).toEqual([0, 0, 1_000, 1_000, 2_000])
    })
  )

  it.live("more tasks than the window, on more subagents than there are partitions, all run", () =>
    Effect.gen(function* () {
      const agents = range(100).map((n) => source(`s${n}`, (input: number) => Effect.succeed(input)).agent)
      const report = yield* Fanout.run(range(3_000).map((n) => Task.make(agents[n % 100]!, n)))
      expect(report.outcomes.map((outcome) => as("Delivered", outcome).value)).toEqual(range(3_000))
    })
  )
})

describe("dependencies", () => {
  const lead = thinker("lead", (input) => Effect.succeed(`lead:${input}`))

  it.effect("a task starts when its own upstreams are delivered", () =>
    Effect.gen(function* () {
      const tea = Task.make(echo().agent, "tea")
      const slow = Task.make(source("slow", (_: string) => Effect.delay(Effect.succeed(0), "1 minute")).agent, "x")
      const pitch = Task.make(
        echo("writer").agent,
        Task.after({ tea }, ({ tea }) => `buy ${tea}`)
      )
      const { outcomes } = yield* elapse(Fanout.run({ pitch, slow, tea }))
      expect(as("Delivered", outcomes.pitch)).toMatchObject({
        value: "writer:buy echo:tea",
        prompt: "buy echo:tea",
        attempts: [{ startedAt: 0 }]
      })
    })
  )

  it.effect("a missing upstream makes a gap with no attempt, all the way down", () =>
    Effect.gen(function* () {
      const a = Task.make(failing("a", forbidden).agent, "x")
      const b = Task.reasoning(
        echo().agent,
        Task.after({ a }, ({ a }) => a),
        { answer: lead }
      )
      const c = Task.make(
        echo().agent,
        Task.after({ b }, ({ b }) => b)
      )
      const { outcomes } = yield* Fanout.run({ a, b, c })
      for (const outcome of [outcomes.b, outcomes.c])
        expect(as("Gap", outcome)).toMatchObject({ attempts: [], failure: { reason: "dependency" } })
    })
  )

  it.effect("an answered upstream serves only a reasoning task", () =>
    Effect.gen(function* () {
      const idea = Task.reasoning(failing("a", forbidden).agent, "x", { answer: lead })
      const input = Task.after({ idea }, ({ idea }) => idea)
      const { outcomes } = yield* Fanout.run({
        idea,
        think: Task.reasoning(echo().agent, input),
        look: Task.make(echo().agent, input)
      })
      expect(as("Delivered", outcomes.think).value).toBe("echo:lead:x")
      expect(as("Gap", outcomes.look).failure.message).toContain("answered without evidence")
    })
  )

  it.effect("in a partition, a dependent's takeover runs once its upstream's has delivered", () =>
    Effect.gen(function* () {
      const a = Task.make(failing("a", forbidden).agent, "x", { fallbacks: [echo("mirror").agent] })
      const b = Task.make(
        failing("b", forbidden).agent,
        Task.after({ a }, ({ a }) => a),
        { fallbacks: [echo().agent] }
      )
      const { takeovers } = yield* Fanout.partition({ a, b })
      expect(takeovers.map(({ failure }) => failure.reason)).toEqual(["forbidden", "dependency"])
      expect(yield* Effect.flatMap(takeovers[1]!.effect, Outcome.value)).toBe("echo:mirror:x")
    })
  )

  it.effect("an input function that throws is that task's crash", () =>
    Effect.gen(function* () {
      const a = Task.make(echo().agent, "x")
      const b = Task.make(
        echo().agent,
        Task.after({ a }, ({ a }) => JSON.parse(a) as string)
      )
      expect(as("Gap", (yield* Fanout.run({ a, b })).outcomes.b).failure).toMatchObject({
        category: "crash",
        reason: "defect"
      })
    })
  )

  it.live("a chain longer than the window, listed backwards, runs to its end", () =>
    Effect.gen(function* () {
      const { agent } = source("add", (n: number) => Effect.succeed(n + 1))
      const chain = [Task.make(agent, 0)]
      while (chain.length < 1_500)
        chain.unshift(
          Task.make(
            agent,
            Task.after({ n: chain[0]! }, ({ n }) => n)
          )
        )
      expect(as("Delivered", (yield* Fanout.run(chain, { concurrency: 1 })).outcomes[0]).value).toBe(1_500)
    })
  )
})

describe("invalid options", () => {
  it.effect("are named before anything runs", () =>
    Effect.gen(function* () {
      const { agent, calls } = echo()
      const task = Task.make(agent, "x")
      const orphan = Task.make(
        agent,
        Task.after({ tea: Task.make(agent, "tea") }, ({ tea }) => tea)
      )
      expect(yield* defectOf(Fanout.run([task], { concurrency: 0 }))).toContain(
        "concurrency must be a whole number of at least 1, but is 0"
      )
      expect(yield* defectOf(Fanout.run([task], { deadline: -1 }))).toContain("deadline must be a positive duration")
      expect(yield* defectOf(Fanout.run([task], { budget: { tokens: NaN } }))).toContain("budget.tokens")
      expect(yield* defectOf(Fanout.run({ task, orphan }))).toContain(
        '"orphan" comes after "tea", which is not a task of this fan-out'
      )
      expect(yield* defectOf(Fanout.run({ task, fake: Effect.void } as never))).toContain('"fake" must be a task')
      expect(yield* defectOf(Fanout.run(new Map() as never))).toContain("a record or an array")
      expect(calls).toEqual([])
    })
  )

  it("are named when a subagent or a task is made", () => {
    const error = failure("crash", "exit")
    expect(() => failing("a", error, { timeout: -5 })).toThrow('Subagent.make "a": timeout must be a positive duration')
    expect(() => failing("a", error, { idleTimeout: "soon" as never })).toThrow("idleTimeout")
    expect(() => failing("a", error, { retry: 3 as never })).toThrow("retry must be a Schedule")
    expect(() => failing("a", error, { secrets: [undefined as never] })).toThrow("Is a variable unset?")
    expect(() => failing(" ", error)).toThrow("name must be text")
    expect(() => Task.make(echo().agent, "x", { fallbacks: [echo("m").agent, echo("m").agent] })).toThrow(
      '"m" is named twice'
    )
  })
})
