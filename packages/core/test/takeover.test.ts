import { describe, expect, it } from "@effect/vitest"
import type { Failure } from "@understudy/core"
import { Approval, Fanout, Ledger, Outcome, Policy, Recovery, Report, Subagent, Task } from "@understudy/core"
import { Effect, Option } from "effect"
import {
  as,
  defectOf,
  echo,
  failing,
  failure,
  forbidden,
  once,
  runOne,
  source,
  thinker,
  tooLarge,
  unavailable
} from "./support.js"

const lead = Subagent.reasoning({ name: "lead", run: (input: string) => Effect.succeed([`lead:${input}`]) })
const list = (name: string) => source(name, (input: string) => Effect.succeed([`${name}:${input}`]))

describe("the allowed recoveries", () => {
  const table = [
    ["transient", "unavailable", "Reroute Reroute Answer Stop"],
    ["permanent", "not_found", "Repair Reroute Reroute Answer Stop"],
    ["validation", "invalid_input", "Repair Reroute Reroute Answer Stop"],
    ["permission", "forbidden", "Reroute Reroute Answer Stop"],
    ["business", "rule", "Reroute Reroute Stop"],
    ["business", "refused", "Stop"],
    ["budget", "turns", "Continue Split Answer Stop"],
    ["budget", "tokens", "Split Answer Stop"],
    ["crash", "exit", "Reroute Reroute Answer Stop"]
  ] as const
  const declaring = (agent: Subagent.Subagent<string, Array<string>>) =>
    Task.reasoning(agent, "x", {
      fallbacks: [list("m1").agent, list("m2").agent],
      answer: lead,
      repair: () => Effect.succeedNone,
      split: () => ["y"]
    })
  const allowedFor = (task: Task.Task<Array<string>>) =>
    Effect.map(Fanout.partition([task]), ({ takeovers }) => takeovers[0]!.allowed.map(({ _tag }) => _tag).join(" "))

  for (const [category, reason, expected] of table) {
    it.effect(`for ${category}/${reason} are ${expected}`, () =>
      Effect.map(allowedFor(declaring(failing<Array<string>>("a", failure(category, reason), once).agent)), (allowed) =>
        expect(allowed).toBe(expected)
      )
    )
  }

  it.effect("a refusal that the subagent passed over still stops the task, unless it was waived", () =>
    Effect.gen(function* () {
      const passing = (isWaived: boolean) =>
        Subagent.reasoning({
          name: "a",
          ...once,
          run: (_: string): Effect.Effect<Array<string>, Failure.Failure> =>
            Effect.gen(function* () {
              yield* Effect.ignore(Ledger.consult("other", "q")(Effect.fail(unavailable)))
              yield* Effect.ignore(Ledger.consult("model", "q")(Effect.fail(failure("business", "refused"))))
              if (isWaived) yield* Ledger.waive({ source: "model" }, "an aside")
              return yield* unavailable
            })
        })
      expect(yield* allowedFor(declaring(passing(false)))).toBe("Stop")
      expect(yield* allowedFor(declaring(passing(true)))).toBe("Reroute Reroute Answer Stop")
    })
  )

  it.effect("a fallback's refusal is not taken to the next fallback", () =>
    Effect.gen(function* () {
      const last = echo("last")
      const { outcome } = yield* runOne(
        Task.make(failing("a", forbidden).agent, "x", {
          fallbacks: [failing("b", failure("business", "refused")).agent, last.agent]
        })
      )
      expect([as("Gap", outcome).failure.reason, last.calls]).toEqual(["refused", []])
    })
  )
})

describe("reroute and answer", () => {
  it.effect("fallbacks are tried in order, every attempt is kept, and a covered 403 is still escalated", () =>
    Effect.gen(function* () {
      const { outcome, report } = yield* runOne(
        Task.make(failing("a", forbidden).agent, "x", {
          fallbacks: [failing("b", failure("crash", "exit")).agent, echo("c").agent]
        })
      )
      expect(as("Delivered", outcome)).toMatchObject({ value: "c:x", by: "c", recovered: true })
      expect(outcome.attempts.map(({ subagent, via }) => `${subagent} ${via}`)).toEqual([
        "a first",
        "b reroute",
        "b retry",
        "c reroute"
      ])
      expect(report.escalations).toMatchObject([{ kind: "permission", source: "a" }])
    })
  )

  it.effect("the coordinator's answer is labelled, and is no delivered value", () =>
    Effect.gen(function* () {
      const { outcome, report } = yield* runOne(
        Task.reasoning(failing<Array<string>>("a", unavailable).agent, "x", { answer: lead })
      )
      expect(as("Answered", outcome)).toMatchObject({ answer: ["lead:x"], by: "lead" })
      expect(report.complete).toBe(true)
      expect(yield* Effect.flip(Outcome.value(outcome))).toMatchObject({ _tag: "PermanentError", reason: "dependency" })
    })
  )

  it.effect("if the answer fails too, the task's own failure is reported", () =>
    Effect.gen(function* () {
      const { outcome } = yield* runOne(
        Task.reasoning(failing("a", forbidden).agent, "x", { answer: thinker("lead", () => Effect.die("down")) })
      )
      expect(as("Gap", outcome).failure.reason).toBe("forbidden")
    })
  )
})

describe("repair", () => {
  it.effect("a failed tool is named, and runs again only after its repair", () =>
    Effect.gen(function* () {
      const steps: Array<string> = []
      const tool = source("linter", (input: string) =>
        Effect.suspend(() =>
          steps.push("run") > 1 ? Effect.succeed(input) : Effect.fail(failure("permanent", "precondition"))
        )
      )
      const repair = (error: Failure.Failure, input: string) =>
        Effect.sync(() => (steps.push(`install ${error.attempted?.source}`), Option.some(`${input}!`)))
      expect(as("Delivered", (yield* runOne(Task.make(tool.agent, "x", { repair }))).outcome).value).toBe("x!")
      expect(steps).toEqual(["run", "install linter", "run"])
    })
  )

  it.effect("runs once, and one that declines, fails, hangs or gives nonsense reruns nothing", () =>
    Effect.gen(function* () {
      const repairs = [
        [Effect.succeedSome("y"), 2],
        [Effect.succeedNone, 1],
        [Effect.die("bug"), 1],
        [Effect.never, 1],
        [Effect.succeed("y" as never), 1]
      ] as const
      for (const [repair, runs] of repairs) {
        const { agent, calls } = failing("a", failure("validation", "invalid_input"))
        const { outcome } = yield* runOne(Task.make(agent, "x", { repair: () => repair }))
        expect([as("Gap", outcome).failure.reason, calls.length]).toEqual(["invalid_input", runs])
      }
    })
  )
})

describe("a token overrun", () => {
  const reader = (fails: Record<string, Failure.Failure>) =>
    source("reader", (input: string) => (fails[input] ? Effect.fail(fails[input]) : Effect.succeed([input, input])))

  it.effect("is split into narrower inputs, whose arrays are joined in order", () =>
    Effect.gen(function* () {
      const { agent, calls } = reader({ ab: tooLarge })
      const { outcome } = yield* runOne(Task.make(agent, "ab", { split: (input) => [...input] }))
      expect(as("Delivered", outcome).value).toEqual(["a", "a", "b", "b"])
      expect(calls).toEqual(["ab", "a", "b"])
    })
  )

  it.effect("is never sent again as it was, to the same subagent or another", () =>
    Effect.gen(function* () {
      for (const parts of [["ab"], ["a", "ab"], []]) {
        const [{ agent, calls }, mirror] = [reader({ ab: tooLarge }), list("mirror")]
        const { outcome } = yield* runOne(
          Task.make(agent, "ab", { split: () => Effect.succeed(parts), fallbacks: [mirror.agent] })
        )
        expect([as("Gap", outcome).failure.reason, calls, mirror.calls]).toEqual(["tokens", ["ab"], []])
      }
    })
  )

  it.effect("keeps the delivered parts as findings when one part fails", () =>
    Effect.gen(function* () {
      const { outcome } = yield* runOne(
        Task.make(reader({ ab: tooLarge, b: forbidden }).agent, "ab", { split: (input) => [...input] })
      )
      expect(as("Incomplete", outcome)).toMatchObject({ findings: ["a", "a"], failure: { reason: "forbidden" } })
    })
  )
})

describe("a turn limit", () => {
  const turns = failure("budget", "turns")
  const limited = (rounds: number, then: Effect.Effect<string, Failure.Failure> = Effect.succeed("done")) =>
    Subagent.make({
      name: "scout",
      ...once,
      run: (_: string, { previous: { length } }) =>
        length < rounds
          ? Effect.all([Ledger.observe("grep", length)(Effect.void), Ledger.finding(`clue ${length}`)]).pipe(
              Effect.zipRight(Effect.fail(turns))
            )
          : then
    })
  const approve = Approval.layer(() => Effect.succeed(true))

  it.effect("keeps its findings and asks", () =>
    Effect.gen(function* () {
      const { outcome, report } = yield* runOne(Task.make(limited(1), "x"))
      expect(as("Incomplete", outcome).findings).toEqual(["clue 0"])
      expect(report.questions).toEqual([
        { key: "task", text: "scout reached its turn limit with 0 turns and 1 finding. Should it continue?" }
      ])
    })
  )

  it.effect("once approved goes on with the evidence so far, at most five times", () =>
    Effect.gen(function* () {
      const done = yield* Effect.provide(runOne(Task.make(limited(2), "x")), approve)
      expect([as("Delivered", done.outcome).value, done.report.questions]).toEqual(["done", []])
      const endless = yield* Effect.provide(runOne(Task.make(limited(99), "x")), approve)
      expect(as("Incomplete", endless.outcome).attempts).toHaveLength(6)
    })
  )

  it.effect("is not rerouted or repaired even if its continuation fails in another way", () =>
    Effect.gen(function* () {
      const mirror = echo("mirror")
      const task = Task.make(limited(1, Effect.fail(failure("permanent", "not_found"))), "x", {
        fallbacks: [mirror.agent],
        repair: () => Effect.succeedSome("y")
      })
      const { outcome } = yield* Effect.provide(runOne(task), approve)
      expect([outcome.attempts.length, mirror.calls]).toEqual([2, []])
    })
  )

  it.effect("of a nested task is asked about once, and an approver who never answers has declined", () =>
    Effect.gen(function* () {
      const parent = Subagent.make({
        name: "parent",
        run: (input: string) => Fanout.nested({ child: Task.make(limited(1), input) })
      })
      const { report } = yield* Effect.provide(
        runOne(Task.make(parent, "x")),
        Approval.layer(() => Effect.never, { timeout: "1 minute" })
      )
      expect(report.questions.map(({ key }) => key)).toEqual(["task/child"])
    })
  )
})

describe("a custom policy", () => {
  const task = () => Task.make(failing("a", forbidden).agent, "x", { fallbacks: [echo("m1").agent, echo("m2").agent] })

  it.effect("chooses among the allowed recoveries", () =>
    Effect.gen(function* () {
      expect(
        as(
          "Delivered",
          (yield* runOne(task(), { policy: () => Effect.succeed(Recovery.Reroute({ to: "m2" })) })).outcome
        ).by
      ).toBe("m2")
      expect(
        as("Gap", (yield* runOne(task(), { policy: () => Effect.succeed(Recovery.Stop()) })).outcome).attempts
      ).toHaveLength(1)
    })
  )

  it.effect("can leave the choice to the standard one", () =>
    Effect.map(runOne(task(), { policy: Policy.standard }), ({ outcome }) =>
      expect(as("Delivered", outcome).by).toBe("m1")
    )
  )

  it.effect("that chooses anything else, dies or hangs stops its task, and the report says why", () =>
    Effect.gen(function* () {
      const delivered = (yield* runOne(Task.make(echo().agent, "x"))).outcome
      const policies: Array<[Policy.Policy, string]> = [
        [() => Effect.succeed(Recovery.Answer()), "it chose Answer, which is not among the allowed"],
        [() => Effect.succeed(Recovery.Reroute({ to: "nobody" })), "it chose Reroute"],
        [() => Effect.succeed(delivered as never), "it chose Delivered"],
        [() => Effect.succeed("made up" as never), "it chose a value"],
        [() => Effect.die("bug"), "it failed: bug"],
        [() => Effect.never, "over 15 minutes"]
      ]
      for (const [policy, why] of policies) {
        const { outcome, report } = yield* runOne(task(), { policy })
        expect(as("Gap", outcome).failure.reason).toBe("forbidden")
        expect(Report.toMarkdown(report)).toContain(why)
      }
    })
  )
})

describe("casts past the types", () => {
  it.effect("cannot make or change an outcome or a report", () =>
    Effect.gen(function* () {
      const { outcome, report } = yield* runOne(Task.make(echo().agent, "x"))
      const forgeries: Array<unknown> = [
        { ...outcome, value: "fake" },
        JSON.parse(JSON.stringify(outcome)),
        Object.create(outcome)
      ]
      for (const forgery of forgeries) {
        expect(Outcome.isOutcome(forgery)).toBe(false)
        expect(yield* defectOf(Outcome.value(forgery as never))).toContain("not an outcome")
      }
      expect(() => Reflect.construct(outcome.constructor, [Symbol(), outcome, "me", "fake"]) as unknown).toThrow(
        "cannot be constructed"
      )
      expect(() => Object.assign(outcome, { value: "fake" })).toThrow(TypeError)
      expect(() => Object.assign(report.outcomes, { task: "fake" })).toThrow(TypeError)
      expect(() => Report.toJson({ ...report } as never)).toThrow("not a report")
    })
  )

  it.effect("cannot make a guess into evidence", () =>
    Effect.gen(function* () {
      const { agent } = failing("a", forbidden)
      const guess = thinker("guess", () => Effect.succeed("fake"))
      expect(() => Task.make(agent, "x", { fallbacks: [guess as never] })).toThrow('"guess" is a reasoning subagent')
      expect(() => Task.make(guess as never, "x")).toThrow('"guess" is a reasoning subagent')
      expect(() => Task.make(agent, "x", { answer: guess as never })).toThrow("cannot have an answer")
      expect(() => Task.make(agent, "x", { fallbacks: [Effect.succeed("fake") as never] })).toThrow(
        "must be a subagent"
      )
      expect(() => Task.make(agent, "x", { fallbacks: [{ ...guess, grounding: "evidence" } as never] })).toThrow(
        "must be a subagent"
      )
      const constant = Subagent.make({
        name: "constant",
        run: (_: string) => Effect.succeed("fake") as Effect.Effect<string, never, Ledger.Ledger>
      })
      expect(
        as("Incomplete", (yield* runOne(Task.make(agent, "x", { fallbacks: [constant] }))).outcome).failure.reason
      ).toBe("ungrounded")
    })
  )
})
