import { expect, it } from "@effect/vitest"
import { Explore } from "@understudy/testing"
import { Effect } from "effect"
import { cases, faults, isExpected } from "../examples/laws/cases.js"

for (const one of cases) {
  it.effect(`the example "${one.name}" ${one.breaks ? `breaks ${one.breaks}` : "breaks no law"}`, () =>
    Effect.gen(function* () {
      const exploration = yield* Explore.run(one.coordinator, { faults, maxFaults: 1 })
      expect(isExpected(one, exploration), Explore.describe(exploration)).toBe(true)
      expect(isExpected({ ...one, breaks: "attempts-bounded" }, exploration)).toBe(false)
    })
  )
}
