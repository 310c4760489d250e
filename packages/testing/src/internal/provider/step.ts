/** The fake provider's requests and replies, in a form that is the same for every protocol. */
import type * as Redacted from "effect/Redacted"

/** A tool call in a conversation, with its arguments as text. */
export interface ToolCall {
  readonly id: string
  readonly name: string
  readonly arguments: string
}

/**
 * An image or a PDF, with its bytes in base64.
 *
 * @experimental
 */
export interface Media {
  readonly mediaType: string
  readonly data: string
}

/** A message in a conversation. */
export type Message =
  | { readonly role: "user"; readonly text: string; readonly media?: ReadonlyArray<Media> }
  | {
      readonly role: "assistant"
      readonly text: string
      readonly toolCalls: ReadonlyArray<ToolCall>
      /** The reasoning and the signature that came back with it, if any did. */
      readonly reasoning?: string
      readonly signature?: string
    }
  | {
      readonly role: "tool"
      readonly callId: string
      readonly text: string
      readonly isError?: boolean
      readonly media?: ReadonlyArray<Media>
    }

/** The part of a request that is in its body. */
export interface Conversation {
  readonly model: string
  readonly stream: boolean
  /** Empty if there are none. */
  readonly instructions: string
  readonly messages: ReadonlyArray<Message>
  readonly tools: ReadonlyArray<{ readonly name: string; readonly description: string; readonly parameters: object }>
  readonly maxOutputTokens: number | undefined
}

/** A request, in the same shape whichever protocol carried it. */
export interface Request extends Conversation {
  readonly api: "anthropic" | "openai"
  /**
   * True for OpenAI's Responses API. Absent for its chat completions, and for Anthropic.
   *
   * @experimental
   */
  readonly isResponses?: boolean | undefined
  /** How many turns the model has taken in this conversation. A retry has the same number. */
  readonly turn: number
  readonly apiKey: Redacted.Redacted<string> | undefined
  /** Without the two headers that carry the key. */
  readonly headers: Readonly<Record<string, string>>
  /** The JSON as it was sent. */
  readonly body: Readonly<Record<string, unknown>>
}

export type Finish = "stop" | "tool_calls" | "truncated" | "context_full" | "refused"

export interface Tokens {
  /** Includes `cachedInputTokens` and `cacheWriteTokens`. */
  readonly inputTokens: number
  readonly outputTokens: number
  readonly cachedInputTokens?: number
  readonly cacheWriteTokens?: number
}

/** What the model says in one turn. */
export interface Reply {
  readonly text?: string
  /** What it thinks first. If it calls a tool, a later request must bring this back as the protocol requires. */
  readonly reasoning?: string
  /**
   * What it says it is about to do. Only Responses has a place for this.
   *
   * @experimental
   */
  readonly commentary?: string
  /** Arguments that are a string are sent as they stand. Ids default to `call_1`, `call_2`… in each conversation. */
  readonly toolCalls?: ReadonlyArray<{ readonly name: string; readonly arguments?: unknown; readonly id?: string }>
  /** Default: `tool_calls` if there are any, else `stop`. */
  readonly finish?: Finish
  /** Default: 10 tokens in and 5 out. */
  readonly usage?: Tokens
}

/** A reply with its defaults filled in. */
export interface Turn extends Pick<Reply, "reasoning" | "commentary"> {
  readonly text: string
  readonly toolCalls: ReadonlyArray<ToolCall>
  readonly finish: Finish
  readonly usage: Required<Tokens>
}

export type Breakage = "stall" | "cut" | "errorEvent" | "endEarly"

export type ErrorKind = "invalid" | "unauthorized" | "quota" | "overflow" | "overloaded" | "rateLimited"

export type Headers = Readonly<Record<string, string>>

/** What the provider does with one request. A string is a plain answer. */
export type Step =
  | string
  | { readonly _tag: "Reply"; readonly reply: Reply; readonly breakage?: Breakage }
  | { readonly _tag: "Error"; readonly kind: ErrorKind; readonly message?: string; readonly headers?: Headers }
  | { readonly _tag: "Status"; readonly status: number; readonly headers: Headers; readonly body: unknown }
  | { readonly _tag: "Hang" }

export const toTurn = (reply: Reply, request: Conversation): Turn => {
  const earlier = request.messages.flatMap((message) => (message.role === "assistant" ? message.toolCalls : [])).length
  const toolCalls = (reply.toolCalls ?? []).map((call, index) => ({
    id: call.id ?? `call_${earlier + index + 1}`,
    name: call.name,
    arguments: typeof call.arguments === "string" ? call.arguments : JSON.stringify(call.arguments ?? {})
  }))
  return {
    ...reply,
    text: reply.text ?? "",
    toolCalls,
    finish: reply.finish ?? (toolCalls.length > 0 ? "tool_calls" : "stop"),
    usage: { inputTokens: 10, outputTokens: 5, cachedInputTokens: 0, cacheWriteTokens: 0, ...reply.usage }
  }
}
