import { describe, expect, it } from "@effect/vitest"
import { Fanout, Subagent, Task } from "@understudy/core"
import { Effect, Schema } from "effect"
import { z } from "zod"
import { as } from "../support.js"

describe("output", () => {
  const schemas: Record<string, Subagent.Output<{ readonly price: number }>> = {
    "effect/Schema": Schema.Struct({ price: Schema.NumberFromString }),
    Zod: z.object({ price: z.string().transform((text) => Promise.resolve(Number(text))) })
  }
  for (const [name, output] of Object.entries(schemas)) {
    it.effect(`${name} decodes a value that fits, and names what is wrong with one that does not`, () =>
      Effect.gen(function* () {
        const agent = Subagent.fromPromise({ name: "a", output, run: (input: unknown) => Promise.resolve(input) })
        const { outcomes } = yield* Fanout.run([Task.make(agent, { price: "4.5" }), Task.make(agent, { price: null })])
        expect(as("Delivered", outcomes[0]).value).toEqual({ price: 4.5 })
        expect(as("Incomplete", outcomes[1])).toMatchObject({
          draft: { price: null },
          failure: { reason: "invalid_output" }
        })
        expect(as("Incomplete", outcomes[1]).failure.message).toContain("price")
      })
    )
  }
})
