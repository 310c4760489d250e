import { inspect } from "node:util"
import { describe, expect, it } from "@effect/vitest"
import {
  Directive,
  Event,
  Failure,
  Fanout,
  Ledger,
  Redact,
  Report,
  Retry,
  Subagent,
  Task,
  Telemetry
} from "@understudy/core"
import { Chunk, Deferred, Duration, Effect, Logger, LogLevel, Metric, Redacted, Schedule, Stream, Tracer } from "effect"
import { echo, elapse, failing, failure, forbidden, once, range, source, unavailable } from "./support.js"

const eventsOf = <A>(effect: Effect.Effect<A>) =>
  Effect.map(elapse(Stream.runCollect(Event.stream(effect))), Chunk.toArray)

const traced = <A>(effect: Effect.Effect<A>) =>
  Effect.flatMap(Effect.tracer, (native) => {
    const spans: Array<Tracer.Span> = []
    const tracer = Tracer.make({
      context: (f, fiber) => native.context(f, fiber),
      span: (...args) => spans[spans.push(native.span(...args)) - 1]!
    })
    return Effect.map(Effect.withTracer(elapse(effect), tracer), (result) => ({ result, spans }))
  })

describe("events", () => {
  it.effect("tell a task's story in order, and end with the report", () =>
    Effect.gen(function* () {
      const flaky = source<string, string>("flaky", (_: string, call) =>
        Effect.zipRight(Ledger.progress(0, 1), Effect.fail(call === 1 ? unavailable : forbidden))
      )
      const events = yield* eventsOf(Fanout.run({ tea: Task.make(flaky.agent, "x", { fallbacks: [echo().agent] }) }))
      expect(events.map(({ _tag }) => _tag).join(" ")).toBe(
        "Started Progress Retrying Started Progress TakenOver Started Settled Finished"
      )
      expect(events[2]).toMatchObject({ key: "tea", failure: { reason: "unavailable" } })
      expect(events.at(-1)).toMatchObject({ result: { complete: true } })
    })
  )

  it.effect("tell of circuits, and why a task waits", () =>
    Effect.gen(function* () {
      const { agent } = source(
        "api",
        (n: number, call) => (call <= 10 ? Effect.fail(unavailable) : Effect.succeed(n)),
        once
      )
      const events = yield* eventsOf(
        Fanout.run(
          range(12).map((n) => Task.make(agent, n)),
          { concurrency: 1 }
        )
      )
      expect(events.flatMap((event) => (event._tag === "CircuitChanged" ? [event.state] : []))).toEqual([
        "open",
        "half_open",
        "closed"
      ])
      expect(events).toContainEqual({ _tag: "Waiting", key: "10", on: "circuit", detail: "api" })
    })
  )

  it.effect("tell of a local retry, and of its end", () =>
    Effect.gen(function* () {
      const flaky = source("a", (_: string) =>
        Retry.transient(Schedule.fromDelay(300))(Effect.delay(Effect.fail(unavailable), 5))
      )
      const events = yield* eventsOf(Fanout.run({ tea: Task.make(flaky.agent, "x") }))
      expect(events.slice(1, 3)).toMatchObject([
        { _tag: "Retrying", key: "tea", delay: Duration.millis(300) },
        { _tag: "Waiting", on: "nothing" }
      ])
    })
  )

  it.effect("give an outcome as soon as it exists, and leaving interrupts the run", () =>
    Effect.gen(function* () {
      let isInterrupted = false
      const stuck = source("stuck", (_: string) =>
        Effect.onInterrupt(Effect.never, () => Effect.sync(() => (isInterrupted = true)))
      )
      const run = Fanout.run({ stuck: Task.make(stuck.agent, "x"), quick: Task.make(echo().agent, "x") })
      const first = yield* Effect.flatten(
        Stream.runHead(Stream.filter(Event.stream(run), (event) => event._tag === "Settled"))
      )
      expect([first.key, isInterrupted]).toEqual(["quick", true])
    })
  )

  it.effect("a slow listener stalls nothing, loses no outcome, and is told what it missed", () =>
    Effect.gen(function* () {
      const done = yield* Deferred.make<void>()
      const chatty = source("chatty", (_: number) =>
        Effect.forEach(range(2_000), (n) => Ledger.progress(n + 1, 2_000), { discard: true })
      )
      const run = Effect.zipLeft(
        Fanout.run(range(10).map((n) => Task.make(chatty.agent, n))),
        Deferred.succeed(done, undefined)
      )
      const events = [...(yield* Stream.runCollect(Stream.tap(Event.stream(run), () => Deferred.await(done))))]
      const dropped = events.reduce((sum, event) => sum + (event._tag === "Dropped" ? event.count : 0), 0)
      expect(events.filter(({ _tag }) => _tag === "Settled")).toHaveLength(10)
      expect(events.filter(({ _tag }) => _tag === "Progress" || _tag === "Started").length + dropped).toBe(20_010)
      expect(events.length).toBeLessThan(2 * 4_096 + 30)
    })
  )
})

describe("telemetry", () => {
  const run = (name: string) =>
    Fanout.run({ tea: Task.make(failing(name, forbidden).agent, "x", { fallbacks: [echo().agent] }) })
  const attemptsOf = (name: string) =>
    Effect.map(Metric.snapshot, (all) =>
      all.filter(
        ({ metricKey }) =>
          metricKey.name === "understudy.attempts" && metricKey.tags.some(({ value }) => value === name)
      )
    )

  it.effect("is off until its layer is provided", () =>
    Effect.gen(function* () {
      expect((yield* traced(run("quiet"))).spans).toEqual([])
      expect(yield* attemptsOf("quiet")).toEqual([])
    })
  )

  it.effect("gives nested spans with the GenAI names, and metrics", () =>
    Effect.gen(function* () {
      const { spans, result } = yield* traced(Effect.provide(run("loud"), Telemetry.layer))
      expect(result.complete).toBe(true)
      expect(spans.map(({ name }) => name)).toEqual([
        "invoke_workflow fanout",
        "invoke_agent loud",
        "execute_tool loud",
        "invoke_agent echo",
        "execute_tool echo"
      ])
      expect(Object.fromEntries(spans[1]!.attributes)).toMatchObject({
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.agent.name": "loud",
        "error.type": "permission/forbidden"
      })
      expect(spans[2]?.parent).toMatchObject({ value: { spanId: spans[1]?.spanId } })
      expect(yield* attemptsOf("loud")).toMatchObject([{ metricState: { count: 1 } }])
    })
  )
})

describe("a planted key", () => {
  const key = "plantedKEYvalue"
  const leaky = Object.assign(new Error(`rejected ${key}`), { request: { headers: { "x-api-key": key } } })
  const carrying = (cause: unknown) =>
    new Failure.PermissionError({ reason: "unauthenticated", message: `bad key ${key}`, alternatives: [key], cause })
  const tasks = {
    "in a query": () =>
      Task.make(source("a", (_: string) => Effect.fail(carrying(leaky))).agent, `https://example.test/?api_key=${key}`),
    "in a URL's password": () =>
      Task.make(source("a", (_: string) => Effect.die(leaky)).agent, `https://me:${key}@example.test/`),
    "in an object input": () =>
      Task.reasoning(Subagent.reasoning({ name: "a", run: (_: object) => Effect.die(leaky) }), {
        headers: { Authorization: `Bearer ${key}` }
      }),
    "declared as a secret": () =>
      Task.make(
        source(
          "a",
          (_: string) => Effect.zipRight(Ledger.finding({ saw: key }), Effect.fail(carrying({ deep: [key] }))),
          { secrets: [Redacted.make(key)] }
        ).agent,
        key
      ),
    "on a field of a failure's subclass": () =>
      Task.make(
        source("a", (_: string) => Effect.fail(Object.assign(failure("permanent", "x"), leaky.request))).agent,
        "x"
      ),
    "only on an error's request": () =>
      Task.make(
        source("a", (_: string) =>
          Effect.fail(failure("crash", "exit", { cause: Object.assign(new Error("no"), { request: leaky.request }) }))
        ).agent,
        "x"
      )
  }

  it.effect("in a draft, or in a nested value that becomes a finding, is not rendered", () =>
    Effect.gen(function* () {
      const child = source("child", (_: string) => Effect.succeed(key)).agent
      const run = (input: string) =>
        Effect.as(Effect.zipRight(Fanout.nested([Task.make(child, input)]), Ledger.progress(0, 1)), key)
      const report = yield* Fanout.run([Task.make(Subagent.make({ name: "a", secrets: [key], run }), "x")])
      expect(Report.toJson(report).tasks[0]).toMatchObject({ draft: "[redacted]", findings: [{ value: "[redacted]" }] })
      expect(JSON.stringify([Report.toJson(report), Directive.render(report)])).not.toContain(key)
    })
  )

  for (const [where, task] of Object.entries(tasks)) {
    it.effect(`${where} reaches no failure, cause, event, report, log or span`, () =>
      Effect.gen(function* () {
        const logs: Array<string> = []
        const logger = Logger.replace(
          Logger.defaultLogger,
          Logger.map(Logger.stringLogger, (line) => logs.push(line))
        )
        const run = Stream.runCollect(Event.stream(Fanout.run([task()]))).pipe(
          Effect.provide([Telemetry.layer, logger]),
          Logger.withMinimumLogLevel(LogLevel.All)
        )
        const { result, spans } = yield* traced(run)
        const last = Chunk.unsafeLast(result)
        const report = last._tag === "Finished" ? last.result : expect.unreachable()
        const seen = [
          [...result],
          spans.map(({ status, attributes }) => [status, attributes]),
          logs,
          Report.toJson(report),
          Report.toMarkdown(report),
          Directive.render(report)
        ]
        expect(report.gaps).toHaveLength(1)
        expect(
          inspect([seen, report.gaps[0]?.failure.cause], {
            depth: 20,
            showHidden: true,
            customInspect: false,
            maxStringLength: null
          })
        ).not.toContain(key)
      })
    )
  }
})

describe("Redact.text", () => {
  it.each([
    "Authorization: Bearer abcd",
    "GET /?access_token=abcd&q=1",
    '{"client_secret":"abcd"}',
    '{\\"apiKey\\":\\"abcd\\"}',
    "Cookie: session=abcd; theme=dark",
    "curl --api-key abcd",
    '[["x-api-key","abcd"]]',
    "Server=db;Pwd=abcd",
    "Incorrect API key provided: abcd-1234-5678.",
    "it was sk-abcd12345678"
  ])("masks %s", (text) => {
    expect(Redact.text(text)).not.toContain("abcd")
    expect(Redact.text(Redact.text(text))).toBe(Redact.text(text))
  })

  it.each([
    "?page_token=abcd&key=tea",
    "max_tokens=100",
    "Unexpected token: <",
    "a basic understanding of task-management",
    "mail me@example.test",
    "List the key decision-makers",
    "basic rate-limiting with a token bucket-algorithm",
    "hf_hub_download"
  ])("leaves %s alone", (text) => {
    expect(Redact.text(text)).toBe(text)
  })
})

it("Redact.known masks each secret once, and never its own mask", () => {
  expect(Redact.known("reda cted reda [redacted]", ["reda", "cted", "reda"])).toBe(
    "[redacted] [redacted] [redacted] [redacted]"
  )
})
