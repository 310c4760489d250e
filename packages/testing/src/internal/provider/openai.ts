/** The server's side of OpenAI chat completions. */
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { event, pieces, type Protocol, textOf } from "./protocol.js"
import type { ErrorKind, Finish, Message, Request, Turn } from "./step.js"

const Content = Schema.Union(
  Schema.String,
  Schema.Array(Schema.Struct({ type: Schema.Literal("text"), text: Schema.String }))
)
const Limit = Schema.optional(Schema.NullOr(Schema.Int.pipe(Schema.positive())))
const Call = Schema.Struct({
  id: Schema.String,
  type: Schema.Literal("function"),
  function: Schema.Struct({ name: Schema.String, arguments: Schema.String })
})
const Entry = Schema.Union(
  Schema.Struct({ role: Schema.Literal("system", "developer", "user"), content: Content }),
  Schema.Struct({
    role: Schema.Literal("assistant"),
    content: Schema.optional(Schema.NullOr(Content)),
    tool_calls: Schema.optional(Schema.NonEmptyArray(Call))
  }),
  Schema.Struct({ role: Schema.Literal("tool"), tool_call_id: Schema.String, content: Content })
)
const Tool = Schema.Struct({
  type: Schema.Literal("function"),
  function: Schema.Struct({
    name: Schema.String,
    description: Schema.optional(Schema.String),
    parameters: Schema.optional(Schema.Record({ key: Schema.String, value: Schema.Unknown }))
  })
})
const Body = Schema.Struct({
  model: Schema.String,
  max_tokens: Limit,
  max_completion_tokens: Limit,
  stream: Schema.optional(Schema.NullOr(Schema.Boolean)),
  messages: Schema.Array(Entry),
  tools: Schema.optional(Schema.NonEmptyArray(Tool))
})

const toMessages = (entry: typeof Entry.Type): ReadonlyArray<Message> => {
  const text = textOf(entry.content ?? "")
  switch (entry.role) {
    case "user":
      return [{ role: "user", text }]
    case "tool":
      return [{ role: "tool", callId: entry.tool_call_id, text }]
    case "assistant":
      return [{ role: "assistant", text, toolCalls: entry.tool_calls?.map((c) => ({ id: c.id, ...c.function })) ?? [] }]
    default:
      return []
  }
}

/** This protocol cannot tell a full window from the output limit, and marks a refusal by a field of its own. */
const finishReasons: Record<Finish, string> = {
  stop: "stop",
  tool_calls: "tool_calls",
  truncated: "length",
  context_full: "length",
  refused: "stop"
}

const errors: Record<ErrorKind, readonly [status: number, type: string, code: string | null, message: string]> = {
  invalid: [400, "invalid_request_error", null, "Invalid request"],
  unauthorized: [401, "invalid_request_error", "invalid_api_key", "Incorrect API key provided."],
  quota: [429, "insufficient_quota", "insufficient_quota", "You exceeded your current quota."],
  overflow: [400, "invalid_request_error", "context_length_exceeded", "The maximum context length is 128000 tokens."],
  overloaded: [503, "server_error", null, "The engine is currently overloaded, please try again later."],
  rateLimited: [429, "requests", "rate_limit_exceeded", "Rate limit reached on requests per minute."]
}

const usage = ({ usage }: Turn): object => ({
  prompt_tokens: usage.inputTokens,
  completion_tokens: usage.outputTokens,
  total_tokens: usage.inputTokens + usage.outputTokens,
  prompt_tokens_details: { cached_tokens: usage.cachedInputTokens }
})

const finishReason = (turn: Turn): string =>
  turn.finish === "refused" && turn.text === "" ? "content_filter" : finishReasons[turn.finish]

const textField = (turn: Turn): string => (turn.finish === "refused" ? "refusal" : "content")

const envelope = (request: Request, object: string, fields: object): object => ({
  id: "chatcmpl-fake",
  object,
  created: 0,
  model: request.model,
  ...fields
})

const wantsUsage = ({ body }: Request): boolean =>
  Predicate.isRecord(body["stream_options"]) && body["stream_options"]["include_usage"] === true

export const openai: Protocol = {
  api: "openai",
  path: /\/chat\/completions$/,
  decode: (json) =>
    Either.map(Schema.decodeUnknownEither(Body)(json), (body) => ({
      model: body.model,
      stream: body.stream ?? false,
      instructions: body.messages
        .flatMap((entry) => (entry.role === "system" || entry.role === "developer" ? textOf(entry.content) : []))
        .join("\n"),
      messages: body.messages.flatMap(toMessages),
      tools: (body.tools ?? []).map(({ function: { description = "", name, parameters = { type: "object" } } }) => ({
        name,
        description,
        parameters
      })),
      maxOutputTokens: body.max_completion_tokens ?? body.max_tokens ?? undefined
    })),
  whole: (turn, request) => {
    const calls = turn.toolCalls.map(({ id, ...call }) => ({ id, type: "function", function: call }))
    const message = {
      role: "assistant",
      content: null,
      refusal: null,
      [textField(turn)]: turn.text === "" ? null : turn.text,
      ...(calls.length > 0 && { tool_calls: calls })
    }
    const choices = [{ index: 0, message, finish_reason: finishReason(turn) }]
    return envelope(request, "chat.completion", { choices, usage: usage(turn) })
  },
  events: (turn, request) => {
    const chunk = (fields: object): string => event(undefined, envelope(request, "chat.completion.chunk", fields))
    const delta = (delta: object, finish_reason: string | null = null): string =>
      chunk({ choices: [{ index: 0, delta, finish_reason }] })
    return {
      content: [
        delta({ role: "assistant", content: "" }),
        ...pieces(turn.text).map((piece) => delta({ [textField(turn)]: piece })),
        ...turn.toolCalls.flatMap(({ arguments: text, id, name }, index) => [
          delta({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
          ...pieces(text).map((piece) => delta({ tool_calls: [{ index, function: { arguments: piece } }] }))
        ])
      ],
      ending: [
        delta({}, finishReason(turn)),
        ...(wantsUsage(request) ? [chunk({ choices: [], usage: usage(turn) })] : []),
        "data: [DONE]\n\n"
      ]
    }
  },
  error: (kind, custom) => {
    const [status, type, code, message] = errors[kind]
    return { status, body: { error: { message: custom ?? message, type, param: null, code } } }
  },
  errorEvent: undefined
}
