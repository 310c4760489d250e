/** A request in the terms of `@effect/ai`. */
import * as Prompt from "@effect/ai/Prompt"
import type * as Toolkit from "@effect/ai/Toolkit"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Encoding from "effect/Encoding"
import type { Media, Request } from "../../Model.js"
import { toolOf } from "./effectAi.js"
import * as History from "./history.js"
import { type Part, partsOf } from "./state.js"

const filePart = ({ mediaType, data, name }: Media): Prompt.FilePartEncoded => ({
  type: "file",
  mediaType,
  // The providers differ on whether text is base64 or a URL, and agree on bytes.
  data: Either.getOrElse(Encoding.decodeBase64(data), () => data),
  ...(name !== undefined && { fileName: name })
})

/** The fields of a part are its `options`, and for reasoning also its `text`. */
const assistantPart = (part: Part): Prompt.AssistantMessagePartEncoded => {
  switch (part.kind) {
    case "reasoning":
      return { type: "reasoning", text: "", ...part.fields }
    case "text":
      return { type: "text", text: part.text, ...part.fields }
    case "call":
      return {
        type: "tool-call",
        id: part.call.id,
        name: part.call.name,
        params: History.input(part.call),
        ...part.fields
      }
  }
}

export const prompt = (request: Request, stateTag: string): Prompt.Prompt => {
  const names = new Map<string, string>()
  const history = History.withMediaAfterResults(History.messages(request, stateTag))
  const messages = history.map((message): Prompt.MessageEncoded => {
    switch (message.role) {
      case "user": {
        const { text, media = [] } = message
        const words = text === "" && media.length > 0 ? [] : [{ type: "text", text } as const]
        return { role: "user", content: [...words, ...media.map(filePart)] }
      }
      case "assistant":
        for (const { id, name } of message.toolCalls) names.set(id, name)
        return { role: "assistant", content: partsOf(message).map(assistantPart) }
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

export const toolkit = (request: Request): Toolkit.WithHandler<Record<string, ReturnType<typeof toolOf>>> => ({
  tools: Object.fromEntries(History.tools(request).map((tool) => [tool.name, toolOf(tool)])),
  handle: () => Effect.dieMessage("Tool calls are returned to the caller, not resolved.")
})
