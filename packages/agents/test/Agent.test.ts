import { describe, expect, expectTypeOf, it } from "@effect/vitest"
import { Agent, type Model, Tool } from "@understudy/agents"
import { Approval, Failure, Fanout, Ledger, Report, Subagent, Task, Usage, Wire } from "@understudy/core"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import { Context, Deferred, Effect, Fiber, Option, Schema, TestClock } from "effect"
import { inspect } from "node:util"
import { lastText, retry, serve, spy } from "./support/agents.js"
import { KEY } from "./support/models.js"

const price = (item: unknown) => FakeProvider.call("price", { item })
const calls = (name: string, ...items: Array<string>) =>
  FakeProvider.reply({ toolCalls: items.map((item) => ({ name, arguments: { item } })) })
const down = new Failure.TransientError({ reason: "unavailable", message: "The catalogue is down" })
const absent = new Failure.PermanentError({ reason: "not_found", message: "No such item" })

const scout = (script: FakeProvider.Script, tools: Array<Tool.Tool>, options?: Partial<Agent.Options>) =>
  Effect.gen(function* () {
    const provider = yield* serve({ m: script })
    const model = provider.model("m", { input: 1e6, output: 2e6 })
    const agent = Agent.make({ name: "scout", model, tools, retry, ...options })
    const run = Effect.map(Fanout.run([Task.make(agent, "Price tea")]), (report) => ({
      report,
      outcome: report.outcomes[0]
    }))
    return { ...provider, agent, run }
  })

const missing = <O extends { _tag: string }>(outcome: O) => {
  if (!("failure" in outcome)) throw new Error(`The task was ${outcome._tag}`)
  return outcome as Extract<O, { failure: unknown }>
}

describe("the loop", () => {
  it.scoped("enters every turn, token and tool call in the ledger", () =>
    Effect.gen(function* () {
      const options = { instructions: "Be brief.", maxOutputTokens: 77 }
      const { run, requests } = yield* scout([price("tea"), "It is 4.50."], [spy("price").tool], options)
      const { outcome, report } = yield* run
      expect(outcome).toMatchObject({ _tag: "Delivered", value: "It is 4.50." })
      expect(report.usage).toEqual({ turns: 2, tokens: 30, inputTokens: 20, outputTokens: 10, cost: 40 })
      expect(outcome.attempts[0]).toMatchObject({
        evidence: 1,
        calls: [
          { query: "turn 1" },
          { kind: "observe", source: "price", query: `{"item":"tea"}` },
          { kind: "consult" }
        ],
        findings: [{ tool: "price", arguments: { item: "tea" }, result: "tea is 4.50" }]
      })
      const [, second] = yield* requests
      expect(second).toMatchObject({ ...options, tools: [{ name: "price" }] })
      expect(second?.messages.at(-1)).toMatchObject({ role: "tool", text: "tea is 4.50" })
    })
  )

  it.scoped("a failure reports tokens, turns, tools called, the last call and what was found", () =>
    Effect.gen(function* () {
      const { run } = yield* scout([price("tea"), price("gin"), FakeProvider.contextOverflow], [spy("price").tool])
      expect(Wire.taskFailure(missing((yield* run).outcome))).toMatchObject({
        reason: "token_budget_exceeded",
        tokens_consumed: 30,
        turns_completed: 2,
        tools_called: ["price x2"],
        last_tool_call: { tool: "price", arguments: { item: "gin" }, status: "ok" },
        partial_results: [{ result: "tea is 4.50" }, { result: "gin is 4.50" }]
      })
    })
  )

  it.scoped("an answer without a successful call is ungrounded on an evidence task only", () =>
    Effect.gen(function* () {
      const { agent, run } = yield* scout(() => "Probably 4.", [spy("price").tool])
      expect((yield* run).outcome).toMatchObject({ failure: { reason: "ungrounded" }, draft: "Probably 4." })
      const { outcomes } = yield* Fanout.run([Task.reasoning(agent, "Guess")])
      expect(outcomes[0]).toMatchObject({ _tag: "Delivered", value: "Probably 4." })
    })
  )

  it.scoped.each([
    { step: " \n", reason: "no_result", findings: [] },
    { step: FakeProvider.refusal("No."), reason: "refused", findings: [] },
    { step: FakeProvider.truncated("Tea is"), reason: "output_truncated", findings: ["Tea is"] },
    { step: FakeProvider.endEarly("Tea is"), reason: "network", findings: [] },
    {
      step: FakeProvider.reply({ finish: "truncated", toolCalls: [{ name: "price", arguments: { item: "t" } }] }),
      reason: "output_truncated",
      findings: []
    }
  ])("a reply that is not a whole answer is $reason", ({ step, ...expected }) =>
    Effect.gen(function* () {
      const { tool, runs } = spy("price")
      const { agent } = yield* scout(() => step, [tool])
      expect(yield* Effect.flip(Subagent.run(agent, "Price tea"))).toMatchObject(expected)
      expect(runs).toEqual([])
    })
  )

  it.scoped.each([
    { budget: { tokens: 30 }, reason: "tokens" },
    { budget: { cost: 40 }, reason: "cost" }
  ])("no turn starts once the budget of $reason is spent", ({ budget, reason }) =>
    Effect.gen(function* () {
      const { run, requests } = yield* scout(({ turn }) => price(`item ${turn}`), [spy("price").tool], { budget })
      const { failure, _tag } = missing((yield* run).outcome)
      expect([_tag, failure.reason, failure.findings?.length]).toEqual(["Incomplete", reason, 2])
      expect(yield* requests).toHaveLength(2)
    })
  )

  it.scoped("an empty prompt is invalid input, and is not sent", () =>
    Effect.gen(function* () {
      const { agent, requests } = yield* scout([], [spy("price").tool])
      expect((yield* Effect.flip(Subagent.run(agent, " "))).reason).toBe("invalid_input")
      expect(yield* requests).toEqual([])
    })
  )

  it.scoped("a long result is cut and says so, and the model's key is masked in it", () =>
    Effect.gen(function* () {
      const { tool } = spy("price", () => Effect.succeed({ seen: KEY, rest: "x".repeat(500) }))
      const { run, requests } = yield* scout([price("tea"), FakeProvider.truncated(KEY)], [tool], {
        maxResultLength: 40
      })
      const { report } = yield* run
      expect(lastText((yield* requests)[1])).toBe(
        `{"seen":"[redacted]","rest":"xxxxxxxxxxx… [491 more characters were cut]`
      )
      expect(inspect(report, { depth: null }) + JSON.stringify(Report.toJson(report))).not.toContain(KEY)
    })
  )

  it.scoped("reads of one turn run side by side, and are answered in order", () =>
    Effect.gen(function* () {
      const ginStarted = yield* Deferred.make<void>()
      const { tool } = spy("price", (item) =>
        Effect.as(item === "tea" ? Deferred.await(ginStarted) : Deferred.succeed(ginStarted, undefined), item)
      )
      const { run, requests } = yield* scout([calls("price", "tea", "gin"), "Done."], [tool])
      yield* run
      expect((yield* requests)[1]?.messages.slice(2).map(({ text }) => text)).toEqual(["tea", "gin"])
    })
  )
})

describe("corrections", () => {
  it.scoped.each([
    { step: price(7), told: "item: Expected string, actual 7" },
    { step: FakeProvider.call("price", { item: "tea", size: 2 }), told: "size: is unexpected" },
    { step: FakeProvider.malformedCall("price"), told: "not a JSON object" },
    { step: FakeProvider.call("cost", { item: "tea" }), told: `no tool named "cost". The tools are: price` }
  ])("a bad call goes back to the model and is waived: $told", ({ step, told }) =>
    Effect.gen(function* () {
      const { tool, runs } = spy("price")
      const { run, requests } = yield* scout([step, price("tea"), "4.50"], [tool])
      const { outcome } = yield* run
      expect(outcome._tag).toBe("Delivered")
      expect(lastText((yield* requests)[1])).toContain(told)
      expect(runs).toEqual(["tea"])
      expect(outcome.attempts[0]?.misses.map(({ waived }) => waived)).toEqual([expect.stringContaining("correction")])
    })
  )

  it.scoped("corrections in a row are bounded, and a good call starts the count again", () =>
    Effect.gen(function* () {
      const script = ({ turn }: FakeProvider.Request) => price(turn === 2 ? "tea" : turn)
      const { run, requests } = yield* scout(script, [spy("price").tool], { maxCorrections: 2 })
      expect((yield* run).outcome).toMatchObject({ _tag: "Incomplete", failure: { reason: "invalid_output" } })
      expect(yield* requests).toHaveLength(6)
    })
  )

  const output = Schema.Struct({ price: Schema.NumberFromString })

  it.scoped("invalid output goes back until it decodes", () =>
    Effect.gen(function* () {
      const { model, requests } = yield* serve({ m: ["4.50", "Tea", 'Here:\n```json\n{"price": "4.5"}\n```'] })
      const agent = Agent.make({ name: "guess", model: model("m"), output })
      const [outcome] = (yield* Fanout.run([Task.reasoning(agent, "Price tea")])).outcomes
      expect(outcome).toMatchObject({ _tag: "Delivered", value: { price: 4.5 } })
      expect(outcome.attempts[0]?.misses.filter(({ waived }) => waived)).toHaveLength(2)
      const [first, , third] = yield* requests
      expect(first?.instructions).toContain(`"required":["price"]`)
      expect(lastText(third)).toContain("it is not JSON")
    })
  )

  it.scoped("output that stays invalid fails with the last answer kept", () =>
    Effect.gen(function* () {
      const { model, requests } = yield* serve({ m: () => "Tea" })
      const failure = yield* Effect.flip(Subagent.run(Agent.make({ name: "guess", model: model("m"), output }), "Go"))
      expect(failure).toMatchObject({ reason: "invalid_output", findings: ["Tea"], usage: { turns: 4 } })
      expect(yield* requests).toHaveLength(4)
    })
  )
})

describe("a tool that fails", () => {
  const failing = (failure: Failure.Failure) =>
    spy("price", (item) => (item === "gin" ? Effect.fail(failure) : Effect.succeed("4.50")))

  it.scoped("is waived if it says not found", () =>
    Effect.gen(function* () {
      const { run, requests } = yield* scout([price("gin"), price("tea"), "Only tea."], [failing(absent).tool])
      const { outcome } = yield* run
      expect(outcome._tag).toBe("Delivered")
      expect(outcome.attempts[0]?.misses[0]?.waived).toContain("no such thing")
      expect(JSON.parse(lastText((yield* requests)[1]))).toMatchObject({ isError: true, failureType: "not_found" })
    })
  )

  it.scoped("stays a gap if it could not be reached, whatever the model says, and is retried by one layer", () =>
    Effect.gen(function* () {
      const { tool, runs } = failing(down)
      const { run, requests } = yield* scout([price("gin"), price("tea"), "All is well."], [tool])
      const { outcome } = yield* run
      expect(outcome).toMatchObject({
        _tag: "Incomplete",
        draft: "All is well.",
        failure: { reason: "unavailable", attempted: { source: "price", query: `{"item":"gin"}` } }
      })
      expect(runs).toEqual(["gin", "gin", "gin", "tea"])
      expect([outcome.attempts.length, (yield* requests).length]).toEqual([1, 3])
    })
  )

  it.scoped("is no gap once the same call has succeeded", () =>
    Effect.gen(function* () {
      const { tool } = spy("price", (_, count) => (count <= 3 ? Effect.fail(down) : Effect.succeed("4.50")))
      const { run } = yield* scout([price("tea"), price("tea"), "4.50"], [tool])
      expect((yield* run).outcome._tag).toBe("Delivered")
    })
  )

  it.scoped("is not made good by another tool of the same source", () =>
    Effect.gen(function* () {
      const [stock, cost] = [spy("stock", () => down, { source: "shop" }), spy("price", undefined, { source: "shop" })]
      const { run } = yield* scout([calls("stock", "tea"), price("tea"), "Fine."], [stock.tool, cost.tool])
      expect(missing((yield* run).outcome).failure.attempted?.source).toBe("shop")
    })
  )

  it.scoped("by throwing is a crash, which repeats no other call", () =>
    Effect.gen(function* () {
      const { tool, runs } = spy("price", (item) => Effect.sync(() => (item === "gin" ? BigInt(item) : 45n)))
      const { run, requests } = yield* scout([price("tea"), price("gin"), "Fine."], [tool])
      expect((yield* run).outcome).toMatchObject({ failure: { category: "crash" }, draft: "Fine." })
      expect(runs).toEqual(["tea", "gin", "gin"])
      expect(yield* requests).toHaveLength(3)
    })
  )

  it.scoped("with a refusal ends the task before the model can ask elsewhere", () =>
    Effect.gen(function* () {
      const { tool } = failing(new Failure.BusinessError({ reason: "refused", message: "No" }))
      const { run, requests } = yield* scout([price("gin"), price("tea"), "Fine."], [tool])
      expect(missing((yield* run).outcome).failure.reason).toBe("refused")
      expect(yield* requests).toHaveLength(1)
    })
  )
})

describe("repetition", () => {
  it.scoped("calls that alternate without progress are a loop", () =>
    Effect.gen(function* () {
      const { tool, runs } = spy("price")
      const { run } = yield* scout(({ turn }) => price(turn % 2 ? "gin" : "tea"), [tool])
      expect(missing((yield* run).outcome).failure.reason).toBe("loop")
      expect(runs.length).toBeLessThanOrEqual(7)
    })
  )

  it.scoped("the same call with a changing result is not a loop", () =>
    Effect.gen(function* () {
      const { tool } = spy("price", (_, count) => Effect.succeed(`${count * 20}% done`))
      const { run } = yield* scout(({ turn }) => (turn < 5 ? price("tea") : "Done."), [tool])
      expect((yield* run).outcome._tag).toBe("Delivered")
    })
  )

  it.scoped("a write is not made twice running, but may follow another write", () =>
    Effect.gen(function* () {
      const { tool, runs } = spy("pay", undefined, { writes: true })
      const { run } = yield* scout([calls("pay", "tea", "tea"), calls("pay", "tea", "gin", "tea"), "Paid."], [tool])
      expect((yield* run).outcome._tag).toBe("Delivered")
      expect(runs).toEqual(["tea", "gin", "tea"])
    })
  )
})

describe("going on", () => {
  const slow = ({ turn }: FakeProvider.Request) => (turn < 3 ? price(`item ${turn}`) : "All three.")

  it.scoped("an approved Continue goes on from the same conversation", () =>
    Effect.gen(function* () {
      const { tool, runs } = spy("price")
      const { run, requests } = yield* scout(slow, [tool], { maxTurns: 3 })
      const { outcome } = yield* Effect.provide(
        run,
        Approval.layer(() => Effect.succeed(true))
      )
      expect(outcome).toMatchObject({ _tag: "Delivered", value: "All three.", attempts: [{}, { via: "continue" }] })
      expect(runs).toEqual(["item 0", "item 1", "item 2"])
      expect((yield* requests).map(({ turn }) => turn)).toEqual([0, 1, 2, 3])
    })
  )

  it.scoped("a source that could not be reached is still a gap after a Continue", () =>
    Effect.gen(function* () {
      const { tool } = spy("price", (item) => (item === "item 2" ? down : Effect.succeed("4.50")))
      const { run } = yield* scout(slow, [tool], { maxTurns: 3 })
      const { outcome } = yield* Effect.provide(
        run,
        Approval.layer(() => Effect.succeed(true))
      )
      expect(outcome).toMatchObject({ failure: { reason: "unavailable" }, draft: "All three." })
    })
  )

  it.scoped("after a timeout only the unfinished call runs again, and the turn limit still stands", () =>
    Effect.gen(function* () {
      const stuck = yield* Deferred.make<void>()
      const { tool, runs } = spy("price", (_, count) =>
        count === 2 ? Effect.zipRight(Deferred.succeed(stuck, undefined), Effect.never) : Effect.succeed("4.50")
      )
      const { run, requests } = yield* scout([calls("price", "tea", "gin"), price("rum")], [tool], { maxTurns: 2 })
      const fiber = yield* Effect.fork(run)
      yield* Deferred.await(stuck)
      yield* TestClock.adjust("2 minutes")
      const { failure, attempts } = missing((yield* Fiber.join(fiber)).outcome)
      expect([failure.reason, failure.findings?.length]).toEqual(["turns", 3])
      expect(runs).toEqual(["tea", "gin", "gin", "rum"])
      expect(yield* requests).toHaveLength(2)
      expect(JSON.parse(JSON.stringify(attempts[0]?.checkpoint))).toEqual(attempts[0]?.checkpoint)
    })
  )

  it.scoped("a fallback starts its own conversation, and inherits no evidence", () =>
    Effect.gen(function* () {
      const { model, sent } = yield* serve({
        a: ({ turn }) => (turn === 0 ? price("tea") : FakeProvider.overloaded),
        b: ["4.50"]
      })
      const make = (name: string) => Agent.make({ name, model: model(name), tools: [spy("price").tool], retry })
      const { outcomes } = yield* Fanout.run([Task.make(make("a"), "Price tea", { fallbacks: [make("b")] })])
      expect(missing(outcomes[0]).failure.reason).toBe("ungrounded")
      expect((yield* sent("b"))[0]?.messages).toHaveLength(1)
    })
  )

  it.scoped.each(["Price tea", "Price green tea"])("a repair to %s starts afresh", (input) =>
    Effect.gen(function* () {
      const { agent, requests } = yield* scout([price("tea"), FakeProvider.empty, "4.50"], [spy("price").tool])
      const { outcomes } = yield* Fanout.run([
        Task.make(agent, "Price tea", { repair: () => Effect.succeedSome(input) })
      ])
      expect(missing(outcomes[0]).failure.reason).toBe("ungrounded")
      expect((yield* requests)[2]?.messages).toEqual([{ role: "user", text: input }])
    })
  )

  it.effect("a reply that keeps arriving is not silent, however long it takes", () =>
    Effect.gen(function* () {
      const turn: Model.Turn = { text: "Done.", toolCalls: [], finish: "stop", usage: Usage.zero }
      const trickle = (alive: Effect.Effect<void>) => Effect.repeatN(Effect.delay(alive, "110 seconds"), 4)
      const model: Model.Model = {
        name: "m",
        source: "m",
        secrets: [],
        turn: (_, alive) => Effect.as(trickle(alive), turn)
      }
      const fiber = yield* Effect.fork(Fanout.run([Task.reasoning(Agent.make({ name: "slow", model }), "Go")]))
      yield* TestClock.adjust("10 minutes")
      expect((yield* Fiber.join(fiber)).outcomes[0]).toMatchObject({ value: "Done.", attempts: [{ calls: [{}] }] })
    })
  )
})

describe("a subagent as a tool", () => {
  const ask = (input: string) => FakeProvider.call("price_list", { input })
  const list = Subagent.make({
    name: "price list",
    retry,
    run: (item: string) => Ledger.observe("shop", item)({ gin: absent, rum: down }[item] ?? Effect.succeed(4.5))
  })
  const tools = [Tool.fromSubagent(list, { description: "Prices." })]

  it.scoped("is one nested task, whose not found is waived", () =>
    Effect.gen(function* () {
      const { outcome } = yield* (yield* scout([ask("gin"), ask("tea"), "4.50"], tools)).run
      expect(outcome._tag).toBe("Delivered")
      expect(outcome.attempts[0]?.calls.filter(({ kind }) => kind !== "consult")).toMatchObject([
        { kind: "delegate", source: "price list", query: "gin", status: "failed" },
        { kind: "delegate", source: "price list", query: "tea", status: "ok" }
      ])
    })
  )

  it.scoped("leaves a nested gap if it could not be reached", () =>
    Effect.gen(function* () {
      const { report } = yield* (yield* scout([ask("rum"), ask("tea"), "Fine."], tools)).run
      expect(report.gaps.map(({ key }) => key)).toEqual(["0", "0/price list"])
      expect(report.gaps[0]?.findings).toEqual([{ task: "price list", value: 4.5 }])
    })
  )

  it.scoped("is not waived when it is its model that was not found", () =>
    Effect.gen(function* () {
      const { model } = yield* serve({ gone: () => FakeProvider.status(404) })
      const inner = Tool.fromSubagent(Agent.make({ name: "inner", model: model("gone") }), { description: "" })
      const script = [FakeProvider.call("inner", { input: "Think" }), ask("tea"), "Fine."]
      const { outcome } = yield* (yield* scout(script, [inner, ...tools])).run
      expect(outcome).toMatchObject({ _tag: "Incomplete", failure: { reason: "not_found" } })
    })
  )
})

describe("declarations", () => {
  const model: Model.Model = { name: "m", source: "m", secrets: [], turn: () => Effect.never }
  const heading = { name: "t", description: "", run: () => Effect.void }

  it("tools make an evidence subagent, and their requirements are the agent's", () => {
    class Shop extends Context.Tag("Shop")<Shop, number>() {}
    const tool = Tool.make({ ...heading, parameters: Schema.Struct({}), run: () => Shop })
    const [thinker, looker] = [
      Agent.make({ name: "a", model }),
      Agent.make({ name: "b", model, tools: [tool, spy("s").tool] })
    ]
    expectTypeOf(thinker).toEqualTypeOf<Subagent.Subagent<string, string, never, "reasoning">>()
    expectTypeOf(looker).toEqualTypeOf<Subagent.Subagent<string, string, Shop, "evidence">>()
    expect([thinker.grounding, looker.grounding]).toEqual(["reasoning", "evidence"])
    // @ts-expect-error An agent without tools cannot take an evidence task.
    expect(() => Task.make(thinker, "Look")).toThrow("cannot provide evidence")
  })

  it("parameters are a plain object schema, even for a class or no arguments", () => {
    class Order extends Schema.Class<Order>("Order")({ item: Schema.NonEmptyString }) {}
    expect(Tool.make({ ...heading, parameters: Order }).parameters).toMatchObject({
      type: "object",
      required: ["item"]
    })
    expect(Tool.make({ ...heading, parameters: Schema.Struct({}) }).parameters).toEqual({
      type: "object",
      properties: {}
    })
  })

  it.scoped("a tool from a JSON Schema gets the arguments as they are, and may classify its own errors", () =>
    Effect.gen(function* () {
      const tool = Tool.fromJsonSchema({
        ...heading,
        name: "price",
        parameters: { type: "object" },
        run: ({ item }) => (item === 7 ? Effect.succeed(Option.none()) : Effect.fail("missing")),
        classify: (message: string) => Failure.copy(absent, { message })
      })
      const { run, requests } = yield* scout([price(8), price(7), "None."], [tool])
      expect((yield* run).outcome._tag).toBe("Delivered")
      expect(JSON.parse(lastText((yield* requests)[1]))).toMatchObject({ description: "missing" })
    })
  )

  it.each([
    [() => Agent.make({ name: "a", model, maxTurns: 0 }), `Agent.make "a": maxTurns must be a whole number`],
    [() => Agent.make({ name: "a", model, tools: [spy("t").tool, spy("t").tool] }), `two tools are named "t"`],
    [() => Agent.make({ name: "a", model, tools: [{ name: "t" } as never] }), "each tool must come from"],
    [() => Agent.make({ name: "a", model: "gpt" as never }), "model must be a Model"],
    [() => Agent.make({ name: "a", model, idleTimeout: "soon" as never }), "idleTimeout must be a positive duration"],
    [() => Agent.cited({ name: "a", model, tools: [] }), "it needs a tool"],
    [() => spy("my tool"), "name must be 1 to 64"],
    [() => Tool.make({ ...heading, parameters: Schema.String }), "parameters must describe an object"]
  ])("a bad declaration names its cause (%#)", (declare, message) => expect(declare).toThrow(message))
})
