/** Reads Anthropic Messages replies. Only the fields that are used are checked, so new ones do no harm. */
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { maybe } from "../json.js"
import * as Draft from "./draft.js"
import { type Reader, type Reading, Tokens } from "./protocol.js"

const Block = Schema.Struct({
  type: Schema.String,
  text: maybe(Schema.String),
  id: maybe(Schema.String),
  name: maybe(Schema.String),
  input: maybe(Schema.Unknown)
})
const Usage = Schema.Struct({
  input_tokens: Tokens,
  cache_read_input_tokens: Tokens,
  cache_creation_input_tokens: Tokens,
  output_tokens: Tokens
})
const Stop = Schema.Struct({
  stop_reason: maybe(Schema.String),
  stop_details: maybe(Schema.Struct({ explanation: maybe(Schema.String) }))
})
const Whole = Schema.Struct({ ...Stop.fields, content: Schema.Array(Block), usage: maybe(Usage) })

const Event = Schema.Union(
  Schema.Struct({ type: Schema.Literal("message_start"), message: Schema.Struct({ usage: maybe(Usage) }) }),
  Schema.Struct({ type: Schema.Literal("content_block_start"), index: Schema.Number, content_block: Block }),
  Schema.Struct({
    type: Schema.Literal("content_block_delta"),
    index: Schema.Number,
    delta: Schema.Struct({ type: Schema.String, text: maybe(Schema.String), partial_json: maybe(Schema.String) })
  }),
  Schema.Struct({ type: Schema.Literal("message_delta"), delta: Stop, usage: maybe(Usage) }),
  Schema.Struct({ type: Schema.Literal("message_stop") })
)
const known = new Set<unknown>(Event.members.map((member) => member.fields.type.literals[0]))
const decodeType = Schema.decodeUnknownEither(Schema.Struct({ type: maybe(Schema.Unknown) }))
const decodeEvent = Schema.decodeUnknownEither(Event)
const decodeWhole = Schema.decodeUnknownEither(Whole)

/** Any other stop reason is a natural end. */
const endings = new Map<unknown, Draft.Ending>([
  ["max_tokens", "truncated"],
  ["pause_turn", "truncated"],
  ["model_context_window_exceeded", "context_full"],
  ["refusal", "refused"],
  ["server_timeout", "abandoned"],
  ["schema_enforcement_failed", "abandoned"]
])

const addBlock = (draft: Draft.Draft, block: typeof Block.Type, slot: number): Draft.Draft =>
  block.type === "text"
    ? Draft.addText(draft, block.text ?? "")
    : block.type === "tool_use"
      ? Draft.addCall(draft, {
          slot,
          id: block.id ?? "",
          name: block.name ?? "",
          // A stream opens a call with `{}`, and then sends the real arguments.
          arguments: Draft.argumentText(block.input).replace(/^\{\}$/, "")
        })
      : draft

/** Counts are totals so far, and a later event may leave some out. */
const addUsage = (draft: Draft.Draft, usage: typeof Usage.Type | null | undefined): Draft.Draft => {
  const cached = usage?.cache_read_input_tokens ?? 0
  const input = (usage?.input_tokens ?? 0) + cached + (usage?.cache_creation_input_tokens ?? 0)
  return {
    ...draft,
    inputTokens: Math.max(draft.inputTokens, input),
    cachedTokens: Math.max(draft.cachedTokens, cached),
    outputTokens: Math.max(draft.outputTokens, usage?.output_tokens ?? 0)
  }
}

const end = (draft: Draft.Draft, stop: typeof Stop.Type): Draft.Draft => {
  const finish = endings.get(stop.stop_reason) ?? "stop"
  const explanation = finish === "refused" ? stop.stop_details?.explanation : undefined
  return { ...draft, finish, text: draft.text || (explanation ?? "") }
}

export const whole = (json: unknown): Reading =>
  Either.map(decodeWhole(json), (reply) =>
    end(addUsage(reply.content.reduce(addBlock, Draft.empty), reply.usage), reply)
  )

/** A stream ends properly with a stop reason and then `message_stop`. */
export const reader = (): Reader => {
  let stop: typeof Stop.Type | undefined
  let stopped = false

  const step = (draft: Draft.Draft, event: typeof Event.Type): Draft.Draft => {
    switch (event.type) {
      case "message_start":
        return addUsage(draft, event.message.usage)
      case "content_block_start":
        return addBlock(draft, event.content_block, event.index)
      case "content_block_delta":
        return event.delta.type === "text_delta"
          ? Draft.addText(draft, event.delta.text ?? "")
          : Draft.addArguments(draft, event.index, event.delta.partial_json ?? "")
      case "message_delta":
        if (event.delta.stop_reason) stop = event.delta
        return addUsage(draft, event.usage)
      case "message_stop":
        stopped = true
        return stop === undefined ? draft : end(draft, stop)
    }
  }

  return {
    isLast: () => stopped,
    read: (draft, json) =>
      Either.flatMap(decodeType(json), ({ type }) =>
        known.has(type) ? Either.map(decodeEvent(json), (event) => step(draft, event)) : Either.right(draft)
      )
  }
}
