/** Makes a conversation that holds a model's mistakes acceptable to a provider, so that they can be corrected. */
import * as Option from "effect/Option"
import { parseObject } from "../json.js"
import type { Message, Request, ToolCall } from "../../Model.js"

/** Providers reject a history whose arguments are not an object. Wrapping them lets the model see what it wrote. */
export const input = (call: ToolCall): object =>
  Option.getOrElse(parseObject(call.arguments), () => ({ invalid_arguments: call.arguments }))

/** The messages without silent turns, and with made-up tool names cut to the characters that providers allow. */
export const messages = ({ messages, tools = [] }: Request): ReadonlyArray<Message> => {
  const legal = (name: string): string =>
    tools.some((tool) => tool.name === name) ? name : name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed"
  return messages.flatMap((message): ReadonlyArray<Message> => {
    if (message.role !== "assistant") return [message]
    const text = message.text.trim() === "" ? "" : message.text
    const toolCalls = message.toolCalls.map((call) => ({ ...call, name: legal(call.name) }))
    return text === "" && toolCalls.length === 0 ? [] : [{ role: "assistant", text, toolCalls }]
  })
}
