/** One turn of a conversation with a language model. Everything that goes in or comes out is plain JSON data. */
import type { Failure } from "@understudy/core/Failure"
import type { Secret } from "@understudy/core/Redact"
import type { Usage } from "@understudy/core/Usage"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { reject } from "./internal/check.js"
import { movesOn } from "./internal/failover.js"

/** A model's request to run a tool. Nothing in it has been checked, so that a mistake can go back to the model. */
export const ToolCall = Schema.Struct({
  /** Never empty, and unique within its conversation. */
  id: Schema.String,
  name: Schema.String,
  /** The text that the model wrote, which ought to be a JSON object. A call without arguments has `{}`. */
  arguments: Schema.String
})

export type ToolCall = typeof ToolCall.Type

/**
 * What a provider needs back with one of its replies, such as signed reasoning. Keep it as it is, unmasked and uncut:
 * the provider rejects a signature if what it signs has changed.
 *
 * @experimental
 */
export const ProviderState = Schema.Struct({
  /** The API and the model that made it, without an address. An adapter ignores state that is not its own. */
  provider: Schema.String,
  /** Only the adapter that wrote it reads it. */
  data: Schema.String
})

export type ProviderState = typeof ProviderState.Type

/**
 * An image or a PDF.
 *
 * @experimental
 */
export const Media = Schema.Struct({
  mediaType: Schema.Literal("image/png", "image/jpeg", "image/gif", "image/webp", "application/pdf"),
  /** The bytes, in base64. */
  data: Schema.String,
  /** A file name, which the model may be shown. */
  name: Schema.optional(Schema.String)
})

export type Media = typeof Media.Type

/** One entry of a conversation. Each tool call needs its `tool` message before anything else is said. */
export const Message = Schema.Union(
  Schema.Struct({ role: Schema.Literal("user"), text: Schema.String, media: Schema.optional(Schema.Array(Media)) }),
  Schema.Struct({
    role: Schema.Literal("assistant"),
    text: Schema.String,
    toolCalls: Schema.Array(ToolCall),
    /** The `state` of the turn that this message repeats. */
    state: Schema.optional(ProviderState)
  }),
  Schema.Struct({
    role: Schema.Literal("tool"),
    callId: Schema.String,
    text: Schema.String,
    isError: Schema.optional(Schema.Boolean),
    media: Schema.optional(Schema.Array(Media))
  })
)

export type Message = typeof Message.Type

/** A tool as a model sees it. */
export interface Tool {
  readonly name: string
  readonly description: string
  /** The JSON Schema of the arguments, which must describe an object. */
  readonly parameters: object
}

/** All that a model is told for one turn. */
export interface Request {
  readonly instructions?: string | undefined
  readonly messages: ReadonlyArray<Message>
  readonly tools?: ReadonlyArray<Tool> | undefined
  readonly maxOutputTokens?: number | undefined
  /**
   * The JSON Schema of the final answer, for a provider that can enforce one. An adapter leaves out a schema that its
   * provider would reject, so state it in the instructions too, and check the answer.
   *
   * @experimental
   */
  readonly answerSchema?: object | undefined
  /**
   * Makes the model call one of the tools. A model that does not support this ignores it.
   *
   * @experimental
   */
  readonly requireToolCall?: boolean | undefined
}

/** Why a turn ended. After `truncated`, `context_full` or `refused`, its tool calls may be cut short: do not run them. */
export type Finish = "stop" | "tool_calls" | "truncated" | "context_full" | "refused"

/** A reply that reached its proper end. Whether it is of any use is for the caller to judge. */
export interface Turn {
  /** May be empty. For a refusal, whatever the model or the provider said about it. */
  readonly text: string
  readonly toolCalls: ReadonlyArray<ToolCall>
  readonly finish: Finish
  /** `turns` is 1. Tokens that the provider did not report count as 0, and so does the cost without a price. */
  readonly usage: Usage
  /**
   * How many of the input tokens were read from the provider's cache, and written to it. Absent if none were.
   *
   * @experimental
   */
  readonly cache?: { readonly readTokens: number; readonly writtenTokens: number } | undefined
  /**
   * Goes back on this turn's assistant message.
   *
   * @experimental
   */
  readonly state?: ProviderState | undefined
}

/** What a million tokens cost, in whichever currency you report. */
export interface Price {
  readonly input: number
  readonly output: number
  /** For input that was read from the provider's cache. Default: `input`. */
  readonly cachedInput?: number | undefined
  /** For input that was written to the provider's cache. Default: 1.25 times `input`, as Anthropic charges. */
  readonly cacheWrite?: number | undefined
}

/**
 * The optional parts of a `Request` that a model is known to follow.
 *
 * @experimental
 */
export interface Supports {
  readonly answerSchema?: boolean | undefined
  readonly requireToolCall?: boolean | undefined
}

/**
 * What else a model can tell its caller during a turn. It need use none of them.
 *
 * @experimental
 */
export interface TurnHooks {
  /** Run in place of `alive` for a keep-alive, which shows only that the connection is open. */
  readonly keptAlive?: Effect.Effect<void> | undefined
  /** Takes the turn's usage so far whenever the provider states it, so that a turn that then fails is still counted. */
  readonly onUsage?: ((soFar: Usage) => void) | undefined
  /** Takes each piece of the turn's `text` as it arrives. If it is not called, listeners get the text at the end. */
  readonly onText?: ((piece: string) => void) | undefined
}

/**
 * A language model. Write an object of this shape to add a provider. The agent that calls it adds retries, timeouts and
 * the ledger.
 */
export interface Model<R = never> {
  /** The provider's name for the model. */
  readonly name: string
  /**
   * Whose API it speaks, in OpenTelemetry's words, such as `openai` or `anthropic`. With `name`, it identifies the model
   * whatever its address.
   *
   * @experimental
   */
  readonly provider?: string | undefined
  /**
   * Default: neither.
   *
   * @experimental
   */
  readonly supports?: Supports | undefined
  /** Names the ledger source and the circuit, so it differs between endpoints and holds no credential. */
  readonly source: string
  /** Credentials to mask wherever they are echoed. */
  readonly secrets: ReadonlyArray<Secret>
  /**
   * The most tokens, in and out, that agents spend on it in any minute. Models with the same `source` and `secrets`
   * share one allowance. Default: no limit. Each is held to its own figure. A model without one is not counted, nor is
   * a direct call of `turn`.
   *
   * @experimental
   */
  readonly tokensPerMinute?: number | undefined
  /**
   * Set by `failover`. An agent gives its turns to these models, and not to `turn`, so that each is recorded as itself.
   *
   * @experimental
   */
  readonly chain?: ReadonlyArray<Model<R>> | undefined
  /** Takes one turn, with no retry and no timeout, and runs `alive` whenever a piece of the reply arrives. */
  readonly turn: (request: Request, alive: Effect.Effect<void>, hooks?: TurnHooks) => Effect.Effect<Turn, Failure, R>
}

/** One model under two keys has one source, but a dead key must open only its own circuit. */
const withOwnSource = <R>(model: Model<R>, index: number, all: ReadonlyArray<Model<R>>): Model<R> =>
  all.slice(0, index).some(({ source }) => source === model.source)
    ? { ...model, source: `${model.source} (backup ${index})`, turn: (...args) => model.turn(...args) }
    : model

/** Two services may serve a model under one name. The backup's state gets a tag of its own, so neither sees the other's. */
const withOwnState = <R>(model: Model<R>, _: number, all: ReadonlyArray<Model<R>>): Model<R> => {
  const first = all.find(({ name }) => name === model.name)
  if (first?.source === model.source) return model
  const prefix = `backup ${all.findIndex(({ source }) => source === model.source)}: `
  const untagged = (message: Message): Message => {
    if (message.role !== "assistant") return message
    const { state, ...rest } = message
    return state?.provider.startsWith(prefix)
      ? { ...rest, state: { ...state, provider: state.provider.slice(prefix.length) } }
      : rest
  }
  const tagged = (turn: Turn): Turn =>
    turn.state ? { ...turn, state: { ...turn.state, provider: prefix + turn.state.provider } } : turn
  return {
    ...model,
    turn: (request, ...rest) =>
      Effect.map(model.turn({ ...request, messages: request.messages.map(untagged) }, ...rest), tagged)
  }
}

/**
 * Makes a model whose turn goes to the next of these when one is down or denies access.
 *
 * The conversation goes on, so no tool runs again. A refusal is never taken to a backup. Each model keeps its own
 * source, price, circuit, pace and tokens a minute. One that is only waiting for its pace or its tokens is waited for,
 * and the last one left is retried as if there were no backup.
 *
 * @example
 * ```ts
 * import { Agent, Model } from "@understudy/agents"
 *
 * declare const primary: Model.Model
 * declare const backup: Model.Model
 *
 * const writer = Agent.make({ name: "writer", model: Model.failover([primary, backup]) })
 * ```
 */
export const failover = <M extends Model<unknown>>(
  models: ReadonlyArray<M>
): Model<M extends Model<infer R> ? R : never> => {
  const isList: boolean = Array.isArray(models) && models.every(Predicate.hasProperty("turn"))
  // Each model's requirements are among those of the result.
  const given = (isList ? models : []) as ReadonlyArray<Model<unknown>> as ReadonlyArray<Model>
  const chain = given
    .flatMap((model) => model.chain ?? model)
    .map(withOwnState)
    .map(withOwnSource)
  const [first, ...backups] = chain
  if (!first) return reject("Model.failover", "it needs a list of one or more models, such as [primary, backup]")
  return {
    name: first.name,
    source: first.source,
    secrets: chain.flatMap(({ secrets }) => secrets),
    chain,
    turn: (...args) =>
      backups.reduce((tried, backup) => Effect.catchIf(tried, movesOn, () => backup.turn(...args)), first.turn(...args))
  }
}
