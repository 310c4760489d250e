/** A reply of the Messages API, as the parts of `effect/ai`. */
import type * as Response from "effect/ai/Response"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"

type Block =
  | { type: "text"; text: string }
  | { type: "thinking"; thinking: string; signature: string }
  | { type: "tool_use"; id: string; name: string; input: unknown }

export interface Message {
  content: Array<Block>
  stop_reason: string
  usage: Partial<Record<`${"input" | "output" | "cache_read_input" | "cache_creation_input"}_tokens`, number>>
}

export type Event =
  | { type: "message_start"; message: Message }
  | { type: "content_block_start"; index: number; content_block: Block }
  | { type: "content_block_delta"; index: number; delta: Partial<Record<string, string>> }
  | { type: "content_block_stop"; index: number }
  | { type: "message_delta"; delta: Pick<Message, "stop_reason">; usage: Message["usage"] }
  | { type: "message_stop" | "ping" }
  | { type: "error"; error: unknown }

const reasons: Record<string, Response.FinishReason> = {
  end_turn: "stop",
  max_tokens: "length",
  refusal: "content-filter",
  tool_use: "tool-calls"
}

const finish = ({ stop_reason, usage }: Omit<Message, "content">): Response.FinishPartEncoded => {
  const { input_tokens: uncached = 0, cache_read_input_tokens: cacheRead = 0 } = usage
  const cacheWrite = usage.cache_creation_input_tokens ?? 0
  const inputTokens = { uncached, cacheRead, cacheWrite, total: uncached + cacheRead + cacheWrite }
  return {
    type: "finish",
    reason: reasons[stop_reason] ?? "unknown",
    usage: { inputTokens, outputTokens: { total: usage.output_tokens } },
    metadata: { anthropic: { usage } }
  }
}

const signed = (signature: string) => ({ anthropic: { info: { type: "thinking", signature } } })

const partOf = (block: Block): Response.PartEncoded =>
  block.type === "text"
    ? { type: "text", text: block.text }
    : block.type === "thinking"
      ? { type: "reasoning", text: block.thinking, metadata: signed(block.signature) }
      : { type: "tool-call", id: block.id, name: block.name, params: block.input }

export const partsOf = (message: Message) => [...message.content.map(partOf), finish(message)]

const parse = Schema.decodeOption(Schema.fromJsonString(Schema.Unknown))

/** Reads the events of one stream. Arguments that are not JSON are passed on as text, as `effect/ai` asks. */
export const reader = () => {
  const calls = new Map<number, { id: string; name: string; json: string }>()
  let ending: Omit<Message, "content"> = { stop_reason: "", usage: {} }
  return (event: Event): Array<Response.StreamPartEncoded> => {
    switch (event.type) {
      case "message_start":
        ending = event.message
        return []
      case "content_block_start": {
        if (event.content_block.type !== "tool_use") return []
        const { id, name } = event.content_block
        calls.set(event.index, { id, name, json: "" })
        return [{ type: "tool-params-start", id, name }]
      }
      case "content_block_delta": {
        const { text, thinking = "", signature, partial_json = "" } = event.delta
        const [id, call] = [String(event.index), calls.get(event.index)]
        if (text !== undefined) return [{ type: "text-delta", id, delta: text }]
        if (!call)
          return [{ type: "reasoning-delta", id, delta: thinking, metadata: signature ? signed(signature) : {} }]
        call.json += partial_json
        return [{ type: "tool-params-delta", id: call.id, delta: partial_json }]
      }
      case "content_block_stop":
        return Option.toArray(Option.fromNullishOr(calls.get(event.index))).map(({ id, name, json }) => ({
          type: "tool-call",
          id,
          name,
          params: Option.getOrElse(parse(json || "{}"), () => json)
        }))
      case "message_delta":
        ending = { ...event.delta, usage: { ...ending.usage, ...event.usage } }
        return []
      case "message_stop":
        return [finish(ending)]
      case "error":
        return [{ type: "error", error: event.error }]
      case "ping":
        return []
    }
  }
}
