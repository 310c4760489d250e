/** Reads Anthropic Messages replies. Only the fields that are used are checked, so new ones do no harm. */
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { maybe } from "../json.js"
import * as Draft from "./draft.js"
import { type Reader, type Reading, Tokens, typeOf } from "./protocol.js"
import type { Entry } from "./state.js"

const texts = { text: maybe(Schema.String), thinking: maybe(Schema.String), signature: maybe(Schema.String) }
const Block = Schema.Struct({
  type: Schema.String,
  ...texts,
  data: maybe(Schema.Unknown),
  id: maybe(Schema.String),
  name: maybe(Schema.String),
  input: maybe(Schema.Unknown)
})
type Block = typeof Block.Type

const Delta = Schema.Struct({ type: Schema.String, ...texts, partial_json: maybe(Schema.String) })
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
  Schema.Struct({ type: Schema.Literal("content_block_delta"), index: Schema.Number, delta: Delta }),
  Schema.Struct({ type: Schema.Literal("message_delta"), delta: Stop, usage: maybe(Usage) }),
  Schema.Struct({ type: Schema.Literal("message_stop") })
)
const isKnown = Schema.is(Schema.Union(...Event.members.map((member) => member.fields.type)))
const decodeEvent = Schema.decodeUnknownEither(Event)
const decodeWhole = Schema.decodeUnknownEither(Whole)

const endings = new Map<string, Draft.Ending>([
  ["end_turn", "stop"],
  ["stop_sequence", "stop"],
  ["tool_use", "tool_calls"],
  ["max_tokens", "truncated"],
  ["pause_turn", "truncated"],
  ["compaction", "truncated"],
  ["model_context_window_exceeded", "context_full"],
  ["refusal", "refused"]
])

const addBlock = (draft: Draft.Draft, block: Block, slot: number): Draft.Draft =>
  block.type === "text"
    ? Draft.addText(draft, block.text ?? "")
    : block.type === "tool_use"
      ? Draft.addCall(draft, {
          slot,
          id: block.id ?? "",
          name: block.name ?? "",
          arguments: Draft.argumentText(block.input)
        })
      : draft

const outlineOf = ({ type, text, thinking, signature, data }: Block): ReadonlyArray<Entry> => {
  switch (type) {
    case "text":
      return [{ kind: "text", fields: {}, length: text?.length ?? 0 }]
    case "tool_use":
      return [{ kind: "call", fields: {} }]
    case "thinking":
      return [{ kind: "reasoning", fields: { type, thinking: thinking ?? "", signature: signature ?? "" } }]
    case "redacted_thinking":
      return [{ kind: "reasoning", fields: { type, data } }]
    default:
      return []
  }
}

/** Counts are totals so far. A later event may leave some out, and some gateways send zeros for all the input. */
const addUsage = (draft: Draft.Draft, usage: typeof Usage.Type | null | undefined): Draft.Draft => {
  const outputTokens = Math.max(draft.outputTokens, usage?.output_tokens ?? 0)
  if (!(usage?.input_tokens || usage?.cache_read_input_tokens || usage?.cache_creation_input_tokens)) {
    return { ...draft, outputTokens }
  }
  const fresh = usage.input_tokens ?? draft.inputTokens - draft.cachedTokens - draft.cacheWriteTokens
  const cachedTokens = usage.cache_read_input_tokens ?? draft.cachedTokens
  const cacheWriteTokens = usage.cache_creation_input_tokens ?? draft.cacheWriteTokens
  return {
    ...draft,
    inputTokens: fresh + cachedTokens + cacheWriteTokens,
    cachedTokens,
    cacheWriteTokens,
    outputTokens
  }
}

const end = (counted: Draft.Draft, blocks: ReadonlyArray<Block>, stop: typeof Stop.Type): Draft.Draft => {
  const draft = Draft.end(blocks.reduce(addBlock, counted), stop.stop_reason, endings.get(stop.stop_reason ?? ""))
  const explanation = draft.finish === "refused" ? stop.stop_details?.explanation : undefined
  return { ...draft, text: draft.text || (explanation ?? ""), outline: blocks.flatMap(outlineOf) }
}

export const whole = (json: unknown): Reading =>
  Either.map(decodeWhole(json), (reply) => end(addUsage(Draft.empty, reply.usage), reply.content, reply))

const extend = (block: Block, delta: typeof Delta.Type): Block => {
  switch (delta.type) {
    case "text_delta":
      return { ...block, text: (block.text ?? "") + (delta.text ?? "") }
    case "thinking_delta":
      return { ...block, thinking: (block.thinking ?? "") + (delta.thinking ?? "") }
    case "signature_delta":
      return { ...block, signature: (block.signature ?? "") + (delta.signature ?? "") }
    default:
      // A stream opens a call with the object `{}`, and then sends the real arguments as text.
      return delta.partial_json
        ? { ...block, input: (typeof block.input === "string" ? block.input : "") + delta.partial_json }
        : block
  }
}

/** A stream ends properly with a stop reason and then `message_stop`. */
export const reader = (said: (piece: string) => void): Reader => {
  const blocks: Array<Block> = []
  /** Where the latest block with each index is. Some gateways use an index twice. */
  const positions = new Map<number, number>()
  let stop: typeof Stop.Type | undefined
  let stopped = false

  const open = (index: number, block: Block): void => void positions.set(index, blocks.push(block) - 1)

  const step = (draft: Draft.Draft, event: typeof Event.Type): Draft.Draft => {
    switch (event.type) {
      case "message_start":
        return addUsage(draft, event.message.usage)
      case "content_block_start":
        open(event.index, event.content_block)
        if (event.content_block.type === "text") said(event.content_block.text ?? "")
        return draft
      case "content_block_delta": {
        const position = positions.get(event.index) ?? -1
        const block = blocks[position]
        if (event.delta.type === "text_delta") said(event.delta.text ?? "")
        // Text is never lost, even if its block was not opened.
        if (event.delta.type === "text_delta" && block?.type !== "text")
          open(event.index, { type: "text", text: event.delta.text })
        else if (block) blocks[position] = extend(block, event.delta)
        return draft
      }
      case "message_delta":
        if (event.delta.stop_reason) stop = event.delta
        return addUsage(draft, event.usage)
      case "message_stop":
        stopped = true
        return stop === undefined ? draft : end(draft, blocks, stop)
    }
  }

  return {
    isLast: () => stopped,
    isProgress: (json) => typeOf(json) === "content_block_delta",
    read: (draft, json) =>
      isKnown(typeOf(json)) ? Either.map(decodeEvent(json), (event) => step(draft, event)) : Either.right(draft)
  }
}
