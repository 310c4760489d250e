import type * as Model from "@understudy/agents/Model"
import { Effect, Logger, LogLevel, Redacted, Tracer } from "effect"
import { inspect } from "node:util"

/** It has no prefix or shape that a pattern could recognise, so only knowing it can mask it. */
export const KEY = "plantedzebrapassphrase"
export const apiKey = Redacted.make(KEY)

export const hello: Model.Request = { messages: [{ role: "user", text: "Hello" }] }

export const price: Model.Tool = {
  name: "price",
  description: "Looks up a price.",
  parameters: { type: "object", properties: { item: { type: "string", minLength: 1 } }, required: ["item"] }
}

export const conversation = {
  instructions: "Be brief.",
  tools: [price],
  messages: [
    { role: "user", text: "What do tea and gin cost?" },
    {
      role: "assistant",
      text: "Looking.",
      toolCalls: [
        { id: "a", name: "price", arguments: `{"item":"tea"}` },
        { id: "b", name: "price", arguments: `{"item":"gin"}` }
      ]
    },
    { role: "tool", callId: "a", text: "4.50" },
    { role: "tool", callId: "b", text: "19.00" }
  ]
} satisfies Model.Request

const show = (value: unknown) => inspect(value, { depth: 12, showHidden: true, maxStringLength: null })

/** Everything that an effect lets out, as text: its exit, its logs, and its spans with their exits. */
export const exposure = <A, E, R>(effect: Effect.Effect<A, E, R>) =>
  Effect.gen(function* () {
    const logs: Array<unknown> = []
    const spans: Array<Tracer.Span> = []
    const native = yield* Effect.tracer
    const tracer = Tracer.make({
      context: native.context?.bind(native),
      span: (...args) => {
        const span = native.span(...args)
        spans.push(span)
        return span
      }
    })
    const logger = Logger.make((entry) => logs.push(entry.message, entry.cause, Logger.stringLogger.log(entry)))
    const exit = yield* effect.pipe(
      Effect.tapErrorCause(Effect.logError),
      Effect.withSpan("caller"),
      Effect.exit,
      Logger.withMinimumLogLevel(LogLevel.All),
      Effect.provide(Logger.replace(Logger.defaultLogger, logger)),
      Effect.withTracer(tracer)
    )
    return {
      exit,
      result: show(exit) + JSON.stringify(exit),
      logs: show(logs),
      spans: show(spans.map(({ attributes, name, status }) => ({ attributes, name, status })))
    }
  })
