/** Faults that users of agent frameworks report, each shown to be absent. */
import * as NodeContext from "@effect/platform-node/NodeContext"
import { describe, expect, it } from "@effect/vitest"
import { Agent, Command, Coordinator, Tool } from "@understudy/agents"
import { Event, Failure, Fanout, Report, Subagent, Task, Wire } from "@understudy/core"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import { Chunk, Deferred, Effect, Exit, Fiber, Schema, Stream } from "effect"
import { once } from "node:events"
import { type AddressInfo, createServer, type Socket } from "node:net"
import { adapters, lastText, retry, serve, spy, ticking } from "../../packages/agents/test/support/agents.js"
import { delegate, resultsIn } from "../../packages/agents/test/support/specialists.js"

const price = (item: string) => FakeProvider.call("price", { item })
const endless = ({ turn }: FakeProvider.Request) => price(`item ${turn}`)

describe.each(Object.entries(adapters))("through the %s adapter", (_, adapter) => {
  /** Each script is played by a model of its name, and `agent` gives the agent on that model. */
  const stage = (scripts: Record<string, FakeProvider.Script>) =>
    Effect.map(serve(scripts, adapter), (provider) => {
      const { tool, runs } = spy("price")
      const agent = (name: string, options?: Partial<Agent.Options>) =>
        Agent.make({ name, model: provider.model(name), tools: [tool], retry, ...options })
      const using = <R>(name: string, ...tools: Array<Tool.Tool<R>>) =>
        Agent.make({ name, model: provider.model(name), tools, retry })
      const coordinate = (names: Array<string>, options?: Pick<Agent.Options, "budget">) => {
        const specialists = names.map((name) => ({ subagent: agent(name), description: name }))
        return Coordinator.run("Price it", { model: provider.model("lead"), specialists, ...options })
      }
      return { ...provider, agent, using, coordinate, tool, runs }
    })

  it.scoped("1. a child's provider error reaches the parent as an error", () =>
    Effect.gen(function* () {
      const lead = [FakeProvider.call("child", { input: "Price tea" }), price("gin"), "All is well."]
      const { agent, using, tool, sent } = yield* stage({ lead, child: () => FakeProvider.unauthorized })
      const parent = using("lead", Tool.fromSubagent(agent("child"), { description: "" }), tool)
      const failure = yield* Effect.flip(Subagent.run(parent, "Price it"))
      const told = Schema.decodeSync(Schema.parseJson(Wire.ToolError))(lastText((yield* sent("lead"))[1]))
      expect([told.failureType, failure.reason]).toEqual(["unauthenticated", "unauthenticated"])
    })
  )

  it.scoped("2. a run in which every branch fails does not read as no findings", () =>
    Effect.gen(function* () {
      const lead = [delegate({ a: "tea", b: "gin" }), "There were no findings."]
      const { coordinate } = yield* stage({ lead, a: () => FakeProvider.overloaded, b: [FakeProvider.empty] })
      const result = yield* coordinate(["a", "b"])
      expect(result._tag === "Answered" && result.answer).toMatch(
        /0 of 2[^]*`a` did not provide[^]*`b` did not provide/
      )
      expect(Report.toMarkdown(result.report)).toContain("**Not complete:** 0 of 2 tasks delivered, 2 gaps")
    })
  )

  it.scoped("3. a turn limit is not the goal reached", () =>
    Effect.gen(function* () {
      const step = FakeProvider.reply({ text: "Done!", toolCalls: [{ name: "price", arguments: { item: "tea" } }] })
      const { agent } = yield* stage({ a: [step] })
      const { outcomes, complete } = yield* Fanout.run([Task.make(agent("a", { maxTurns: 1 }), "Price it")])
      expect([outcomes[0], complete]).toMatchObject([{ _tag: "Incomplete", failure: { reason: "turns" } }, false])
    })
  )

  it.scoped.each([
    { outage: 2, outcome: { _tag: "Delivered", value: "Done." } },
    { outage: 3, outcome: { _tag: "Incomplete", findings: { length: 36 } } }
  ])("4. $outage 503s on the last turn keep three dozen finished tool calls", ({ outage, outcome }) =>
    Effect.gen(function* () {
      const dozen = (turn: number) =>
        FakeProvider.reply({
          toolCalls: Array.from({ length: 12 }, (_, n) => ({ name: "price", arguments: { item: `${turn}.${n}` } }))
        })
      const faults = Array.from({ length: outage }, () => FakeProvider.status(503))
      const { agent, runs } = yield* stage({ a: [...[0, 1, 2].map(dozen), ...faults, "Done."] })
      expect((yield* Fanout.run([Task.make(agent("a"), "Price it")])).outcomes[0]).toMatchObject(outcome)
      expect(runs).toHaveLength(36)
    })
  )

  it.scoped.each(["errorEvent", "cut", "endEarly"] as const)(
    "5. a stream broken by %s repeats only that turn",
    (fault) =>
      Effect.gen(function* () {
        const broken = FakeProvider[fault]({ text: "Half", toolCalls: [{ name: "price", arguments: { item: "gin" } }] })
        const { agent, runs, requests } = yield* stage({ a: [price("tea"), broken, "Whole."] })
        expect(yield* Subagent.run(agent("a"), "Price it")).toBe("Whole.")
        expect([runs, (yield* requests).map(({ turn }) => turn)]).toEqual([["tea"], [0, 1, 1]])
      })
  )

  it.scoped("6. a failed branch does not cancel a sibling that is still running", () =>
    Effect.gen(function* () {
      const failed = yield* Deferred.make<void>()
      const { agent } = yield* stage({
        a: [FakeProvider.unauthorized],
        b: ({ turn }) => (turn === 0 ? Effect.as(Deferred.await(failed), price("gin")) : "19.00")
      })
      const { outcomes } = yield* Fanout.run([Task.make(agent("a"), "tea"), Task.make(agent("b"), "gin")], {
        policy: ({ allowed }) => Effect.as(Deferred.succeed(failed, undefined), allowed[0])
      })
      expect(outcomes).toMatchObject([{ _tag: "Gap" }, { value: "19.00" }])
    })
  )

  it.scoped.each([0, 3])("7. a handled failure does not abort a run with %i parallel siblings", (siblings) =>
    Effect.gen(function* () {
      const healthy = ({ turn }: FakeProvider.Request) => (turn === 0 ? price("tea") : "4.50")
      const { agent } = yield* stage({ a: [FakeProvider.quotaExhausted], spare: healthy, b: healthy })
      const report = yield* Fanout.run([
        Task.make(agent("a"), "tea", { fallbacks: [agent("spare")] }),
        ...Array.from({ length: siblings }, () => Task.make(agent("b"), "tea"))
      ])
      expect([report.complete, report.outcomes[0]]).toMatchObject([true, { by: "spare", recovered: true }])
    })
  )

  it.scopedLive("8. a killed subagent leaves no child process running", () =>
    Effect.gen(function* () {
      // The grandchild holds a connection, which closes only when it dies.
      const server = yield* Effect.acquireRelease(
        Effect.sync(() => createServer().listen(0, "127.0.0.1")),
        (server) => Effect.sync(() => server.close())
      )
      yield* Effect.promise(() => once(server, "listening"))
      const connected = once(server, "connection") as Promise<[Socket]>
      const grandchild = `require("net").connect(${(server.address() as AddressInfo).port}, "127.0.0.1").resume()`
      const child = `require("child_process").spawn(process.execPath, ["-e", process.argv[1]])`
      const build = Command.make({ name: "build", command: [process.execPath, "-e", child, grandchild] })
      const { using } = yield* stage({ a: [FakeProvider.call("build", { input: "all" })] })
      const fiber = yield* Effect.fork(Subagent.run(using("a", Tool.fromSubagent(build, { description: "" })), "Build"))
      const [socket] = yield* Effect.promise(() => connected)
      yield* Effect.addFinalizer(() => Effect.sync(() => socket.destroy()))
      const closed = new Promise((resolve) => socket.on("error", resolve).on("close", resolve).resume())

      expect(socket.destroyed).toBe(false)
      yield* Fiber.interrupt(fiber)
      yield* Effect.promise(() => closed)
      expect(socket.destroyed).toBe(true)
    }).pipe(Effect.provide(NodeContext.layer))
  )

  it.scoped("9. three layers make three requests, and each retry is an event", () =>
    Effect.gen(function* () {
      const asks = (name: string) => [FakeProvider.call(name, { input: "Price tea" }), "It failed."]
      const { agent, using, sent } = yield* stage({
        top: asks("mid"),
        mid: asks("low"),
        low: () => FakeProvider.overloaded
      })
      const over = (name: string, below: Subagent.Subagent<string, string>) =>
        using(name, Tool.fromSubagent(below, { description: "" }))
      const run = Fanout.run([Task.make(over("top", over("mid", agent("low"))), "Price tea")])
      const events = Chunk.toArray(yield* Stream.runCollect(Event.stream(run)))
      expect([(yield* sent("top")).length, (yield* sent("mid")).length, (yield* sent("low")).length]).toEqual([2, 2, 3])
      expect(events.filter(({ _tag }) => _tag === "Retrying")).toMatchObject([
        { key: "0/mid/low" },
        { key: "0/mid/low" }
      ])
    })
  )

  it.scoped("10. no attempt is spent inside the wait that the provider asked for", () =>
    Effect.gen(function* () {
      const clock = yield* Effect.clock
      const { agent, requests } = yield* stage({
        a: ({ turn }) =>
          clock.unsafeCurrentTimeMillis() < 50_000
            ? FakeProvider.rateLimited("50 seconds")
            : turn
              ? "4.50"
              : price("tea")
      })
      expect(yield* ticking(Subagent.run(agent("a"), "Price tea"), 250)).toBe("4.50")
      expect(yield* requests).toHaveLength(3)
    })
  )

  const pay = FakeProvider.call("pay", { item: "the bill" })

  it.scoped("11. a payment of unknown outcome is not repeated by a retry, the model or a fallback", () =>
    Effect.gen(function* () {
      const lost = new Failure.TransientError({ reason: "network", message: "The connection was reset" })
      const { tool, runs } = spy("pay", () => lost, { writes: true })
      const { using } = yield* stage({ a: () => pay, b: () => pay })
      const report = yield* Fanout.run([Task.make(using("a", tool), "Pay", { fallbacks: [using("b", tool)] })])
      expect(runs).toEqual(["the bill"])
      expect(report.escalations).toMatchObject([{ kind: "write", source: "pay", confirmed: false }])
    })
  )

  it.scoped("11. a payment that was made is not repeated when the next turn fails or stalls", () =>
    Effect.gen(function* () {
      const { tool, runs } = spy("pay", undefined, { writes: true })
      const { using } = yield* stage({ a: [pay, FakeProvider.overloaded, FakeProvider.stall(), "Paid."] })
      expect(yield* ticking(Subagent.run(using("a", tool), "Pay"), 1_000)).toBe("Paid.")
      expect(runs).toEqual(["the bill"])
    })
  )

  it.scoped("12. a stalled stream holds the parent for four minutes, and its connections are closed", () =>
    Effect.gen(function* () {
      const lead = [delegate({ a: "tea" }), "Unknown."]
      const { coordinate, idle, sent } = yield* stage({ lead, a: () => FakeProvider.stall() })
      const { attempts, _tag } = yield* ticking(coordinate(["a"]), 1_000)
      expect([_tag, attempts.length]).toEqual(["Answered", 1])
      expect(attempts[0]!.endedAt - attempts[0]!.startedAt).toBeLessThan(5 * 60_000)
      expect(resultsIn(lastText((yield* sent("lead"))[1])).results[0]?.error).toMatchObject({ failureType: "timeout" })
      yield* idle
    })
  )

  it.scoped("13. an abort settles although the work ignores it", () =>
    Effect.gen(function* () {
      const [started, released] = [yield* Deferred.make<void>(), yield* Deferred.make<void>()]
      yield* Effect.addFinalizer(() => Deferred.succeed(released, undefined))
      const deaf = spy("price", () =>
        Effect.uninterruptible(Effect.zipRight(Deferred.succeed(started, undefined), Deferred.await(released)))
      )
      const { using, model } = yield* stage({ lead: [delegate({ a: "tea" })], a: [price("tea")] })
      const specialists = [{ subagent: using("a", deaf.tool), description: "" }]
      const fiber = yield* Effect.fork(Coordinator.run("Price it", { model: model("lead"), specialists }))
      yield* Deferred.await(started)
      expect(Exit.isInterrupted(yield* ticking(Fiber.interrupt(fiber)))).toBe(true)
    })
  )

  it.scoped("14. one failing call, repeated with fresh IDs and fresh error text, stops as a loop", () =>
    Effect.gen(function* () {
      const { tool, runs } = spy(
        "price",
        (_, n) => new Failure.PermanentError({ reason: "not_found", message: `#${n}` })
      )
      const { model } = yield* stage({ a: () => price("tea") })
      const agent = Agent.make({ name: "a", model: model("a"), tools: [tool], maxTurns: 10_000 })
      expect((yield* Effect.flip(Subagent.run(agent, "Price tea"))).reason).toBe("loop")
      expect(runs).toHaveLength(3)
    })
  )

  it.scoped("15. a parent's budget stops its children, and their usage is the parent's", () =>
    Effect.gen(function* () {
      const { coordinate, requests } = yield* stage({
        lead: [delegate({ a: "tea", b: "gin" })],
        a: endless,
        b: endless
      })
      const { usage, report } = yield* coordinate(["a", "b"], { budget: { tokens: 150 } })
      expect(report.gaps.map(({ failure }) => failure.reason)).toEqual(["tokens", "tokens"])
      // Each turn is 15 tokens, and the other child may have had one under way when the budget ran out.
      expect([150, 165]).toContain(usage.tokens)
      expect([usage.tokens, report.usage.tokens + 15]).toEqual([(yield* requests).length * 15, usage.tokens])
    })
  )
})
