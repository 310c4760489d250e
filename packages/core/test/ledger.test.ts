import { describe, expect, it } from "@effect/vitest"
import { Failure, Fanout, Ledger, Report, Retry, Subagent, Task } from "@understudy/core"
import { Effect, Schedule } from "effect"
import {
  as,
  defectOf,
  echo,
  elapse,
  failure,
  forbidden,
  once,
  range,
  runOne,
  source,
  thinker,
  unavailable
} from "./support.js"

const agentOf = <A>(
  run: (context: Subagent.RunContext) => Effect.Effect<A, Failure.Failure, Ledger.Ledger>,
  options?: Partial<Subagent.Options>
) => Subagent.make({ name: "agent", ...options, run: (_: string, context) => run(context) })

const outcomeOf = <A>(run: Parameters<typeof agentOf<A>>[0], options?: Partial<Subagent.Options>) =>
  runOne(Task.make(agentOf(run, options), "input"))

const ok = Ledger.observe("db", "q")(Effect.succeed("row"))

describe("the audit", () => {
  it.effect("one 403 among six sources is incomplete, with five findings, the exact query and a person told", () =>
    Effect.gen(function* () {
      const asked: Array<string> = []
      const reads = range(6).map((n) => ({
        source: `source${n}`,
        query: `tea & gin ${n}`,
        read: Effect.suspend(() => (asked.push(`source${n}`), n === 3 ? Effect.fail(forbidden) : Effect.succeed(n)))
      }))
      const { outcome, report } = yield* outcomeOf(() => Ledger.gather(reads))
      const { failure, findings } = as("Incomplete", outcome)
      expect(failure).toMatchObject({ reason: "forbidden", attempted: { source: "source3", query: "tea & gin 3" } })
      expect(findings).toEqual(
        [0, 1, 2, 4, 5].map((n) => ({ source: `source${n}`, query: `tea & gin ${n}`, value: n }))
      )
      expect(asked.filter((name) => name === "source3")).toHaveLength(1)
      expect(report.escalations).toMatchObject([{ kind: "permission", source: "source3", tasks: ["task"] }])
    })
  )

  it.effect("a swallowed error is not delivered, and the value is kept as a draft", () =>
    Effect.gen(function* () {
      const { outcome } = yield* outcomeOf(() =>
        Effect.orElseSucceed(Ledger.observe("db", "q")(Effect.fail(forbidden)), () => [])
      )
      expect(as("Incomplete", outcome)).toMatchObject({ draft: [], failure: { reason: "forbidden" } })
    })
  )

  it.effect("a call that the subagent timed out itself is a miss too", () =>
    Effect.gen(function* () {
      const { outcome } = yield* outcomeOf(
        () => Effect.zipRight(ok, Effect.timeoutOption(Ledger.observe("slow", "q")(Effect.never), 10)),
        once
      )
      expect(as("Incomplete", outcome).failure.attempted).toEqual({ source: "slow", query: "q" })
    })
  )

  it.effect("only success on the same source and query makes up for a miss", () =>
    Effect.gen(function* () {
      const after = (name: string, query: string) =>
        outcomeOf(() =>
          Effect.orElse(Ledger.observe("db", "?key=aaaaaaaaaa")(Effect.fail(forbidden)), () =>
            Ledger.observe(name, query)(Effect.void)
          )
        )
      const tags = yield* Effect.all([
        after("db", "?key=aaaaaaaaaa"),
        after("db", "?key=bbbbbbbbbb"),
        after("other", "?key=aaaaaaaaaa")
      ])
      expect(tags.map(({ outcome }) => outcome._tag)).toEqual(["Delivered", "Incomplete", "Incomplete"])
    })
  )

  it.effect("a waived miss is delivered, and the report shows why", () =>
    Effect.gen(function* () {
      const missing = Effect.ignore(Ledger.observe("cache", "q")(Effect.fail(failure("permanent", "not_found"))))
      const waiving = (miss: Parameters<typeof Ledger.waive>[0]) =>
        outcomeOf(() => Effect.all([missing, Ledger.waive(miss, "only a probe"), ok]))
      const { outcome, report } = yield* waiving({ source: "cache" })
      as("Delivered", outcome)
      expect(Report.toMarkdown(report)).toContain("Waived a miss on `cache` for `q`: `only a probe`")
      as("Delivered", (yield* waiving({ source: "cache", query: "q" })).outcome)
      as("Incomplete", (yield* waiving({ source: "cache", query: "other" })).outcome)
      as("Incomplete", (yield* waiving({ source: "db" })).outcome)
    })
  )

  it.effect("the gravest miss names the failure", () =>
    Effect.gen(function* () {
      const ladder = [
        unavailable,
        failure("transient", "network", { exhausted: true }),
        failure("permanent", "not_found"),
        forbidden,
        failure("business", "refused")
      ]
      for (const top of range(ladder.length)) {
        for (const errors of [ladder.slice(0, top + 1), ladder.slice(0, top + 1).reverse()]) {
          const reads = [...errors, ladder[top]!].map((error, n) => ({
            source: `s${n}`,
            query: "q",
            read: Effect.fail(error)
          }))
          const { failure } = as("Incomplete", (yield* outcomeOf(() => Ledger.gather(reads), once)).outcome)
          expect([failure.reason, failure.attempted?.source]).toEqual([
            ladder[top]!.reason,
            `s${errors.indexOf(ladder[top]!)}`
          ])
        }
      }
    })
  )

  it.effect(
    "a value without a successful call is ungrounded on an evidence task only, and a model turn is no evidence",
    () =>
      Effect.gen(function* () {
        const agent = agentOf(() => Ledger.consult("model", "turn")(Effect.succeed("a guess")))
        const { outcomes } = yield* Fanout.run([Task.make(agent, "x"), Task.reasoning(agent, "x")])
        expect(as("Incomplete", outcomes[0]).failure).toMatchObject({
          category: "validation",
          reason: "ungrounded",
          attempted: { source: "agent", query: "x" }
        })
        expect(as("Incomplete", outcomes[0]).failure.message).toContain("without a successful call")
        as("Delivered", outcomes[1])
      })
  )

  it.effect("success claimed at 320 of 500 is not delivered, and at 500 it is", () =>
    Effect.gen(function* () {
      const at = (done: number) => outcomeOf(() => Effect.zipRight(Ledger.progress(done, 500), ok))
      const { outcome, report } = yield* at(320)
      expect(as("Incomplete", outcome).failure).toMatchObject({
        reason: "incomplete",
        message: "It returned after 320 of 500",
        progress: { done: 320, total: 500 }
      })
      expect(Report.toMarkdown(report)).toContain("is incomplete, at 320 of 500")
      as("Delivered", (yield* at(500)).outcome)
    })
  )

  it.effect("a failed attempt keeps its checkpoint, and a delivered one does not", () =>
    Effect.gen(function* () {
      const { outcome } = yield* outcomeOf(({ previous }) =>
        Effect.all([Ledger.checkpoint("state"), previous.length > 0 ? ok : Effect.fail(unavailable)])
      )
      expect(outcome.attempts.map(({ checkpoint }) => checkpoint)).toEqual(["state", undefined])
    })
  )
})

describe("going on from an earlier attempt", () => {
  const pages = (name: string, fails: (item: number) => boolean, fetched: Array<number>) =>
    Subagent.make({
      name,
      run: (_: string, { previous }) =>
        Effect.gen(function* () {
          const items = previous.flatMap(({ findings }) => findings as Array<number>)
          for (let item = items.length + 1; item <= 500; item++) {
            yield* Ledger.observe(
              name,
              item
            )(Effect.suspend(() => (fails(item) ? Effect.fail(unavailable) : Effect.succeed(fetched.push(item)))))
            yield* Effect.all([Ledger.finding(item), Ledger.progress(items.push(item), 500)])
          }
          return items
        })
    })
  const all = range(500).map((n) => n + 1)

  it.effect("a retry goes on from 321", () =>
    Effect.gen(function* () {
      const fetched: Array<number> = []
      let outages = 1
      const { outcome } = yield* runOne(
        Task.make(
          pages("a", (item) => item === 321 && outages-- > 0, fetched),
          "x"
        )
      )
      expect(as("Delivered", outcome)).toMatchObject({ value: all, recovered: true })
      expect(fetched).toEqual(all)
    })
  )

  it.effect("a fallback goes on from 321 on a source of its own", () =>
    Effect.gen(function* () {
      const fetched: Array<number> = []
      const { outcome } = yield* runOne(
        Task.make(
          pages("a", (item) => item === 321, fetched),
          "x",
          { fallbacks: [pages("b", () => false, fetched)] }
        )
      )
      expect(as("Delivered", outcome)).toMatchObject({ value: all, by: "b" })
      expect(fetched).toEqual(all)
    })
  )

  it.effect("building on an attempt inherits the misses that it passed over, and starting afresh does not", () =>
    Effect.gen(function* () {
      const first = Effect.all([
        Effect.ignore(Ledger.observe("db", "item 7")(Effect.fail(forbidden))),
        Effect.die("crash")
      ])
      const builds = yield* outcomeOf<unknown>(({ previous: [last] }) => (last ? Effect.as(ok, last.findings) : first))
      const afresh = yield* outcomeOf<unknown>(({ previous: [last] }) =>
        last ? Effect.as(ok, [last.failure?.reason]) : first
      )
      expect(as("Incomplete", builds.outcome).failure.attempted?.query).toBe("item 7")
      as("Delivered", afresh.outcome)
    })
  )

  it.effect("neither a fallback nor a retry can pass off earlier findings as the whole", () =>
    Effect.gen(function* () {
      const partly = Effect.all([ok, Ledger.finding("one"), Ledger.observe("db", "two")(Effect.fail(unavailable))])
      const launder = ({ previous: [last] }: Subagent.RunContext) => (last ? Effect.succeed(last.findings) : partly)
      as("Incomplete", (yield* outcomeOf(launder)).outcome)
      const crashes = agentOf<ReadonlyArray<unknown>>(() =>
        Effect.all([ok, Ledger.finding("one"), Effect.die("crash")])
      )
      const { outcome } = yield* runOne(
        Task.make(crashes, "x", { fallbacks: [agentOf(launder, { name: "launderer" })] })
      )
      expect(as("Incomplete", outcome).failure.reason).toBe("ungrounded")
    })
  )

  it.effect("a retry cannot skip the item that failed, but can go on from inside one long call", () =>
    Effect.gen(function* () {
      const resumed = (first: Effect.Effect<unknown, Failure.Failure, Ledger.Ledger>) =>
        outcomeOf(({ previous: [last] }) =>
          last ? Ledger.observe("db", `after ${last.findings.length}`)(Effect.void) : first
        )
      const part = Effect.zipRight(Ledger.finding("one"), Effect.fail(unavailable))
      as("Incomplete", (yield* resumed(Effect.zipRight(ok, Ledger.observe("db", "two")(part)))).outcome)
      as("Delivered", (yield* resumed(Ledger.observe("db", "all")(part))).outcome)
    })
  )

  it.effect("a fallback that returns a short draft is as short", () =>
    Effect.gen(function* () {
      const short = agentOf<unknown>(() => Effect.zipRight(Ledger.progress(320, 500), ok))
      const copier = agentOf(({ previous }) => Effect.as(ok, previous[0]?.draft), { name: "copier" })
      expect(
        as("Incomplete", (yield* runOne(Task.make(short, "x", { fallbacks: [copier] }))).outcome).failure.reason
      ).toBe("incomplete")
    })
  )

  it.effect("findings that a fresh retry finds again are reported once", () =>
    Effect.gen(function* () {
      const { outcome } = yield* outcomeOf(({ previous }) =>
        Effect.all([Ledger.finding({ a: 1 }), Ledger.finding(previous.length), Effect.fail(unavailable)])
      )
      expect(as("Incomplete", outcome).findings).toEqual([{ a: 1 }, 0, 1, 2])
    })
  )

  it.effect("calls and findings over their limits are counted, and cannot be built on", () =>
    Effect.gen(function* () {
      const flood = Effect.all([
        Effect.forEach(range(10_005), Ledger.finding),
        Effect.forEach(range(1_005), (n) => Ledger.observe("db", n)(Effect.void)),
        Effect.fail(unavailable)
      ])
      const { outcome, report } = yield* outcomeOf(({ previous: [last] }) =>
        last ? Effect.as(ok, last.findings) : flood
      )
      expect(Report.toJson(report).tasks[0]?.attempts[0]).toMatchObject({ omittedCalls: 5, omittedFindings: 5 })
      expect(outcome.attempts[0]?.calls.at(-1)?.query).toBe("1004")
      expect(as("Incomplete", outcome).failure.message).toContain("last 5 findings were not kept")
    })
  )
})

describe("writes", () => {
  const writer = (
    work: (call: number) => Effect.Effect<string, Failure.Failure>,
    options?: Ledger.PerformOptions<never>
  ) => {
    const sent = { count: 0 }
    const send = Effect.suspend(() => work(++sent.count))
    return { sent, send, write: Ledger.perform("bank", "pay 5", options)(send) }
  }

  it.effect("a write that timed out runs once, takes no fallback and is escalated", () =>
    Effect.gen(function* () {
      const { sent, write } = writer(() => Effect.never)
      const mirror = echo("mirror")
      const { outcome, report } = yield* runOne(
        Task.make(
          agentOf(() => write, { timeout: "1 second" }),
          "x",
          { fallbacks: [mirror.agent] }
        )
      )
      expect([sent.count, mirror.calls.length]).toEqual([1, 0])
      expect(as("Gap", outcome).failure).toMatchObject({ reason: "timeout", landed: true })
      expect(report.escalations).toMatchObject([{ kind: "write", source: "bank", query: "pay 5", confirmed: false }])
    })
  )

  it.effect("no kind of local retry repeats a write of unknown outcome", () =>
    Effect.gen(function* () {
      const retries = [
        ({ write }: ReturnType<typeof writer>) => Retry.transient()(write),
        ({ write }: ReturnType<typeof writer>) => Effect.retry(write, Schedule.recurs(3)),
        ({ send }: ReturnType<typeof writer>) => Ledger.perform("bank", "pay 5")(Retry.transient()(send))
      ]
      for (const retry of retries) {
        const made = writer(() => Effect.fail(unavailable))
        as("Gap", (yield* outcomeOf(() => retry(made))).outcome)
        expect(made.sent.count).toBe(1)
      }
    })
  )

  it.effect("a failure after a write that landed repeats nothing", () =>
    Effect.gen(function* () {
      const { sent, write } = writer(() => Effect.succeed("paid"))
      const { report } = yield* outcomeOf(() =>
        Retry.transient()(Effect.zipRight(write, Ledger.observe("bank", "receipt")(Effect.fail(unavailable))))
      )
      expect(sent.count).toBe(1)
      expect(report.escalations).toMatchObject([{ kind: "write", confirmed: true }])
    })
  )

  it.effect("a local retry minds its own writes, and not those beside it", () =>
    Effect.gen(function* () {
      const { sent, write } = writer(() => Effect.succeed("paid"))
      let reads = 0
      const flaky = Ledger.observe(
        "db",
        "q"
      )(
        Effect.delay(
          Effect.suspend(() => (++reads === 1 ? Effect.fail(unavailable) : Effect.void)),
          10
        )
      )
      as(
        "Delivered",
        (yield* outcomeOf(() => Effect.all([Retry.transient()(flaky), write], { concurrency: 2 }))).outcome
      )
      expect([reads, sent.count]).toEqual([2, 1])
    })
  )

  it.effect("a read does not make up for a write that failed", () =>
    Effect.gen(function* () {
      const { write } = writer(() => Effect.fail(forbidden))
      as(
        "Incomplete",
        (yield* outcomeOf(() => Effect.orElse(write, () => Ledger.observe("bank", "pay 5")(Effect.succeed("unpaid")))))
          .outcome
      )
    })
  )

  it.effect("a clear rejection, or an idempotent write, is retried", () =>
    Effect.gen(function* () {
      const cases = [
        [failure("transient", "rate_limited"), false],
        [failure("transient", "network", { landed: false }), false],
        [unavailable, true]
      ] as const
      for (const [error, idempotent] of cases) {
        const { sent, write } = writer((call) => (call === 1 ? Effect.fail(error) : Effect.succeed("paid")), {
          idempotent
        })
        const { outcome, report } = yield* outcomeOf(() => write)
        expect([outcome._tag, sent.count, report.escalations]).toEqual(["Delivered", 2, []])
      }
    })
  )

  it.effect("work that outlives its timeout cannot start a write", () =>
    Effect.gen(function* () {
      const { sent, write } = writer(() => Effect.succeed("paid"))
      yield* outcomeOf(() => Effect.uninterruptible(Effect.delay(write, "1 minute")), { timeout: "1 second", ...once })
      yield* elapse(Effect.sleep("2 minutes"))
      expect(sent.count).toBe(0)
    })
  )
})

describe("nesting", () => {
  const parentOf = <A>(
    name: string,
    child: Subagent.Subagent<string, A, never, "evidence">,
    options?: Partial<Subagent.Options>
  ) =>
    Subagent.make({
      name,
      ...options,
      run: (input: string) =>
        Effect.as(Fanout.nested({ good: Task.make(echo().agent, input), child: Task.make(child, input) }), "summary")
    })

  it.effect("a child's gap travels up as parent/child, and three levels make 3 calls, not 27", () =>
    Effect.gen(function* () {
      const leaf = source("leaf", (_: string) => Effect.fail(unavailable))
      const { outcome, report } = yield* runOne(Task.make(parentOf("top", parentOf("middle", leaf.agent)), "x"))
      expect(leaf.calls).toHaveLength(3)
      expect(report.gaps.map(({ key }) => key)).toEqual(["task", "task/child", "task/child/child"])
      expect(as("Incomplete", outcome).findings).toContainEqual({ task: "good", value: "echo:x" })
    })
  )

  it.effect("an outer timeout keeps the children's work", () =>
    Effect.gen(function* () {
      const leaf = source("leaf", (_: string) =>
        Effect.zipRight(Ledger.finding("clue"), Effect.uninterruptible(Effect.never))
      )
      const { outcome } = yield* runOne(Task.make(parentOf("top", leaf.agent, { timeout: "1 second", ...once }), "x"))
      expect(as("Incomplete", outcome)).toMatchObject({
        failure: { reason: "timeout" },
        findings: [
          { task: "good", value: "echo:x" },
          { task: "child", findings: ["clue"] }
        ]
      })
    })
  )

  it.effect("a parent is not idle while its children are at work", () =>
    Effect.gen(function* () {
      const leaf = source("leaf", (_: string) => Effect.delay(Effect.succeed(1), "1 minute"))
      as("Delivered", (yield* runOne(Task.make(parentOf("top", leaf.agent, { idleTimeout: "1 second" }), "x"))).outcome)
    })
  )

  it.effect("a re-planned child can be waived, and its lack of access is still escalated", () =>
    Effect.gen(function* () {
      const { outcome, report } = yield* outcomeOf(() =>
        Effect.gen(function* () {
          yield* Fanout.nested({
            wide: Task.make(source("db", (_: string) => Effect.fail(forbidden)).agent, "?token=abcd")
          })
          yield* Ledger.waive({ source: "wide", query: "?token=abcd" }, "planned again")
          return yield* Subagent.run(echo().agent, "some")
        })
      )
      as("Delivered", outcome)
      expect(report).toMatchObject({ complete: true, gaps: [], escalations: [{ source: "db" }] })
    })
  )

  it.effect("a child's write stops its parent from being retried", () =>
    Effect.gen(function* () {
      let paid = 0
      const pay = agentOf(() => Ledger.perform("bank", "pay")(Effect.sync(() => ++paid)), { name: "pay" })
      const { report } = yield* outcomeOf(() => Effect.zipRight(Subagent.run(pay, "x"), Effect.fail(unavailable)))
      expect([paid, report.escalations.length]).toEqual([1, 1])
    })
  )

  it.effect("ends at 16 levels", () =>
    Effect.gen(function* () {
      let depth = 0
      const recursive: Subagent.Subagent<string, string> = thinker("deep", (input) =>
        Effect.suspend(() => (depth++, Subagent.run(recursive, input)))
      )
      expect(yield* Effect.flip(Subagent.run(recursive, "x"))).toMatchObject({ category: "budget", reason: "depth" })
      expect(depth).toBe(16)
    })
  )
})

it.effect("classify reads a user's own errors", () =>
  Effect.gen(function* () {
    const classify = (status: number) => new Failure.PermissionError({ reason: "forbidden", message: `HTTP ${status}` })
    const { outcome } = yield* outcomeOf(() => Ledger.observe("db", { id: 7 }, { classify })(Effect.fail(403)))
    expect(as("Gap", outcome).failure).toMatchObject({ message: "HTTP 403", attempted: { query: '{"id":7}' } })
  })
)

it.effect("a call outside a subagent says where it belongs, and notes are ignored", () =>
  Effect.gen(function* () {
    yield* Ledger.finding("nobody listens")
    expect(yield* defectOf(Ledger.consult("model", "q")(Effect.void))).toContain("outside a subagent")
  })
)
