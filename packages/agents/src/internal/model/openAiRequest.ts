/** A request in the terms of OpenAI chat completions. */
import type OpenAI from "openai"
import type { Message, Request } from "../../Model.js"
import type { Options } from "./endpoint.js"
import * as History from "./history.js"

export type MaxTokensField = "max_tokens" | "max_completion_tokens"

/** OpenAI's reasoning models reject the old field, and some other servers ignore the new one without a word. */
export const maxTokensField = (baseUrl: string): MaxTokensField =>
  /(^|\.)(api\.openai\.com|azure\.com)$/.test(new URL(baseUrl).hostname) ? "max_completion_tokens" : "max_tokens"

const toMessage = (message: Message): OpenAI.ChatCompletionMessageParam => {
  switch (message.role) {
    case "user":
      return { role: "user", content: message.text }
    case "tool":
      return { role: "tool", tool_call_id: message.callId, content: message.text }
    case "assistant":
      return {
        role: "assistant",
        content: message.text === "" ? null : message.text,
        ...(message.toolCalls.length > 0 && {
          tool_calls: message.toolCalls.map((call) => ({
            id: call.id,
            type: "function",
            function: { name: call.name, arguments: JSON.stringify(History.input(call)) }
          }))
        })
      }
  }
}

export const body = (
  request: Request,
  stream: boolean,
  options: Options,
  field: MaxTokensField
): OpenAI.ChatCompletionCreateParams => {
  const { instructions, maxOutputTokens, tools = [] } = request
  return {
    ...(stream && { stream_options: { include_usage: true } }),
    ...options.params,
    model: options.model,
    stream,
    messages: [
      ...(instructions ? [{ role: "system", content: instructions } as const] : []),
      ...History.messages(request).map(toMessage)
    ],
    ...(maxOutputTokens !== undefined && { [field]: maxOutputTokens }),
    ...(tools.length > 0 && {
      tools: tools.map(({ description, name, parameters }) => ({
        type: "function",
        function: { name, description, parameters: { type: "object", ...parameters } }
      }))
    })
  }
}
