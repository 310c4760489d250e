/** Spans and metrics. Neither costs anything until the layer is provided. */
import type * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Metric from "effect/Metric"
import * as MetricBoundaries from "effect/MetricBoundaries"
import * as Schema from "effect/Schema"
import type { Attempt } from "./Attempt.js"
import type { Failure } from "./Failure.js"
import { CurrentInstruments, type Instruments } from "./internal/fanout/events.js"
import { type NumberMetric, updateMetric } from "./internal/runtime.js"

const counter = (name: string, description: string): NumberMetric =>
  Metric.counter(`understudy.${name}`, { description, incremental: true })

const tasks = counter("tasks", "Tasks that ended, by subagent and outcome")
const attempts = counter("attempts", "Attempts that ended, by subagent and error type")
const retries = counter("retries", "Retries, by error type")
const takeovers = counter("takeovers", "Decisions of a policy, by recovery")
const circuits = counter("circuit.changes", "Changes of a circuit, by source and new state")
const tokens = counter("tokens", "Tokens used, by subagent")
const durations = Metric.histogram(
  "understudy.attempt.duration",
  MetricBoundaries.exponential({ start: 0.01, factor: 2, count: 18 }),
  "How long attempts took, in seconds, by subagent"
)

const errorType = ({ category, reason }: Failure): string => `${category}/${reason}`

/**
 * Names follow OpenTelemetry's GenAI conventions. Prompts, queries and values are left out. A span keeps the exit of
 * its effect, so the value is passed round it.
 */
const spanned = <A, E extends Failure, R>(
  work: Effect.Effect<A, E, R>,
  operation: string,
  name: string,
  attributes: Record<string, unknown>
): Effect.Effect<A, E, R> =>
  Effect.suspend(() => {
    let value: A
    return work.pipe(
      Effect.map((result) => void (value = result)),
      Effect.tapError((failure) => Effect.annotateCurrentSpan("error.type", errorType(failure))),
      Effect.withSpan(`${operation} ${name}`, {
        attributes: { "gen_ai.operation.name": operation, ...attributes },
        kind: operation === "chat" ? "client" : "internal",
        captureStackTrace: false
      }),
      Effect.map(() => value)
    )
  })

const measure = (
  context: Context.Context<never>,
  { subagent, usage, failure, children, startedAt, endedAt }: Attempt
): Effect.Effect<void> => {
  const nested = children.flatMap((child) => child.attempts).reduce((sum, attempt) => sum + attempt.usage.tokens, 0)
  updateMetric(context, attempts, 1, { subagent, "error.type": failure ? errorType(failure) : "none" })
  updateMetric(context, tokens, usage.tokens - nested, { subagent })
  updateMetric(context, durations, Duration.toSeconds(endedAt - startedAt), { subagent })
  return Effect.annotateCurrentSpan({
    "gen_ai.usage.input_tokens": usage.inputTokens,
    "gen_ai.usage.output_tokens": usage.outputTokens
  })
}

const isTurn = Schema.is(
  Schema.Struct({
    finish: Schema.Literal("stop", "tool_calls", "truncated", "context_full", "refused"),
    usage: Schema.Struct({ inputTokens: Schema.Number, outputTokens: Schema.Number }),
    cache: Schema.optional(Schema.Struct({ readTokens: Schema.Number, writtenTokens: Schema.Number }))
  })
)

const finishReasons = {
  stop: "stop",
  tool_calls: "tool_calls",
  truncated: "length",
  context_full: "length",
  refused: "content_filter"
} as const

const attributesOfTurn = (turn: unknown): Record<string, unknown> =>
  isTurn(turn)
    ? {
        "gen_ai.response.finish_reasons": [finishReasons[turn.finish]],
        "gen_ai.usage.input_tokens": turn.usage.inputTokens,
        "gen_ai.usage.output_tokens": turn.usage.outputTokens,
        ...(turn.cache && {
          "gen_ai.usage.cache_read.input_tokens": turn.cache.readTokens,
          "gen_ai.usage.cache_creation.input_tokens": turn.cache.writtenTokens
        })
      }
    : {}

const instrumentsOf = (context: Context.Context<never>): Instruments => ({
  fanout: (count, work) =>
    spanned(work, "invoke_workflow", "fanout", {
      "gen_ai.workflow.name": "fanout",
      ...(count !== undefined && { "understudy.tasks": count })
    }),

  // A failed attempt is a value to the runtime, and has to be an error for as long as its span is open.
  attempt: ({ subagent, id }, work) =>
    Effect.suspend(() => {
      let made: Attempt | undefined
      const judged = Effect.tap(work, (attempt) => {
        made = attempt
        return Effect.zipRight(measure(context, attempt), attempt.failure ? Effect.fail(attempt.failure) : Effect.void)
      })
      const attributes = { "gen_ai.provider.name": "understudy", "gen_ai.agent.name": subagent, "gen_ai.agent.id": id }
      return Effect.catchAll(spanned(judged, "invoke_agent", subagent, attributes), (failure) =>
        made ? Effect.succeed(made) : Effect.fail(failure)
      )
    }),

  call: ({ kind, source }, work, model) => {
    if (kind !== "consult") return spanned(work, "execute_tool", source, { "gen_ai.tool.name": source })
    if (!model) return spanned(work, "chat", source, { "gen_ai.provider.name": source })
    const described = Effect.tap(work, (turn) => Effect.annotateCurrentSpan(attributesOfTurn(turn)))
    return spanned(described, "chat", model.name, {
      "gen_ai.provider.name": model.provider ?? source,
      "gen_ai.request.model": model.name,
      "understudy.source": source
    })
  },

  listener: (event) => {
    if (event._tag === "Settled")
      updateMetric(context, tasks, 1, { subagent: event.outcome.subagent, outcome: event.outcome._tag })
    if (event._tag === "Retrying") updateMetric(context, retries, 1, { "error.type": errorType(event.failure) })
    if (event._tag === "TakenOver") updateMetric(context, takeovers, 1, { recovery: event.recovery._tag })
    if (event._tag === "CircuitChanged")
      updateMetric(context, circuits, 1, { source: event.source, state: event.state })
  }
})

/**
 * Turns on a span for each fan-out, attempt and ledger call, and the `understudy.*` metrics.
 *
 * @example
 * ```ts
 * import { Fanout, type Task, Telemetry } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const tasks: Record<string, Task.Task<string>>
 *
 * const program = Fanout.run(tasks).pipe(Effect.provide(Telemetry.layer))
 * ```
 */
export const layer: Layer.Layer<never> = Layer.succeed(CurrentInstruments, instrumentsOf)
