/** The parts of Claude Code's `stream-json` events that are read. Every enumeration is open. */
import * as Schema from "effect/Schema"
import { maybe } from "../json.js"
import { Content } from "./dialect.js"

const text = maybe(Schema.String)
const number = maybe(Schema.Number)

/** What is read of a block in a saved transcript too. */
export const blockFields = { type: Schema.String, text, name: text, tool_use_id: text, is_error: maybe(Schema.Boolean) }

const Block = Schema.Struct({
  ...blockFields,
  id: text,
  input: Schema.optional(Schema.Unknown),
  content: maybe(
    Schema.Union(
      Content,
      Schema.transform(Schema.Unknown, Schema.String, {
        decode: (other) => JSON.stringify(other),
        encode: (json) => json
      })
    )
  )
})

const Tokens = Schema.Struct({
  input_tokens: number,
  output_tokens: number,
  cache_read_input_tokens: number,
  cache_creation_input_tokens: number
})

export type Tokens = typeof Tokens.Type

const Assistant = Schema.Struct({
  type: Schema.Literal("assistant"),
  message: Schema.Struct({ id: text, content: Schema.Array(Block), usage: maybe(Tokens) }),
  parent_tool_use_id: text,
  error: text
})

export type Assistant = typeof Assistant.Type

const User = Schema.Struct({
  type: Schema.Literal("user"),
  message: Schema.Struct({ content: Schema.Union(Schema.Array(Block), Schema.String) }),
  parent_tool_use_id: text,
  tool_use_result: Schema.optional(Schema.Unknown),
  /** Claude Code wrote it. A saved transcript says `isMeta`. */
  isSynthetic: maybe(Schema.Boolean),
  isMeta: maybe(Schema.Boolean)
})

export type User = typeof User.Type

const System = Schema.Struct({
  type: Schema.Literal("system"),
  subtype: Schema.String,
  session_id: text,
  error: text,
  error_status: number,
  attempt: number,
  retry_delay_ms: number,
  usage_limit: maybe(Schema.Struct({ resets_at: number })),
  tool_use_id: text,
  status: text,
  summary: text,
  task_id: text,
  turn_limit: Schema.optional(Schema.Unknown),
  report_message_uuids: Schema.optional(Schema.Unknown)
})

export type System = typeof System.Type

const RateLimit = Schema.Struct({
  type: Schema.Literal("rate_limit_event"),
  rate_limit_info: Schema.Struct({ status: Schema.String, resetsAt: number })
})

const ModelTokens = Schema.Struct({
  inputTokens: number,
  outputTokens: number,
  cacheReadInputTokens: number,
  cacheCreationInputTokens: number
})

const Result = Schema.Struct({
  type: Schema.Literal("result"),
  subtype: Schema.String,
  session_id: text,
  is_error: maybe(Schema.Boolean),
  result: text,
  structured_output: Schema.optional(Schema.Unknown),
  errors: maybe(Schema.Array(Schema.String)),
  api_error_status: number,
  stop_reason: text,
  terminal_reason: text,
  num_turns: number,
  total_cost_usd: number,
  usage: maybe(Tokens),
  modelUsage: maybe(Schema.Record({ key: Schema.String, value: ModelTokens })),
  permission_denials: maybe(
    Schema.Array(
      Schema.Struct({
        tool_name: Schema.String,
        tool_use_id: Schema.String,
        tool_input: Schema.optional(Schema.Unknown),
        auto_mode_unchecked: Schema.optional(Schema.Unknown)
      })
    )
  )
})

export type Result = typeof Result.Type

export const decode = Schema.decodeUnknownOption(
  Schema.parseJson(Schema.Union(Assistant, User, System, RateLimit, Result))
)
