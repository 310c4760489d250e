import Anthropic from "@anthropic-ai/sdk"
import { expect, it } from "@effect/vitest"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import { Deferred, Effect, Fiber, Option } from "effect"
import OpenAI from "openai"

const user = { role: "user", content: "Hello" } as const
const hello = { model: "m", max_tokens: 10, messages: [user] }
const [CHAT, MESSAGES] = ["/v1/chat/completions", "/v1/messages"]

const post = (provider: FakeProvider.FakeProvider, body: object = {}, path = CHAT, headers = {}) =>
  Effect.tryPromise(async (signal) => {
    const init = { method: "POST", body: JSON.stringify({ ...hello, ...body }), headers, signal }
    const response = await fetch(provider.url + path, init)
    return { status: response.status, text: await response.text() }
  })

const busy = FakeProvider.reply({
  text: "Let me look that up for you 🍵",
  toolCalls: [{ name: "price", arguments: { item: "a long name for a tea" } }, { name: "clock" }]
})

it.scoped("Anthropic's SDK assembles the same message from a stream as it gets whole", () =>
  Effect.gen(function* () {
    const provider = yield* FakeProvider.make(() => busy)
    const { messages } = new Anthropic({ baseURL: provider.url, apiKey: "made-up" })
    const replies = yield* Effect.promise(() =>
      Promise.all([messages.create(hello), messages.stream(hello).finalMessage()])
    )
    for (const reply of replies) {
      expect(reply).toMatchObject({
        stop_reason: "tool_use",
        usage: { input_tokens: 10, output_tokens: 5 },
        content: [
          { type: "text", text: "Let me look that up for you 🍵" },
          { type: "tool_use", id: "call_1", name: "price", input: { item: "a long name for a tea" } },
          { type: "tool_use", id: "call_2", name: "clock", input: {} }
        ]
      })
    }
  })
)

it.scoped("OpenAI's SDK assembles the same message from a stream as it gets whole", () =>
  Effect.gen(function* () {
    const provider = yield* FakeProvider.make(() => busy)
    const { completions } = new OpenAI({ baseURL: provider.url, apiKey: "made-up" }).chat
    const replies = yield* Effect.promise(() =>
      Promise.all([completions.create(hello), completions.stream(hello).finalChatCompletion()])
    )
    for (const reply of replies) {
      expect(reply.choices[0]).toMatchObject({
        finish_reason: "tool_calls",
        message: {
          content: "Let me look that up for you 🍵",
          tool_calls: [
            { id: "call_1", function: { name: "price", arguments: `{"item":"a long name for a tea"}` } },
            { id: "call_2", function: { name: "clock", arguments: "{}" } }
          ]
        }
      })
    }
    // As with the real API, a stream has no usage unless it is asked for.
    expect(replies.map((reply) => reply.usage?.total_tokens)).toEqual([15, undefined])
  })
)

it.scoped("each model has its own script, and one that runs out says so in a 400", () =>
  Effect.gen(function* () {
    const provider = yield* FakeProvider.make({
      lead: [FakeProvider.status(503), "Lead here"],
      scout: ({ messages, turn }) => `${messages[0]!.text} at turn ${turn}`
    })
    const replies = yield* Effect.forEach(["lead", "scout", "lead", "lead", "toString"], (model) =>
      post(provider, { model })
    )
    expect(replies.map(({ status }) => status)).toEqual([503, 200, 200, 400, 400])
    expect(replies[1]!.text).toContain("Hello at turn 0")
    expect(replies[3]!.text).toContain(`no step left for \\"lead\\"`)
  })
)

it.scoped("a script that throws, or gives a step that cannot be sent, is reported in a 400", () =>
  Effect.gen(function* () {
    const provider = yield* FakeProvider.make({
      m: () => {
        throw new Error("Unexpected request")
      },
      bad: [FakeProvider.status(7)]
    })
    const [threw, bad] = yield* Effect.all([post(provider), post(provider, { model: "bad" })])
    expect([threw.status, bad.status]).toEqual([400, 400])
    expect(threw.text).toContain("Unexpected request")
  })
)

it.scoped("a wrong key gets a 401 and uses up no step, and recorded keys are hidden", () =>
  Effect.gen(function* () {
    const provider = yield* FakeProvider.make(["One", "Two"], { apiKey: "right-key" })
    const keys = [
      {},
      { authorization: "Bearer wrong" },
      { authorization: "Bearer right-key" },
      { "x-api-key": "right-key" }
    ]
    const replies = yield* Effect.forEach(keys, (headers) => post(provider, {}, MESSAGES, headers))
    expect(replies.map(({ status }) => status)).toEqual([401, 401, 200, 200])
    expect(yield* provider.requests).toHaveLength(4)
    expect(JSON.stringify(yield* provider.requests)).not.toContain("right-key")
  })
)

const called = {
  role: "assistant",
  tool_calls: [{ id: "a", type: "function", function: { name: "x", arguments: "" } }]
}
const used = (input: unknown) => ({ role: "assistant", content: [{ type: "tool_use", id: "a", name: "x", input }] })
const result = { role: "tool", tool_call_id: "a", content: "4" }
const tool = (name: string, type = "object") => ({ name, input_schema: { type } })

it.scoped.each([
  ["a call without its result", CHAT, { messages: [user, called] }, "None for: a"],
  ["a result that comes late", CHAT, { messages: [user, called, user, result] }, "None for: a"],
  ["a result without its call", CHAT, { messages: [user, result] }, "follows no call"],
  ["a tool_use without its result", MESSAGES, { messages: [user, used({}), user] }, "None for: a"],
  ["tool input that is not an object", MESSAGES, { messages: [user, used("{")] }, "input"],
  ["blank text", MESSAGES, { messages: [{ role: "user", content: " " }] }, "blank"],
  ["no messages", CHAT, { messages: [] }, "At least one message"],
  ["no max_tokens", MESSAGES, { max_tokens: undefined }, "max_tokens"],
  ["an empty list of tools", CHAT, { tools: [] }, "tools"],
  ["a tool name with a space", MESSAGES, { tools: [tool("a b")] }, "does not match"],
  ["two tools of one name", MESSAGES, { tools: [tool("a"), tool("a")] }, "Two tools"],
  ["a tool that takes a string", MESSAGES, { tools: [tool("a", "string")] }, "must have type"]
] as const)("rejects %s", ([, path, body, says]) =>
  Effect.gen(function* () {
    const { status, text } = yield* post(yield* FakeProvider.make(["Hi."]), body, path)
    expect(status).toBe(400)
    expect(text).toContain(says)
  })
)

it.scoped("call ids go on from those in the conversation", () =>
  Effect.gen(function* () {
    const provider = yield* FakeProvider.make([FakeProvider.malformedCall("price")])
    expect((yield* post(provider, { messages: [user, called, result] })).text).toContain(`"id":"call_2"`)
  })
)

it.scoped("a Responses message needs no type, and a large attachment is read from its data URL", () =>
  Effect.gen(function* () {
    const provider = yield* FakeProvider.make(["A cat"])
    const data = "QUJD".repeat(500_000)
    const input = (image_url: string) => [
      { role: "developer", content: "Be brief" },
      { role: "user", content: [{ type: "input_image", image_url }] }
    ]
    const statusOf = (url: string) =>
      Effect.map(post(provider, { input: input(url) }, "/v1/responses"), ({ status }) => status)
    expect([yield* statusOf(data), yield* statusOf(`data:image/png;base64,${data}`)]).toEqual([400, 200])
    expect(yield* provider.requests).toMatchObject([
      { instructions: "Be brief", messages: [{ role: "user", media: [{ mediaType: "image/png", data }] }] }
    ])
  })
)

it.scoped("a script can hold its reply, and the provider is not idle until it is sent", () =>
  Effect.gen(function* () {
    const gate = yield* Deferred.make<FakeProvider.Step>()
    const provider = yield* FakeProvider.make(() => Deferred.await(gate))
    const reply = yield* Effect.fork(post(provider))
    yield* provider.received(1)
    const idle = yield* Effect.fork(provider.idle)
    yield* post(provider, {}, "/elsewhere")
    expect(yield* Fiber.poll(idle)).toEqual(Option.none())
    yield* Deferred.succeed(gate, "At last")
    expect((yield* Fiber.join(reply)).text).toContain("At last")
    yield* Fiber.join(idle)
  })
)

it.effect("closing the scope drops a hanging request", () =>
  Effect.gen(function* () {
    const hanging = yield* Effect.scoped(
      Effect.gen(function* () {
        const provider = yield* FakeProvider.make([FakeProvider.hang])
        return yield* Effect.zipLeft(Effect.fork(post(provider)), provider.received(1))
      })
    )
    expect((yield* Effect.flip(Fiber.join(hanging))).cause).toBeInstanceOf(TypeError)
  })
)
