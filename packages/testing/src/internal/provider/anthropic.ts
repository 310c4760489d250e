/** The server's side of Anthropic Messages. */
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { event, pieces, type Protocol, textOf } from "./protocol.js"
import type { ErrorKind, Finish, Message, Request, Turn } from "./step.js"

const JsonObject = Schema.Record({ key: Schema.String, value: Schema.Unknown })
const Words = Schema.String.pipe(Schema.pattern(/\S/, { message: () => "text must not be blank" }))
const Text = Schema.Struct({ type: Schema.Literal("text"), text: Words })
const ToolUse = Schema.Struct({
  type: Schema.Literal("tool_use"),
  id: Schema.String,
  name: Schema.String,
  input: JsonObject
})
const ToolResult = Schema.Struct({
  type: Schema.Literal("tool_result"),
  tool_use_id: Schema.String,
  content: Schema.optional(Schema.Union(Schema.String, Schema.Array(Text))),
  is_error: Schema.optional(Schema.Boolean)
})
const Entry = Schema.Union(
  Schema.Struct({
    role: Schema.Literal("user"),
    content: Schema.Union(Words, Schema.NonEmptyArray(Schema.Union(Text, ToolResult)))
  }),
  Schema.Struct({
    role: Schema.Literal("assistant"),
    content: Schema.Union(Words, Schema.NonEmptyArray(Schema.Union(Text, ToolUse)))
  })
)
const Body = Schema.Struct({
  model: Schema.String,
  max_tokens: Schema.Int.pipe(Schema.positive()),
  stream: Schema.optional(Schema.Boolean),
  system: Schema.optional(Schema.Union(Schema.String, Schema.Array(Text))),
  messages: Schema.Array(Entry),
  tools: Schema.optional(
    Schema.Array(
      Schema.Struct({ name: Schema.String, description: Schema.optional(Schema.String), input_schema: JsonObject })
    )
  )
})

const toMessages = (entry: typeof Entry.Type): ReadonlyArray<Message> => {
  if (entry.role === "assistant") {
    const calls = typeof entry.content === "string" ? [] : entry.content.filter((block) => block.type === "tool_use")
    const toolCalls = calls.map(({ id, input, name }) => ({ id, name, arguments: JSON.stringify(input) }))
    return [{ role: "assistant", text: textOf(entry.content), toolCalls }]
  }
  if (typeof entry.content === "string") return [{ role: "user", text: entry.content }]
  return entry.content.map((block) =>
    block.type === "text"
      ? { role: "user", text: block.text }
      : {
          role: "tool",
          callId: block.tool_use_id,
          text: textOf(block.content ?? ""),
          ...(block.is_error === true && { isError: true })
        }
  )
}

const stopReasons: Record<Finish, string> = {
  stop: "end_turn",
  tool_calls: "tool_use",
  truncated: "max_tokens",
  context_full: "model_context_window_exceeded",
  refused: "refusal"
}

const errors: Record<ErrorKind, readonly [status: number, type: string, message: string]> = {
  invalid: [400, "invalid_request_error", "Invalid request"],
  unauthorized: [401, "authentication_error", "invalid x-api-key"],
  quota: [400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API."],
  overflow: [400, "invalid_request_error", "prompt is too long: 210000 tokens > 200000 maximum"],
  overloaded: [529, "overloaded_error", "Overloaded"],
  rateLimited: [429, "rate_limit_error", "This request would exceed your rate limit of requests per minute."]
}

const usage = (turn: Turn): object => ({
  input_tokens: turn.usage.inputTokens - turn.usage.cachedInputTokens,
  cache_read_input_tokens: turn.usage.cachedInputTokens,
  cache_creation_input_tokens: 0,
  cache_creation: null,
  output_tokens: turn.usage.outputTokens,
  server_tool_use: null,
  service_tier: "standard"
})

const message = (request: Request, fields: object): object => ({
  id: "msg_fake",
  type: "message",
  role: "assistant",
  model: request.model,
  stop_sequence: null,
  ...fields
})

const parseJson = Schema.decodeOption(Schema.parseJson())

/** Each content block in three forms: complete, as a stream opens it, and the deltas that fill it. */
const blocks = (turn: Turn): ReadonlyArray<{ whole: object; start: object; deltas: ReadonlyArray<object> }> => [
  ...(turn.text === "" ? [] : [turn.text]).map((text) => ({
    whole: { type: "text", text },
    start: { type: "text", text: "" },
    deltas: pieces(text).map((text) => ({ type: "text_delta", text }))
  })),
  ...turn.toolCalls.map(({ arguments: text, id, name }) => ({
    whole: { type: "tool_use", id, name, input: Option.getOrElse(parseJson(text), () => text) },
    start: { type: "tool_use", id, name, input: {} },
    deltas: pieces(text).map((partial_json) => ({ type: "input_json_delta", partial_json }))
  }))
]

const named = (type: string, fields: object = {}): string => event(type, { type, ...fields })

export const anthropic: Protocol = {
  api: "anthropic",
  path: /\/v1\/messages$/,
  decode: (json) =>
    Either.map(Schema.decodeUnknownEither(Body)(json), (body) => ({
      model: body.model,
      stream: body.stream ?? false,
      instructions: textOf(body.system ?? ""),
      messages: body.messages.flatMap(toMessages),
      tools: (body.tools ?? []).map(({ description = "", input_schema, name }) => ({
        name,
        description,
        parameters: input_schema
      })),
      maxOutputTokens: body.max_tokens
    })),
  whole: (turn, request) =>
    message(request, {
      content: blocks(turn).map((block) => block.whole),
      stop_reason: stopReasons[turn.finish],
      usage: usage(turn)
    }),
  events: (turn, request) => ({
    content: [
      named("message_start", {
        message: message(request, { content: [], stop_reason: null, usage: { ...usage(turn), output_tokens: 1 } })
      }),
      named("ping"),
      ...blocks(turn).flatMap((block, index) => [
        named("content_block_start", { index, content_block: block.start }),
        ...block.deltas.map((delta) => named("content_block_delta", { index, delta })),
        named("content_block_stop", { index })
      ])
    ],
    ending: [
      named("message_delta", {
        delta: { stop_reason: stopReasons[turn.finish], stop_sequence: null },
        usage: usage(turn)
      }),
      named("message_stop")
    ]
  }),
  error: (kind, custom) => {
    const [status, type, message] = errors[kind]
    return { status, body: { type: "error", error: { type, message: custom ?? message }, request_id: "req_fake" } }
  },
  errorEvent: "error"
}
