/** Chat completions, as OpenAI, Ollama, llama.cpp, vLLM and OpenRouter serve them. Needs the `openai` package. */
import OpenAI from "openai"
import { _iterSSEMessages } from "openai/core/streaming"
import type * as Endpoint from "./internal/model/endpoint.js"
import * as Http from "./internal/model/http.js"
import { reader, whole } from "./internal/model/openAiReply.js"
import { body, maxTokensField } from "./internal/model/openAiRequest.js"
import type { Model } from "./Model.js"

/** Where the model is and how to call it. */
export interface Options extends Endpoint.Options {
  /** Carries `maxOutputTokens`. Default: `max_completion_tokens` for OpenAI and Azure hosts, else `max_tokens`. */
  readonly maxTokensField?: "max_tokens" | "max_completion_tokens" | undefined
}

/** A model behind a chat completions API, whose `baseUrl` is the part before `/chat/completions`. */
export const make = (options: Options): Model => {
  const baseUrl = options.baseUrl ?? "https://api.openai.com/v1"
  return Http.make("OpenAiModel.make", options, {
    baseUrl,
    keyHeaders: (key) => ({ authorization: `Bearer ${key}` }),
    send: (request, stream, client) =>
      new OpenAI(client).chat.completions
        .create(body(request, stream, options, options.maxTokensField ?? maxTokensField(baseUrl)))
        .asResponse(),
    // The SDK's own stream hides `[DONE]` and the names of events, and throws on any that is not JSON.
    events: (response) => _iterSSEMessages(response, new AbortController()),
    reader,
    whole
  })
}
