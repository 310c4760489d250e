import { describe, expect, it } from "@effect/vitest"
import { Arbitraries, Explore, Laws, Scenario } from "@understudy/testing"
import { Effect, FastCheck } from "effect"

const seeded = (numRuns: number) => ({ fastCheck: { seed: 2718, numRuns } })

describe("the laws hold for Understudy's own fan-out", () => {
  it.effect.prop(
    "under the default policy",
    [Arbitraries.scenario],
    ([scenario]) => Scenario.check(scenario, { patience: 0 }),
    seeded(80)
  )

  it.effect.prop(
    "under random policies",
    [Arbitraries.scenario, Arbitraries.policy],
    ([scenario, policy]) => Scenario.check(scenario, { policy, patience: 0 }),
    seeded(80)
  )

  it.effect.prop(
    "under a policy that never decides",
    [Arbitraries.scenario],
    ([scenario]) => Scenario.check(scenario, { policy: () => Effect.never, patience: 0 }),
    seeded(15)
  )

  const shapes: Record<string, Scenario.Scenario> = {
    "a task with every recovery": {
      tasks: { a: { fallbacks: [""], answer: "", repair: "same input", split: 2 } },
      approves: true
    },
    "a write with a fallback": { tasks: { a: { kind: "write", fallbacks: [""], repair: "new input" } } },
    "a dependent task behind a circuit": { tasks: { a: { fallbacks: [""] }, b: { after: "a" } }, threshold: 1 },
    "a nested write": { tasks: { a: { fallbacks: [""], tasks: { b: { kind: "write" } } } } }
  }
  for (const [name, shape] of Object.entries(shapes)) {
    it.effect(`for any two faults in ${name}`, () => Explore.check(Scenario.coordinator(shape)))
  }

  it.effect("in scenarios that come to every kind of recovery and ending", () =>
    Effect.gen(function* () {
      const scenarios = FastCheck.sample(Arbitraries.scenario, { seed: 314, numRuns: 300 })
      const verdicts = yield* Effect.forEach(scenarios, (one) =>
        Laws.run(Scenario.coordinator(one, { patience: 0 }), Scenario.faults(one))
      )
      expect(verdicts.filter(({ violations }) => violations.length > 0).map(Laws.describe)).toEqual([])
      const calls = verdicts.flatMap((verdict) => verdict.calls)
      const lines = calls.map(
        ({ subagent, task, input, step, status }) => `${subagent}#${task} | ${input} | ${step} | ${status}`
      )
      const wanted = [
        /^fallback-2#.*succeeded/,
        /^answer#.*succeeded/,
        /repaired.*succeeded/,
        /part 2.*succeeded/,
        /^write#.*503/,
        /^idempotent-write#.*503/,
        /retry after 5s/,
        /retry after 600s/,
        /hang.*interrupted/,
        /die.*failed/,
        /#\w\/\w\/\w /,
        /undefined \| failed/
      ]
      expect(wanted.filter((pattern) => !lines.some((line) => pattern.test(line)))).toEqual([])
      const statuses = new Set(verdicts.flatMap(({ claims }) => claims.map(({ status }) => status)))
      expect(statuses).toEqual(new Set(["delivered", "answered", "missing"]))
    })
  )
})
