import { Fanout, Ledger, Subagent } from "@understudy/core"
import type * as All from "effect"
import { Effect, Stream } from "effect"
import { createRequire } from "node:module"
import { expect, it } from "vitest"

// This runs in the generated copy, five folders below the checkout. The names that it uses are the same on both lines.
const effect3 = createRequire(new URL("../../../../../package.json", import.meta.url))("effect") as typeof All
const { Duration, Redacted, Schedule, Schema } = effect3

const run = (_: null) => Ledger.observe("db", "q")(Effect.void)

it.each([
  ["timeout", Duration.seconds(1)],
  ["retry", Schedule.recurs(1)],
  ["output", Schema.String],
  ["secrets", [Redacted.make("made-up")]]
])("a value of Effect 3 is refused as the %s, and not misread", (name, value) => {
  expect(() => Subagent.make({ name: "a", run, [name]: value })).toThrow(`${name} must be`)
})

it("a stream of Effect 3 is refused as the tasks", async () => {
  const drained = Stream.runDrain(Fanout.stream(effect3.Stream.empty))
  await expect(Effect.runPromise(drained)).rejects.toThrow("must be a Stream")
})
