import { describe, expect, it } from "@effect/vitest"
import { Agent, type Model } from "@understudy/agents"
import { Fanout, Report, Task } from "@understudy/core"
import { Effect, Redacted } from "effect"
import { words } from "./gguf.js"
import { adapters, llamaServer } from "./server.js"

const run = (model: Model.Model, prompt: string, maxOutputTokens: number) =>
  Fanout.run([Task.reasoning(Agent.make({ name: "talker", model, maxOutputTokens }), prompt)])

describe.each(Object.entries(adapters))("an agent on llama-server through the %s adapter", (_, connect) => {
  it.scopedLive("a wrong key is tried once and escalated, and is not in the report", () =>
    Effect.gen(function* () {
      const { url } = yield* llamaServer(512)
      const report = yield* run(connect(url, { apiKey: Redacted.make("a-wrong-key") }), "Hello", 5)
      expect(report.gaps).toMatchObject([{ failure: { reason: "unauthenticated" }, attempts: [{ calls: [{}] }] }])
      expect(report.escalations).toMatchObject([{ kind: "permission" }])
      expect(JSON.stringify(Report.toJson(report))).not.toContain("a-wrong-key")
    })
  )

  it.scopedLive("a prompt that is larger than the context is tried once", () =>
    Effect.gen(function* () {
      const { url } = yield* llamaServer(512)
      const { gaps } = yield* run(connect(url), "x".repeat(2000), 5)
      expect(gaps).toMatchObject([{ failure: { reason: "context_overflow" }, attempts: [{ calls: [{}] }] }])
    })
  )

  it.scopedLive("a truncated reply is not delivered, and its text is kept", () =>
    Effect.gen(function* () {
      const { url } = yield* llamaServer(512)
      const { gaps, usage } = yield* run(connect(url), "Hello", 12)
      expect(gaps).toMatchObject([{ status: "incomplete", failure: { reason: "output_truncated" } }])
      const kept = String(gaps[0]?.findings[0]).split(" ")
      expect(kept.filter((word) => words.includes(word))).toHaveLength(12)
      expect(usage).toMatchObject({ turns: 1, outputTokens: 12 })
    })
  )

  it.scopedLive(
    "a server that is killed in mid-stream costs three tries of that turn, and half a reply is no result",
    () =>
      Effect.gen(function* () {
        const { kill, url } = yield* llamaServer(65_536)
        const model = connect(url)
        let chunks = 0
        const killSoon = Effect.suspend(() => (++chunks === 3 ? kill : Effect.void))
        const doomed: Model.Model = {
          ...model,
          turn: (request, alive) => model.turn(request, Effect.zipRight(alive, killSoon))
        }
        const { gaps } = yield* run(doomed, "Hello", 60_000)
        const failed = { query: "turn 1", status: "failed" }
        expect(chunks).toBeGreaterThanOrEqual(3)
        expect(gaps).toMatchObject([
          { status: "gap", failure: { reason: "network" }, attempts: [{ calls: [failed, failed, failed] }] }
        ])
      })
  )
})
