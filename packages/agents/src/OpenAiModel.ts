/** Chat completions, as OpenAI, Ollama, llama.cpp, vLLM and OpenRouter serve them. Needs the `openai` package. */
import OpenAI from "openai"
import type * as Endpoint from "./internal/model/endpoint.js"
import * as Http from "./internal/model/http.js"
import { DEFAULT_URL, keyHeaders, supports } from "./internal/model/openAiFamily.js"
import { reader, whole } from "./internal/model/openAiReply.js"
import { advice, body, maxTokensField, rules } from "./internal/model/openAiRequest.js"
import type { Model } from "./Model.js"

/** Where the model is and how to call it. */
export interface Options extends Endpoint.Options {
  /** Carries `maxOutputTokens`. Default: `max_completion_tokens` for OpenAI and Azure hosts, else `max_tokens`. */
  readonly maxTokensField?: "max_tokens" | "max_completion_tokens" | undefined
}

/**
 * Makes a model of a chat completions API, whose `baseUrl` is the part before `/chat/completions`.
 *
 * @example
 * ```ts
 * import * as OpenAiModel from "@understudy/agents/OpenAiModel"
 *
 * const model = OpenAiModel.make({ model: "qwen3", baseUrl: "http://127.0.0.1:11434/v1" })
 * ```
 */
export const make = (options: Options): Model => {
  const baseUrl = options.baseUrl ?? DEFAULT_URL
  const field = options.maxTokensField ?? maxTokensField(baseUrl)
  return Http.make("OpenAiModel.make", options, {
    api: "openai",
    provider: "openai",
    supports: supports(options),
    baseUrl,
    keyHeaders,
    body: (request, concessions) => body(request, options, field, concessions),
    rules,
    advice,
    send: (body, client) => new OpenAI(client).chat.completions.create(body).asResponse(),
    reader,
    whole
  })
}
