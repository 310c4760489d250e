/** The server's side of OpenAI Responses. It stores nothing, as if every request had `store: false`. */
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { error } from "./openai.js"
import { DataUrl, event, pieces, type Protocol, textOf, withMedia } from "./protocol.js"
import { sign } from "./reasoning.js"
import type { Message, Request, Turn } from "./step.js"

const Content = Schema.Union(
  Schema.String,
  Schema.Array(
    Schema.Union(
      Schema.Struct({ type: Schema.Literal("input_text"), text: Schema.String }),
      Schema.Struct({ type: Schema.Literal("input_image"), image_url: DataUrl }),
      Schema.Struct({ type: Schema.Literal("input_file"), filename: Schema.String, file_data: DataUrl })
    )
  )
)
const messageType = Schema.optional(Schema.Literal("message"))
const Item = Schema.Union(
  Schema.Struct({ type: messageType, role: Schema.Literal("system", "developer", "user"), content: Content }),
  Schema.Struct({
    type: messageType,
    role: Schema.Literal("assistant"),
    phase: Schema.optional(Schema.NullOr(Schema.String)),
    content: Schema.Union(
      Schema.String,
      Schema.Array(Schema.Struct({ type: Schema.Literal("output_text"), text: Schema.String }))
    )
  }),
  Schema.Struct({
    type: Schema.Literal("reasoning"),
    summary: Schema.Array(Schema.Unknown),
    encrypted_content: Schema.String
  }),
  Schema.Struct({
    type: Schema.Literal("function_call"),
    call_id: Schema.String,
    name: Schema.String,
    arguments: Schema.String
  }),
  Schema.Struct({ type: Schema.Literal("function_call_output"), call_id: Schema.String, output: Content })
)
type Item = typeof Item.Type

const Body = Schema.Struct({
  model: Schema.String,
  max_output_tokens: Schema.optional(Schema.NullOr(Schema.Int.pipe(Schema.positive()))),
  stream: Schema.optional(Schema.NullOr(Schema.Boolean)),
  instructions: Schema.optional(Schema.NullOr(Schema.String)),
  input: Schema.Union(Schema.String, Schema.Array(Item)),
  tools: Schema.optional(
    Schema.Array(
      Schema.Struct({
        type: Schema.Literal("function"),
        name: Schema.String,
        description: Schema.optional(Schema.NullOr(Schema.String)),
        parameters: Schema.Record({ key: Schema.String, value: Schema.Unknown })
      })
    )
  )
})

const said = (content: typeof Content.Type): Pick<Message, "text"> => ({
  text: textOf(content),
  ...withMedia(
    typeof content === "string"
      ? []
      : content.flatMap((part) =>
          part.type === "input_text" ? [] : part.type === "input_image" ? part.image_url : part.file_data
        )
  )
})

/** The items of one turn become one assistant message. */
const addItem = (messages: ReadonlyArray<Message>, item: Item): ReadonlyArray<Message> => {
  const last = messages.at(-1)
  const turn = last?.role === "assistant" ? last : ({ role: "assistant", text: "", toolCalls: [] } as const)
  const earlier = turn === last ? messages.slice(0, -1) : messages
  switch (item.type) {
    case "function_call_output":
      return [...messages, { role: "tool", callId: item.call_id, ...said(item.output) }]
    case "function_call":
      return [
        ...earlier,
        { ...turn, toolCalls: [...turn.toolCalls, { id: item.call_id, name: item.name, arguments: item.arguments }] }
      ]
    case "reasoning":
      return [...earlier, { ...turn, signature: item.encrypted_content }]
    case "message":
    case undefined:
      if (item.role !== "assistant")
        return item.role === "user" ? [...messages, { role: "user", ...said(item.content) }] : messages
      return [...earlier, { ...turn, text: turn.text + (item.phase === "commentary" ? "" : textOf(item.content)) }]
  }
}

const instructionsIn = (item: Item): ReadonlyArray<string> =>
  "role" in item && (item.role === "system" || item.role === "developer") ? [textOf(item.content)] : []

/** An item of a reply in three forms: complete, as a stream opens it, and the events that fill it. */
interface Output {
  readonly whole: { readonly id: string; readonly [field: string]: unknown }
  readonly start: object
  readonly deltas: ReadonlyArray<readonly [type: string, fields: object]>
}

const message = (id: string, phase: string, text: string, refused: boolean = false): Output => {
  const part = refused ? { type: "refusal", refusal: "" } : { type: "output_text", text: "", annotations: [] }
  const content = [{ ...part, [refused ? "refusal" : "text"]: text }]
  return {
    whole: { id, type: "message", role: "assistant", status: "completed", phase, content },
    start: { status: "in_progress", content: [] },
    deltas: [
      ["content_part.added", { content_index: 0, part }],
      ...pieces(text).map((delta) => [`${part.type}.delta`, { content_index: 0, delta }] as const)
    ]
  }
}

const reasoningItem = (reasoning: string, request: Request): Output => {
  const { include } = request.body
  const isAsked = Array.isArray(include) && include.includes("reasoning.encrypted_content")
  const encrypted_content = isAsked ? sign(reasoning, request) : null
  return {
    whole: { id: `rs_${request.turn}`, type: "reasoning", summary: [], encrypted_content },
    start: {},
    deltas: []
  }
}

const outputs = ({ reasoning, commentary, text, toolCalls, finish }: Turn, request: Request): ReadonlyArray<Output> => [
  ...(reasoning === undefined ? [] : [reasoningItem(reasoning, request)]),
  ...(commentary === undefined ? [] : [message(`msg_c${request.turn}`, "commentary", commentary)]),
  ...(text === "" ? [] : [message(`msg_${request.turn}`, "final_answer", text, finish === "refused")]),
  ...toolCalls.map(({ id, ...call }) => ({
    whole: { id: `fc_${id}`, type: "function_call", status: "completed", call_id: id, ...call },
    start: { status: "in_progress", arguments: "" },
    deltas: pieces(call.arguments).map((delta) => ["function_call_arguments.delta", { delta }] as const)
  }))
]

/** As in chat completions, a full window looks like the output limit. */
const incompleteReason = ({ finish, text }: Turn): string | undefined =>
  finish === "truncated" || finish === "context_full"
    ? "max_output_tokens"
    : finish === "refused" && text === ""
      ? "content_filter"
      : undefined

const whole = (turn: Turn, request: Request): { readonly status: string; readonly [field: string]: unknown } => {
  const reason = incompleteReason(turn)
  const { inputTokens, outputTokens, cachedInputTokens, cacheWriteTokens } = turn.usage
  return {
    id: "resp_fake",
    object: "response",
    created_at: 0,
    model: request.model,
    status: reason ? "incomplete" : "completed",
    incomplete_details: reason ? { reason } : null,
    error: null,
    output: outputs(turn, request).map((output) => output.whole),
    usage: {
      input_tokens: inputTokens,
      input_tokens_details: { cached_tokens: cachedInputTokens, cache_write_tokens: cacheWriteTokens },
      output_tokens: outputTokens,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: inputTokens + outputTokens
    }
  }
}

export const responses: Protocol = {
  api: "openai",
  isResponses: true,
  path: /\/responses$/,
  carries: ["signature"],
  decode: (json) =>
    Either.map(Schema.decodeUnknownEither(Body)(json), ({ input, ...body }) => {
      const items: ReadonlyArray<Item> =
        typeof input === "string" ? [{ type: "message", role: "user", content: input }] : input
      return {
        model: body.model,
        stream: body.stream ?? false,
        instructions: [...(body.instructions ? [body.instructions] : []), ...items.flatMap(instructionsIn)].join("\n"),
        messages: items.reduce(addItem, []),
        tools: (body.tools ?? []).map(({ name, description, parameters }) => ({
          name,
          description: description ?? "",
          parameters
        })),
        maxOutputTokens: body.max_output_tokens ?? undefined
      }
    }),
  whole,
  events: (turn, request) => {
    const response = whole(turn, request)
    let sent = 0
    const named = (name: string, fields: object): string =>
      event(`response.${name}`, { type: `response.${name}`, sequence_number: sent++, ...fields })
    return {
      content: [
        named("created", {
          response: { ...response, status: "in_progress", incomplete_details: null, output: [], usage: null }
        }),
        ...outputs(turn, request).flatMap(({ whole: item, start, deltas }, output_index) => [
          named("output_item.added", { output_index, item: { ...item, ...start } }),
          ...deltas.map(([name, fields]) => named(name, { item_id: item.id, output_index, ...fields })),
          named("output_item.done", { output_index, item })
        ])
      ],
      ending: [named(response.status, { response })]
    }
  },
  error,
  errorEvent: "error"
}
