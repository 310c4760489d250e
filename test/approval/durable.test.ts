import { spawn } from "node:child_process"
import { once } from "node:events"
import { text } from "node:stream/consumers"
import { describe, expect, it } from "@effect/vitest"
import { Agent, type Model, Tool } from "@understudy/agents"
import { Approval, Ledger, Report, Subagent, Task, Usage } from "@understudy/core"
import { Durable, Runs, Store } from "@understudy/durable"
import { Deferred, Effect, Schema, type Scope, Stream } from "effect"
import { sqlite } from "../../packages/durable/test/support/stores.js"
import { compiled } from "../support/compiled.js"
import { clerk, modelThatCalls } from "./clerk.js"

const id = "run"

const test = (name: string, body: (store: string) => Effect.Effect<unknown, unknown, Store.Store | Scope.Scope>) =>
  it.scopedLive(name, () => Effect.flatMap(sqlite, (store) => Effect.provide(body(store), Store.layer(store))), 180_000)

const shop = () => {
  const made: Array<string> = []
  return { made, refund: (order: string) => Effect.sync(() => made.push(order)) }
}

const open = Effect.map(Runs.questions(), (questions) => questions.map(({ text }) => /"order":"(\w+)"/.exec(text)?.[1]))

describe("approval in a durable run", () => {
  test("stores each question, goes on from it after earlier writes, and spends a yes on one call", () =>
    Effect.gen(function* () {
      const { made, refund } = shop()
      const job = Task.make(clerk(refund), "a small a b")
      const next = Task.make(
        clerk(Effect.succeed),
        Task.after({ job }, () => "small")
      )
      const run = Durable.run({ job, next }, { id })
      for (const [order, answer, before] of [
        ["a", true, []],
        ["a", false, ["a", "small"]],
        ["b", true, ["a", "small"]]
      ] as const) {
        for (const report of [Report.toJson(yield* run), Report.toJson(yield* run), yield* Runs.report(id)]) {
          expect(report).toMatchObject({ questions: [{ key: "job" }], escalations: [] })
          expect(report.tasks[0]).toHaveProperty("failure.reason", "unanswered")
        }
        expect([(yield* Runs.get(id)).status, yield* open, made]).toEqual(["waiting", [order], before])
        yield* Runs.answer(id, "job", answer)
      }
      for (const report of [yield* run, yield* run]) {
        expect(report).toMatchObject({ complete: true, questions: [], escalations: [] })
        expect(report.outcomes.job).toHaveProperty("value", "refunded a, refunded small, left, refunded b")
        expect(Report.toMarkdown(report)).toContain("not approved")
      }
      expect(made).toEqual(["a", "small", "b"])
    }))

  test("takes a yes for a call that got a no before, after a write too", () =>
    Effect.gen(function* () {
      const { made, refund } = shop()
      const run = Durable.run({ job: Task.make(clerk(refund), "small a a") }, { id })
      for (const answer of [false, true]) yield* Effect.zipRight(run, Runs.answer(id, "job", answer))
      expect([(yield* run).outcomes.job, made]).toMatchObject([
        { value: "refunded small, left, refunded a" },
        ["small", "a"]
      ])
    }))

  test("asks about each call of one turn, and makes it once, with the arguments that were shown", () =>
    Effect.gen(function* () {
      const { made, refund } = shop()
      const parameters = Schema.Struct({ order: Schema.String })
      const tools = [
        Tool.make({
          name: "refund",
          description: "",
          parameters,
          writes: true,
          approve: true,
          run: (a) => refund(a.order)
        })
      ]
      let runs = 0
      // If it were asked for its first turn again, it would name other orders.
      const model: Model.Model = {
        ...modelThatCalls("refund", () => []),
        turn: ({ messages }) => {
          const orders = messages.length === 1 ? ["a", "b", "c"].map((order) => order + runs) : []
          const toolCalls = orders.map((order) => ({ id: order, name: "refund", arguments: JSON.stringify({ order }) }))
          return Effect.succeed({ text: "Done.", toolCalls, finish: "stop", usage: Usage.zero })
        }
      }
      const job = Task.make(Agent.make({ name: "clerk", model, tools }), "Refund")
      const run = Effect.suspend(() => (runs++, Durable.run({ job }, { id })))
      for (const order of ["a1", "b1", "c1"]) {
        expect(yield* Effect.zipRight(run, open)).toEqual([order])
        yield* Runs.answer(id, "job", order !== "b1")
      }
      expect([(yield* run).complete, (yield* run).complete, made]).toEqual([true, true, ["a1", "c1"]])
    }))

  test("replays a result that has only a no behind it as one without evidence", () =>
    Effect.gen(function* () {
      const run = Durable.run({ job: Task.make(clerk(shop().refund), "a") }, { id })
      yield* Effect.zipRight(run, Runs.answer(id, "job", false))
      for (const report of [Report.toJson(yield* run), Report.toJson(yield* run), yield* Runs.report(id)]) {
        expect(report.tasks).toMatchObject([{ status: "delivered", withoutEvidence: true }])
      }
    }))

  test("spends no yes on other arguments after a restart, and replays no guess after a no to a read", () =>
    Effect.gen(function* () {
      const { made, refund } = shop()
      const run = (order: string) => {
        const read = Effect.zipRight(
          Approval.request({ tool: "look", arguments: { order } }, { writes: false }),
          Ledger.observe("look", order)(refund(order))
        )
        const guesser = Subagent.make({ name: "guesser", run: () => Effect.orElseSucceed(read, () => "A guess") })
        return Durable.run({ job: Task.make(guesser, "") }, { id })
      }
      yield* Effect.zipRight(run("a"), Runs.answer(id, "job", true))
      expect(yield* Effect.zipRight(run("b"), open)).toEqual(["b"])
      yield* Runs.answer(id, "job", false)
      for (const { gaps } of [yield* run("b"), yield* run("b")]) {
        expect([gaps, made]).toMatchObject([[{ failure: { reason: "ungrounded" } }], []])
      }
    }))

  test("leaves a stream's task for a resume", () =>
    Effect.gen(function* () {
      const { made, refund } = shop()
      const tasks = Stream.make(["job", Task.make(clerk(refund), "a")] as const)
      const run = Stream.runCollect(Durable.stream(tasks, { id, onEarlyEnd: Effect.fail }))
      for (let times = 0; times < 2; times++) expect(yield* Effect.flip(run)).toMatchObject({ reason: "unanswered" })
      yield* Runs.answer(id, "job", true)
      expect([[...(yield* run)].map(({ _tag }) => _tag), made]).toEqual([["Delivered"], ["a"]])
    }))

  test("stores a nested agent's question until the task has written, and then has nobody to ask", () =>
    Effect.gen(function* () {
      const { made, refund } = shop()
      const tools = [Tool.fromSubagent(clerk(refund), { description: "", writes: true })]
      const lead = Agent.make({ name: "lead", model: modelThatCalls("clerk", (input) => [{ input }]), tools })
      const run = Durable.run({ job: Task.make(lead, "a b c") }, { id })
      for (const [order, answer] of [
        ["a", false],
        ["b", true]
      ] as const) {
        yield* run
        expect(yield* open).toEqual([order])
        yield* Runs.answer(id, "job", answer)
      }
      expect([(yield* run).outcomes.job, made]).toMatchObject([{ value: "left, refunded b, left" }, ["b"]])
    }))

  test("repeats no write of an agent that has changed, or of a subagent that starts over", () =>
    Effect.gen(function* () {
      const { made, refund } = shop()
      const write = (order: string) => Ledger.perform("refund", order)(refund(order))
      const naive = Subagent.make({
        name: "naive",
        run: () => Effect.all([write("first"), Approval.request({ tool: "refund", arguments: {} }), write("second")])
      })
      const run = (instructions: string) =>
        Durable.run({ job: Task.make(clerk(refund, instructions), "small a"), naive: Task.make(naive, "") }, { id })
      yield* run("Old")
      yield* Effect.forEach(["job", "naive"], (key) => Runs.answer(id, key, true))
      const { gaps, escalations } = yield* run("New")
      expect([made.toSorted(), gaps.length, escalations.length]).toEqual([["first", "small"], 2, 2])
    }))

  test("keeps a question that a stop cut off while a person was being asked", () =>
    Effect.gen(function* () {
      const { made, refund } = shop()
      const tasks = { job: Task.make(clerk(refund), "small a") }
      const stop = yield* Deferred.make<void>()
      const away = Approval.layer(() => Effect.zipRight(Deferred.succeed(stop, undefined), Effect.never))
      yield* Effect.provide(Durable.run(tasks, { id, stopWhen: Deferred.await(stop) }), away)
      yield* Durable.run(tasks, { id })
      yield* Runs.answer(id, "job", true)
      expect([(yield* Durable.run(tasks, { id })).complete, made]).toEqual([true, ["small", "a"]])
    }))
})

describe("approval across kill -9", () => {
  const program = compiled(new URL("program.ts", import.meta.url))
  const start = (store: string, person: "present" | "absent", death = "") =>
    Effect.promise(async (signal) => {
      const args = [program, store, person, death]
      const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"], signal })
      const [output] = await Promise.all([text(child.stdout), once(child, "close")])
      return [...output.split("\n").filter(Boolean), child.signalCode ?? child.exitCode]
    })

  const resume = Effect.suspend(() => {
    const { made, refund } = shop()
    const other = Subagent.reasoning({ name: "other", run: () => Effect.succeed("done") })
    const tasks = { job: Task.make(clerk(refund), "small large"), other: Task.reasoning(other, "") }
    return Effect.map(Durable.run(tasks, { id }), (report) => ({ report, made }))
  })

  test("a stored question survives, and a kill inside the approved call does not repeat it", (store) =>
    Effect.gen(function* () {
      expect(yield* start(store, "absent", "stored")).toEqual(["small", "stored", "SIGKILL"])
      expect(yield* open).toEqual(["large"])
      yield* Runs.answer(id, "job", true)
      expect(yield* start(store, "absent", "large")).toEqual(["large", "SIGKILL"])
      const { report, made } = yield* resume
      expect(made).toEqual([])
      expect(report.escalations).toContainEqual(
        expect.objectContaining({ query: '{"order":"large"}', confirmed: false })
      )
    }))

  test("a person who was being asked is asked again, and the call is made once", (store) =>
    Effect.gen(function* () {
      expect(yield* start(store, "present", "asked")).toEqual(["small", "asked", "SIGKILL"])
      expect(yield* start(store, "present")).toEqual(["asked", "large", 0])
      expect(yield* resume).toMatchObject({ report: { complete: true, escalations: [] }, made: [] })
    }))
})
