import { expect, it } from "@effect/vitest"
import { Agent } from "@understudy/agents"
import { Fanout, Task, Telemetry } from "@understudy/core"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import { Effect, Tracer } from "effect"
import { adapters, retry, serve, spy } from "../support/agents.js"

it.scopedLive.each(["anthropic", "openai"] as const)("each %s turn has a span named for its model", (provider) =>
  Effect.gen(function* () {
    const script = [FakeProvider.call("price", { item: "tea" }), FakeProvider.overloaded, FakeProvider.truncated("4.")]
    const { model } = yield* serve({ large: script }, adapters[provider])
    const agent = Agent.make({ name: "scout", model: model("large"), tools: [spy("price").tool], retry })
    const spans: Array<Tracer.Span> = []
    const base = yield* Effect.tracer
    const tracer = Tracer.make({
      context: base.context?.bind(base),
      span: (...given) => spans[spans.push(base.span(...given)) - 1]!
    })
    const { usage } = yield* Fanout.run([Task.make(agent, "Price tea")]).pipe(
      Effect.provide(Telemetry.layer),
      Effect.withTracer(tracer)
    )

    const turns = spans
      .filter(({ name }) => name === "chat large")
      .map(({ attributes }) => Object.fromEntries(attributes))
    const named = { "gen_ai.operation.name": "chat", "gen_ai.provider.name": provider, "gen_ai.request.model": "large" }
    expect(turns).toMatchObject([
      {
        ...named,
        "gen_ai.response.finish_reasons": ["tool_calls"],
        "gen_ai.usage.input_tokens": usage.inputTokens / 2
      },
      { ...named, "error.type": "transient/overloaded" },
      { ...named, "gen_ai.response.finish_reasons": ["length"], "gen_ai.usage.output_tokens": usage.outputTokens / 2 }
    ])
    expect(JSON.stringify(turns)).not.toContain("tea")
  })
)
