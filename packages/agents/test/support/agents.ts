import * as AnthropicModel from "@understudy/agents/AnthropicModel"
import type * as Model from "@understudy/agents/Model"
import * as OpenAiModel from "@understudy/agents/OpenAiModel"
import * as Tool from "@understudy/agents/Tool"
import type { Failure } from "@understudy/core/Failure"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import { Effect, Fiber, Schedule, Schema, TestClock } from "effect"
import { apiKey } from "./models.js"

export const adapters = { anthropic: AnthropicModel.make, openai: OpenAiModel.make }

export type Adapter = (typeof adapters)["anthropic"]

/** Three attempts, as by default, with no wait between them. */
export const retry = Schedule.recurs(2)

/** A provider that follows a script for each model name. */
export const serve = (scripts: Record<string, FakeProvider.Script>, adapter: Adapter = adapters.openai) =>
  Effect.map(FakeProvider.make(scripts), (provider) => ({
    ...provider,
    model: (model: string, price?: Model.Price) => adapter({ model, baseUrl: provider.url, apiKey, price }),
    sent: (model: string) => Effect.map(provider.requests, (all) => all.filter((request) => request.model === model))
  }))

/** A tool that takes an `item`, and the items that it was really run on. */
export const spy = (
  name: string,
  run: (item: string, count: number) => Effect.Effect<unknown, Failure> = (item) => Effect.succeed(`${item} is 4.50`),
  options?: { readonly writes?: boolean | "idempotent"; readonly source?: string; readonly polls?: boolean }
) => {
  const runs: Array<string> = []
  const parameters = Schema.Struct({ item: Schema.String })
  const tool = Tool.make({
    name,
    description: "",
    parameters,
    run: ({ item }) => run(item, runs.push(item)),
    ...options
  })
  return { tool, runs }
}

/** Runs an effect while the test clock moves on in steps, with a turn of the real event loop between them. */
export const ticking = <A, E, R>(effect: Effect.Effect<A, E, R>, step = 100) =>
  Effect.gen(function* () {
    const fiber = yield* Effect.fork(effect)
    while (!fiber.unsafePoll()) {
      yield* Effect.promise(() => new Promise((resolve) => setTimeout(resolve, 1)))
      yield* TestClock.adjust(step)
    }
    return yield* Fiber.join(fiber)
  })

export const lastText = (request: FakeProvider.Request | undefined) => request?.messages.at(-1)?.text ?? ""
