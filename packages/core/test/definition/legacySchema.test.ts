import * as Legacy from "@effect/schema/Schema"
import { expect, it } from "@effect/vitest"
import { Fanout, Subagent, Task } from "@understudy/core"
import * as LegacySchema from "@understudy/core/LegacySchema"
import { Effect, JSONSchema } from "effect"
import { as } from "../support.js"

it.effect("the bridge decodes a value that fits, and names what is wrong with one that does not", () =>
  Effect.gen(function* () {
    const output = LegacySchema.from(Legacy.Struct({ price: Legacy.NumberFromString }))
    const agent = Subagent.fromPromise({ name: "a", output, run: (input: unknown) => Promise.resolve(input) })
    const { outcomes } = yield* Fanout.run([Task.make(agent, { price: "4.5" }), Task.make(agent, { price: null })])
    expect(as("Delivered", outcomes[0]).value).toEqual({ price: 4.5 })
    const { draft, failure } = as("Incomplete", outcomes[1])
    expect([draft, failure.reason]).toEqual([{ price: null }, "invalid_output"])
    expect(failure.message).toContain("price")
  })
)

it("an @effect/schema schema needs the bridge, which keeps its refinements", () => {
  const legacy = Legacy.String.pipe(Legacy.minLength(2))
  expect(() => Subagent.reasoning({ name: "a", output: legacy as never, run: () => Effect.void })).toThrow(
    "LegacySchema.from"
  )
  expect(JSONSchema.make(LegacySchema.from(legacy))).toMatchObject({ type: "string", minLength: 2 })
})
