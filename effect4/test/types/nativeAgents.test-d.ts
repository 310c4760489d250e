/** Effect 4's own values go in, and its own types come out. */
import { Agent, type Delegation, type Model, Tool } from "@understudy/agents"
import * as DelegationToolkit from "@understudy/agents/DelegationToolkit"
import * as EffectAiModel from "@understudy/agents/EffectAiModel"
import { type Failure, Subagent } from "@understudy/core"
import { Effect, Schedule, Schema } from "effect"
import { type AiError, LanguageModel } from "effect/ai"
import { expectTypeOf, test } from "vitest"

interface Catalogue {
  readonly catalogue: true
}

declare const model: Model.Model
declare const delegation: Delegation.Delegation
declare const Sku: Schema.Codec<number, string, Catalogue, never>

class Order extends Schema.Class<Order>("Order")({ at: Schema.Date, note: Schema.optionalKey(Schema.String) }) {}

test("a tool is given its schema's type, and needs what decoding needs", () => {
  const tool = Tool.make({
    name: "order",
    description: "",
    parameters: Schema.Struct({ sku: Sku, order: Order }),
    run: (args) => Effect.succeed(expectTypeOf(args).toEqualTypeOf<{ readonly sku: number; readonly order: Order }>())
  })
  expectTypeOf(tool).toEqualTypeOf<Tool.Tool<Catalogue>>()
})

test("what only encoding needs is not required", () => {
  const parameters: Schema.Decoder<{ readonly sku: number }, Catalogue> = Schema.Struct({ sku: Sku })
  const tool = Tool.make({ name: "order", description: "", parameters, run: ({ sku }) => Effect.succeed(sku + 1) })
  expectTypeOf(tool).toEqualTypeOf<Tool.Tool<Catalogue>>()
  const run = Subagent.run(Agent.make({ name: "a", model, output: parameters }), "Order tea")
  expectTypeOf(run).toEqualTypeOf<Effect.Effect<{ readonly sku: number }, Failure.Failure, Catalogue>>()
})

test("an agent gives its output's type, and takes a schedule", () => {
  const retry = Schedule.max([Schedule.exponential("1 second"), Schedule.recurs(2)])
  const run = Subagent.run(Agent.make({ name: "a", model, output: Order, retry }), "Order tea")
  expectTypeOf(run).toEqualTypeOf<Effect.Effect<Order, Failure.Failure>>()
})

test("a model of effect/ai needs its LanguageModel", () => {
  expectTypeOf(EffectAiModel.make({ name: "m" })).toEqualTypeOf<Model.Model<LanguageModel.LanguageModel>>()
})

test("a delegation's toolkit needs nothing more", () => {
  const run = Effect.flatMap(DelegationToolkit.make(delegation), (toolkit) =>
    LanguageModel.generateText({ prompt: "Tea?", toolkit })
  )
  expectTypeOf(Effect.asVoid(run)).toEqualTypeOf<Effect.Effect<void, AiError.AiError, LanguageModel.LanguageModel>>()
})
