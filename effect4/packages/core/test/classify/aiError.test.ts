import * as Classify from "@understudy/core/Classify"
import * as AiError from "effect/ai/AiError"
import * as Duration from "effect/Duration"
import { expect, it } from "vitest"

const classify = (reason: AiError.AiErrorReason) => Classify.error(AiError.make({ module: "M", method: "m", reason }))

const description = "No."
const request = { method: "POST", url: "http://127.0.0.1/" }

it.each([
  [new AiError.QuotaExhaustedError({}), { reason: "quota_exhausted" }],
  [new AiError.AuthenticationError({ kind: "MissingKey" }), { reason: "unauthenticated" }],
  [new AiError.ContentPolicyError({ description }), { reason: "refused" }],
  [new AiError.InternalProviderError({ description }), { reason: "unavailable" }],
  [new AiError.InvalidRequestError({ description }), { reason: "invalid_input" }],
  [new AiError.InvalidUserInputError({ description }), { reason: "invalid_input" }],
  [new AiError.UnsupportedSchemaError({ description }), { reason: "unsupported" }],
  [new AiError.InvalidResponseError({ description }), { reason: "invalid_output" }],
  [new AiError.ToolNotFoundError({ toolName: "t", availableTools: [] }), { reason: "invalid_output" }],
  [new AiError.InvalidOutputError({ description: "Failed to decode response" }), { reason: "network" }],
  [new AiError.NetworkError({ reason: "TransportError", ...request }), { reason: "network" }],
  [new AiError.NetworkError({ reason: "InvalidUrlError", ...request }), { reason: "invalid_input", landed: false }],
  [
    new AiError.RateLimitError({ retryAfter: Duration.millis(1500) }),
    { reason: "rate_limited", retryAfter: Duration.millis(1500) }
  ]
])("an error of effect/ai with no response goes by its reason (%#)", (reason, failure) => {
  expect(classify(reason)).toMatchObject(failure)
})

it("an error of effect/ai with a response goes by what that says", () => {
  const body = JSON.stringify({ error: { message: "Out of credits" } })
  const http = { response: { status: 429, headers: {} }, body }
  expect(classify(new AiError.RateLimitError({ http }))).toMatchObject({ reason: "quota_exhausted", httpStatus: 429 })
})
