import { describe, expect, it } from "@effect/vitest"
import type * as Model from "@understudy/agents/Model"
import { Effect, Redacted } from "effect"
import { inspect } from "node:util"
import { words } from "./gguf.js"
import { adapters, llamaServer } from "./server.js"

const ask = (text: string, maxOutputTokens: number): Model.Request => ({
  instructions: "Be brief.",
  messages: [{ role: "user", text }],
  maxOutputTokens
})

describe.each(Object.entries(adapters))("%s adapter on llama-server", (_, connect) => {
  describe.each([true, false])("stream: %s", (stream) => {
    it.scopedLive("a wrong key is a permission failure that does not show the key", () =>
      Effect.gen(function* () {
        const { url } = yield* llamaServer(512)
        const model = connect(url, { stream, apiKey: Redacted.make("a-wrong-key") })
        const failure = yield* Effect.flip(model.turn(ask("Hello", 5), Effect.void))
        expect(failure).toMatchObject({ _tag: "PermissionError", reason: "unauthenticated" })
        expect(inspect(failure, { depth: null })).not.toContain("a-wrong-key")
      })
    )

    it.scopedLive("a prompt that is larger than the context is a context overflow", () =>
      Effect.gen(function* () {
        const { url } = yield* llamaServer(512)
        const failure = yield* Effect.flip(connect(url, { stream }).turn(ask("x".repeat(2000), 5), Effect.void))
        expect(failure).toMatchObject({ _tag: "BudgetError", reason: "context_overflow" })
      })
    )

    it.scopedLive("the output limit truncates the turn, which keeps its text and counts cached input", () =>
      Effect.gen(function* () {
        const { url } = yield* llamaServer(512)
        const run = connect(url, { stream }).turn(ask("Hello", 12), Effect.void)
        const [first, again] = yield* Effect.all([run, run])
        expect(first).toMatchObject({ finish: "truncated", toolCalls: [], usage: { outputTokens: 12 } })
        expect(
          first.text
            .trim()
            .split(" ")
            .filter((word) => words.includes(word))
        ).toHaveLength(12)
        expect(first.usage.inputTokens).toBeGreaterThan("Be brief.Hello".length)
        expect(again.usage.inputTokens).toBe(first.usage.inputTokens)
      })
    )
  })

  it.scopedLive("a history with tools and a malformed call is accepted", () =>
    Effect.gen(function* () {
      const { url } = yield* llamaServer(4096)
      const request: Model.Request = {
        tools: [{ name: "price", description: "Looks up a price.", parameters: { type: "object", properties: {} } }],
        messages: [
          { role: "user", text: "What does tea cost?" },
          { role: "assistant", text: "", toolCalls: [{ id: "call_1", name: "price", arguments: `{"item": "te` }] },
          { role: "tool", callId: "call_1", text: "The arguments are not JSON.", isError: true }
        ],
        maxOutputTokens: 3
      }
      expect(yield* connect(url).turn(request, Effect.void)).toMatchObject({ finish: "truncated" })
    })
  )

  it.scopedLive("a server that is killed in mid-stream is a transient failure, and so is the next call", () =>
    Effect.gen(function* () {
      // Far more tokens than the server can write before the signal reaches it.
      const { kill, url } = yield* llamaServer(65_536)
      let chunks = 0
      const killSoon = Effect.suspend(() => (++chunks === 3 ? kill : Effect.void))
      const failure = yield* Effect.flip(connect(url).turn(ask("Hello", 60_000), killSoon))
      expect(chunks).toBeGreaterThanOrEqual(3)
      expect(failure).toMatchObject({ _tag: "TransientError", reason: "network" })
      const next = yield* Effect.flip(connect(url).turn(ask("Hello", 5), Effect.void))
      expect(next).toMatchObject({ _tag: "TransientError", reason: "network" })
    })
  )
})
