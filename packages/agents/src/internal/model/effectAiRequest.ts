/** A request in the terms of `@effect/ai`. */
import * as Prompt from "@effect/ai/Prompt"
import * as Tool from "@effect/ai/Tool"
import type * as Toolkit from "@effect/ai/Toolkit"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Request } from "../../Model.js"
import * as History from "./history.js"

export const prompt = (request: Request): Prompt.Prompt => {
  const names = new Map<string, string>()
  const messages = History.messages(request).map((message): Prompt.MessageEncoded => {
    switch (message.role) {
      case "user":
        return { role: "user", content: [{ type: "text", text: message.text }] }
      case "assistant":
        for (const { id, name } of message.toolCalls) names.set(id, name)
        return {
          role: "assistant",
          content: [
            ...(message.text === "" ? [] : [{ type: "text", text: message.text } as const]),
            ...message.toolCalls.map(
              (call) => ({ type: "tool-call", id: call.id, name: call.name, params: History.input(call) }) as const
            )
          ]
        }
      case "tool": {
        const { callId: id, isError: isFailure = false, text: result } = message
        const name = names.get(id) ?? "unnamed"
        return {
          role: "tool",
          content: [{ type: "tool-result", id, name, isFailure, result, providerExecuted: false }]
        }
      }
    }
  })
  const { instructions } = request
  return Prompt.make(instructions ? [{ role: "system", content: instructions }, ...messages] : messages)
}

/** Shows the model the real JSON Schema but accepts any arguments, or one wrong type would fail the whole turn. */
const unchecked = (parameters: object): Schema.Struct<Schema.Struct.Fields> =>
  // A tool's type asks for a struct, while at run time it takes any schema.
  Schema.Unknown.annotations({ jsonSchema: { type: "object", ...parameters } }) as never

export const toolkit = ({ tools = [] }: Request): Toolkit.WithHandler<Record<string, Tool.Any>> => ({
  tools: Object.fromEntries(
    tools.map(({ description, name, parameters }) => [
      name,
      Tool.make(name, { description }).setParameters(unchecked(parameters))
    ])
  ),
  handle: () => Effect.dieMessage("Tool calls are returned to the caller, not resolved.")
})
