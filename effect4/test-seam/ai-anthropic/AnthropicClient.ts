/**
 * Stands for `@effect/ai-anthropic`, of which only betas that need an earlier Effect 4 could be had. It reports errors
 * as 4.0.0-beta.106 does.
 */
import * as AiError from "effect/ai/AiError"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as HttpClient from "effect/http/HttpClient"
import type * as HttpClientError from "effect/http/HttpClientError"
import * as HttpClientRequest from "effect/http/HttpClientRequest"
import type { HttpClientResponse } from "effect/http/HttpClientResponse"
import * as Layer from "effect/Layer"
import * as Redacted from "effect/Redacted"

export class AnthropicClient extends Context.Service<
  AnthropicClient,
  (body: object) => Effect.Effect<HttpClientResponse, AiError.AiError>
>()("AnthropicClient") {}

export const failure = (reason: AiError.AiErrorReason) =>
  AiError.make({ module: "AnthropicClient", method: "createMessage", reason })

export const unreadable = (description = "Failed to decode response") =>
  failure(new AiError.InvalidOutputError({ description }))

const unsent = (error: HttpClientError.HttpClientError) =>
  failure(AiError.NetworkError.fromHttpClientError(error as never))

const rejected = ({ status, headers, text }: HttpClientResponse) =>
  Effect.flatMap(
    Effect.orElseSucceed(text, () => ""),
    (body) => failure(AiError.reasonFromHttpStatus({ status, http: { response: { status, headers }, body } }))
  )

export const layer = ({ apiKey, apiUrl }: { apiKey: Redacted.Redacted<string>; apiUrl: string }) =>
  Layer.effect(
    AnthropicClient,
    Effect.map(HttpClient.HttpClient, (client) => (body: object) => {
      const headers = { "x-api-key": Redacted.value(apiKey), "anthropic-version": "2023-06-01" }
      return HttpClientRequest.post(`${apiUrl}/v1/messages`, { headers }).pipe(
        HttpClientRequest.bodyJsonUnsafe(body),
        client.execute,
        Effect.mapError(unsent),
        Effect.filterOrElse(({ status }) => status < 300, rejected)
      )
    })
  )
