import { expect, it } from "@effect/vitest"
import { Agent } from "@understudy/agents"
import { Failure, Subagent } from "@understudy/core"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import { Effect } from "effect"
import { lastText, serve, spy } from "../support/agents.js"

const pages: Record<string, unknown> = {
  tea: "Green tea\n  costs 4 50 a tin.",
  gin: { note: 'Marked "dry"\nby hand', price: 19, rest: "x".repeat(200) + " the end" }
}

const read = FakeProvider.reply({
  toolCalls: ["tea", "gin", "rum"].map((item) => ({ name: "read", arguments: { item } }))
})

const claim = (call: number, quote: string, text = "A claim") => ({ claim: text, call: `call_${call}`, quote })
const answer = (...claims: Array<object>) => JSON.stringify({ claims })

const ask = (answers: Array<string>, maxTurns?: number) =>
  Effect.gen(function* () {
    const { model, requests } = yield* serve({ m: [read, ...answers] })
    const absent = new Failure.PermanentError({ reason: "not_found", message: "No rum here" })
    const { tool } = spy("read", (item) => (item in pages ? Effect.succeed(pages[item]) : absent))
    const agent = Agent.cited({ name: "reader", model: model("m"), tools: [tool], maxResultLength: 200, maxTurns })
    return { ...(yield* Subagent.run(agent, "Read up")), requests: yield* requests }
  })

it.scoped.each([
  claim(1, "Green tea costs"),
  claim(1, " tea\tcosts 4\n50 "),
  claim(2, `"price": 19`),
  claim(2, `Marked "dry" by hand`),
  claim(2, String.raw`\"dry\"\nby`)
])("a quotation is found whatever its white space: $quote", (stated) =>
  Effect.gen(function* () {
    const { claims, unsupported, requests } = yield* ask([answer(stated)])
    expect(claims).toEqual([{ ...stated, tool: "read", arguments: { item: stated.call === "call_1" ? "tea" : "gin" } }])
    expect(unsupported).toEqual([])
    expect(requests[1]?.messages[2]?.text).toMatch(/^Call ID: call_1\nGreen tea/)
  })
)

it.scoped.each([
  { stated: claim(1, "Black tea"), why: "not in what the call returned" },
  { stated: claim(1, "costs 450"), why: "not in what the call returned" },
  { stated: claim(2, "Green tea"), why: "not in what the call returned" },
  { stated: claim(1, "Call ID: call_1"), why: "not in what the call returned" },
  { stated: claim(2, "more characters were cut"), why: "not in what the call returned" },
  { stated: claim(1, " \n"), why: "empty" },
  { stated: claim(3, "No rum here"), why: "did not succeed" },
  { stated: claim(9, "Green tea"), why: "no call with this ID" }
])("an unsupported claim goes back once, and is then left out and listed: $stated.quote", ({ stated, why }) =>
  Effect.gen(function* () {
    const both = answer(claim(1, "Green tea", "It is green"), stated)
    const { claims, unsupported, requests } = yield* ask([both, both])
    expect(claims).toMatchObject([{ claim: "It is green" }])
    expect(unsupported).toMatchObject([stated])
    expect(unsupported[0]?.why).toContain(why)
    expect(requests).toHaveLength(3)
    expect(lastText(requests[2])).toContain(why)
    expect(lastText(requests[2])).not.toContain("It is green")
  })
)

it.scoped("a quotation is found in a JSON result of megabytes", () =>
  Effect.gen(function* () {
    const stated = claim(1, 'Marked "dry"')
    const { model } = yield* serve({ m: [FakeProvider.call("read", { item: "log" }), answer(stated)] })
    const { tool } = spy("read", () => Effect.succeed({ log: `${"a".repeat(9_000_000)} Marked "dry"` }))
    const agent = Agent.cited({ name: "reader", model: model("m"), tools: [tool], maxResultLength: 10_000_000 })
    expect((yield* Subagent.run(agent, "Read up")).claims).toMatchObject([stated])
  })
)

it.scoped("a correction may mend one claim and pass over the others, which keep their verdicts", () =>
  Effect.gen(function* () {
    const first = answer(claim(1, "Green", "sound"), claim(1, "Black", "mended"), claim(1, "Blue", "dropped"))
    const { claims, unsupported } = yield* ask([first, answer(claim(1, "a tin", "mended"))])
    expect(claims.map(({ claim }) => claim)).toEqual(["sound", "mended"])
    expect(unsupported.map(({ claim }) => claim)).toEqual(["dropped"])
  })
)

it.scoped("with no turn left for a correction, the supported claims are still delivered", () =>
  Effect.gen(function* () {
    const { claims, unsupported } = yield* ask([answer(claim(1, "Green", "sound"), claim(1, "Black"))], 2)
    expect([claims.length, unsupported.length]).toEqual([1, 1])
  })
)

it.scoped("a correction that is not in the form asked for costs no supported claim", () =>
  Effect.gen(function* () {
    const { claims, unsupported } = yield* ask([answer(claim(1, "Green", "sound"), claim(1, "Black")), "Sorry."])
    expect([claims.length, unsupported.length]).toEqual([1, 1])
  })
)
