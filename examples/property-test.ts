/**
 * Tests the coordinator in `shop/quote.ts`, with no test runner. With `@effect/vitest`, the search and the property are
 *
 *     it.effect("it recovers from any two faults", () => Explore.check(coordinator))
 *     it.effect.prop("it keeps to its allowance", [anyFaults], ([faults]) => keepsToItsAllowance(faults))
 */
import { Arbitraries, Explore, Injected, Laws } from "@understudy/testing"
import { Effect, FastCheck } from "effect"
import { strict as assert } from "node:assert"
import { Allowance, quote } from "./shop/quote.js"

const items = ["tea", "gin"]
const list = Injected.subagent("list", { value: (id) => id })
const broker = Injected.subagent("broker", { value: (id) => id })
const market = Injected.subagent("market", { value: (id) => id })

// The layer is provided inside `run`, so that every run has an allowance of its own.
const coordinator = Laws.coordinator({
  tasks: items,
  run: () => Effect.provide(quote({ list, broker, market }, items), Allowance.layer(1))
})

console.log(Explore.describe(await Effect.runPromise(Explore.check(coordinator))))

/** The laws hold, and so does a rule that only this coordinator has. */
const keepsToItsAllowance = (faults: Laws.Faults) =>
  Effect.map(Laws.run(coordinator, faults), (verdict) => {
    assert.equal(verdict.violations.length, 0, Laws.describe(verdict))
    const brokered = new Set(verdict.calls.filter(({ subagent }) => subagent === broker.name).map(({ task }) => task))
    assert.ok(brokered.size <= 1, `${brokered.size} items went to the broker`)
  })

const anyFaults = Arbitraries.faults([list, broker, market], items)
const numRuns = 200

await FastCheck.assert(
  FastCheck.asyncProperty(anyFaults, (faults) => Effect.runPromise(keepsToItsAllowance(faults))),
  { seed: 1, numRuns }
)
console.log(`Under ${numRuns} random sets of faults, every law held and at most one item went to the broker.`)
