/** A prompt and its tools, as the Messages API takes them. */
import type * as LanguageModel from "effect/ai/LanguageModel"
import type * as Prompt from "effect/ai/Prompt"
import * as Tool from "effect/ai/Tool"

const blockOf = (part: Prompt.Part): object => {
  switch (part.type) {
    case "text":
      return { type: "text", text: part.text }
    case "file": {
      const data = Buffer.from(part.data as Uint8Array).toString("base64")
      const source = { type: "base64", media_type: part.mediaType, data }
      return { type: part.mediaType.startsWith("image/") ? "image" : "document", source }
    }
    case "reasoning":
      return { thinking: part.text, ...(part.options["anthropic"] as { info: object }).info }
    case "tool-call":
      return { type: "tool_use", id: part.id, name: part.name, input: part.params }
    case "tool-result":
      return {
        type: "tool_result",
        tool_use_id: part.id,
        content: JSON.stringify(part.result),
        is_error: part.isFailure
      }
    default:
      throw new Error(`No test sends a part of type ${part.type}`)
  }
}

export const bodyOf = ({ prompt, tools }: LanguageModel.ProviderOptions): object => {
  const messages: Array<{ role: string; content: Array<object> }> = []
  for (const message of prompt.content) {
    if (message.role === "system") continue
    const role = message.role === "assistant" ? "assistant" : "user"
    if (messages.at(-1)?.role !== role) messages.push({ role, content: [] })
    messages.at(-1)?.content.push(...message.content.map(blockOf))
  }
  const declared = tools.map((tool) => ({
    name: String(tool.name),
    description: Tool.getDescription(tool),
    input_schema: Tool.getJsonSchema(tool),
    strict: Tool.getStrictMode(tool) ?? true
  }))
  const system = prompt.content.find((message) => message.role === "system")?.content
  return { system, messages, ...(declared.length > 0 && { tools: declared }) }
}
