/** OpenAI's Responses API, which its current models need for tools. Needs the `openai` package. */
import OpenAI from "openai"
import type { Options } from "./internal/model/endpoint.js"
import * as Http from "./internal/model/http.js"
import { DEFAULT_URL, keyHeaders, supports } from "./internal/model/openAiFamily.js"
import { reader, review, whole } from "./internal/model/responsesReply.js"
import { body, rules } from "./internal/model/responsesRequest.js"
import type { Model } from "./Model.js"

export type { Options }

/**
 * Makes a model of OpenAI's Responses API, whose `baseUrl` is the part before `/responses`.
 *
 * Requests are sent with `store: false`.
 *
 * @example
 * ```ts
 * import * as OpenAiResponsesModel from "@understudy/agents/OpenAiResponsesModel"
 * import type { Redacted } from "effect"
 *
 * declare const apiKey: Redacted.Redacted<string>
 *
 * const model = OpenAiResponsesModel.make({ model: "gpt-5.6", apiKey, params: { reasoning: { effort: "low" } } })
 * ```
 */
export const make = (options: Options): Model =>
  Http.make("OpenAiResponsesModel.make", options, {
    api: "openai-responses",
    provider: "openai",
    supports: supports(options),
    baseUrl: options.baseUrl ?? DEFAULT_URL,
    keyHeaders,
    body: (request, concessions) => body(request, options, concessions),
    rules,
    send: (body, client) => new OpenAI(client).post("/responses", { body, stream: body.stream === true }).asResponse(),
    reader,
    review,
    whole
  })
