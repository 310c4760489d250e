/** A request in the terms of Anthropic Messages. */
import type Anthropic from "@anthropic-ai/sdk"
import type { Message, Request } from "../../Model.js"
import type { Options } from "./endpoint.js"
import * as History from "./history.js"

/** The API insists on a limit, and every model accepts this one. */
const DEFAULT_MAX_TOKENS = 4096

const blocks = (message: Message): Array<Anthropic.ContentBlockParam> => {
  if (message.role === "tool") {
    const { callId, isError, text } = message
    return [{ type: "tool_result", tool_use_id: callId, content: text, ...(isError === true && { is_error: true }) }]
  }
  const calls = message.role === "assistant" ? message.toolCalls : []
  return [
    ...(message.text === "" ? [] : [{ type: "text", text: message.text } as const]),
    ...calls.map((call) => ({ type: "tool_use", id: call.id, name: call.name, input: History.input(call) }) as const)
  ]
}

/** The results of parallel calls must share one message, so neighbours on the same side are joined. */
const messages = (request: Request): Array<Anthropic.MessageParam> => {
  const joined: Array<{ role: "user" | "assistant"; content: Array<Anthropic.ContentBlockParam> }> = []
  for (const message of History.messages(request)) {
    const role = message.role === "assistant" ? "assistant" : "user"
    const last = joined.at(-1)
    if (last?.role === role) last.content.push(...blocks(message))
    else joined.push({ role, content: blocks(message) })
  }
  return joined
}

export const body = (request: Request, stream: boolean, options: Options): Anthropic.MessageCreateParams => {
  const { instructions, maxOutputTokens, tools = [] } = request
  return {
    max_tokens: DEFAULT_MAX_TOKENS,
    ...options.params,
    model: options.model,
    stream,
    messages: messages(request),
    ...(instructions && { system: instructions }),
    ...(maxOutputTokens !== undefined && { max_tokens: maxOutputTokens }),
    ...(tools.length > 0 && {
      tools: tools.map(({ description, name, parameters }) => ({
        name,
        description,
        input_schema: { type: "object", ...parameters }
      }))
    })
  }
}
