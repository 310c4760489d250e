import { expect, it } from "@effect/vitest"
import { Failure, Ledger, Subagent } from "@understudy/core"
import { Effect, Schema } from "effect"
import { forbidden, source } from "./support.js"

it.effect("a catchTag handler gets what was attempted, the findings, the progress and the usage", () =>
  Effect.gen(function* () {
    const notes = Effect.all([
      Ledger.finding("clue"),
      Ledger.progress(1, 3),
      Ledger.usage({ inputTokens: 5, outputTokens: 2, cost: 0.5 })
    ])
    const { agent } = source("db", (_: string) => Effect.zipRight(notes, Effect.fail(forbidden)))
    expect(yield* Effect.catchTag(Subagent.run(agent, "tea"), "PermissionError", Effect.succeed)).toMatchObject({
      category: "permission",
      isRetryable: false,
      attempted: { source: "db", query: "tea" },
      findings: ["clue"],
      progress: { done: 1, total: 3 },
      usage: { tokens: 7, cost: 0.5 }
    })
    expect(forbidden.findings).toBeUndefined()
  })
)

it("failures encode and decode by their schema", () => {
  const decoded = Schema.decodeSync(Failure.Failure)(Schema.encodeSync(Failure.Failure)(forbidden))
  expect([decoded instanceof Failure.PermissionError, decoded.message]).toEqual([true, forbidden.message])
})

it("a failure's name is its tag, as logs and spans show it", () => {
  const made = new Failure.TransientError({ reason: "network", message: "Down" })
  expect([made.name, String(forbidden)]).toEqual(["TransientError", "PermissionError: permission forbidden"])
})
