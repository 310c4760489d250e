/** Anthropic Messages, on `@anthropic-ai/sdk`, which must be installed. */
import Anthropic from "@anthropic-ai/sdk"
import { reader, whole } from "./internal/model/anthropicReply.js"
import { body, hasStructuredOutput, rules } from "./internal/model/anthropicRequest.js"
import type { Options } from "./internal/model/endpoint.js"
import * as Http from "./internal/model/http.js"
import type { Model } from "./Model.js"

export type { Options }

/**
 * Makes a model of the Messages API, whose `baseUrl` is the part before `/messages`, with or without `/v1`.
 *
 * A request that has tools or a history is cached, and of any other only the instructions. `params: { cache_control:
 * null }` turns that off. The default output limit is 64,000 tokens, or 16,000 without streaming.
 *
 * @example
 * ```ts
 * import * as AnthropicModel from "@understudy/agents/AnthropicModel"
 * import type { Redacted } from "effect"
 *
 * declare const apiKey: Redacted.Redacted<string>
 *
 * const model = AnthropicModel.make({ model: "claude-sonnet-5-6", apiKey, price: { input: 3, output: 15 } })
 * ```
 */
export const make = (options: Options): Model =>
  Http.make("AnthropicModel.make", options, {
    api: "anthropic",
    provider: "anthropic",
    // Models that think reject a required tool call, and the newest always think.
    supports: { answerSchema: options.structuredOutput ?? hasStructuredOutput(options.model), requireToolCall: false },
    baseUrl: options.baseUrl?.replace(/\/v1\/?$/, "") ?? "https://api.anthropic.com",
    // The SDK sends a bearer token, and servers that copy the API may read only the older header.
    keyHeaders: (key) => ({ authorization: `Bearer ${key}`, "x-api-key": key }),
    body: (request, concessions) => body(request, options, concessions),
    rules,
    // `messages.create` writes warnings to the console whatever the log level.
    send: (body, client) =>
      new Anthropic({ ...client, openTelemetry: false })
        .post("/v1/messages", { body, stream: body.stream === true })
        .asResponse(),
    reader,
    whole
  })
