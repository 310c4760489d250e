import { describe, expect, it } from "@effect/vitest"
import * as Classify from "@understudy/core/Classify"
import * as Failure from "@understudy/core/Failure"
import { Duration, FastCheck, Option, Redacted } from "effect"

const text = (body: unknown) => (typeof body === "string" ? body : JSON.stringify(body))
const classify = (status: number, body: unknown = "", headers = {}, options?: Classify.HttpOptions) =>
  Option.getOrUndefined(Classify.http({ status, headers, body: text(body) }, options))
const kind = (...response: Parameters<typeof classify>) => {
  const failure = classify(...response)
  return failure && `${failure.category}/${failure.reason}`
}
const wait = (...response: Parameters<typeof classify>) => {
  const retryAfter = classify(...response)?.retryAfter
  return retryAfter && Duration.toMillis(retryAfter)
}
const saying = (message: string, code?: string | number) => ({ error: { message, code } })
const events = (...data: Array<unknown>) => data.map((item) => `data: ${text(item)}\n\n`).join("")
const lines = (...records: Array<unknown>) => records.map((record) => `${text(record)}\n`).join("")

describe("a status with nothing to add", () => {
  it.each(
    Object.entries({
      "permanent/precondition": [301, 304, 307, 409, 412, 428],
      "validation/invalid_input": [400, 415, 418, 422],
      "permission/unauthenticated": [401, 407, 511],
      "permission/quota_exhausted": [402],
      "permission/forbidden": [403],
      "permanent/not_found": [404, 410],
      "permanent/unsupported": [405, 406, 501, 505],
      "transient/timeout": [408, 499, 504, 524],
      "budget/context_overflow": [413],
      "transient/rate_limited": [420, 429],
      "business/rule": [451],
      "transient/unavailable": [423, 424, 500, 502, 503, 520],
      "transient/overloaded": [529]
    })
  )("is %s for %j", (expected, statuses) => {
    for (const status of statuses) expect(kind(status), String(status)).toBe(expected)
  })
})

const wordings: Record<string, Array<[number, string]>> = {
  "budget/context_overflow": [
    [400, "<400> The prompt is too long"],
    [400, "#/prompt: expected maxLength: 900, actual: 950"],
    [400, "Total tokens must be at most 512"],
    [400, "Send a maximum of 20 PDF pages"],
    [429, "Request too large: 9000 tokens against an allowance of 4000 per minute"],
    [500, "The conversation does not fit in the context window"],
    [400, "Input token count (70000) exceeds what the model allows"],
    [422, "`inputs` tokens + `max_new_tokens` must be <= 4096"],
    [400, "Expected a string with maximum length 1048576"]
  ],
  "business/refused": [
    [400, "That prompt violates the terms of use"],
    [500, "The picture may contain sensitive material"],
    [400, "Rejected by our safety system"],
    [403, "Your input was flagged for harassment"],
    [403, "This service is not available in your country"]
  ],
  "business/rule": [
    [402, "The card was declined"],
    [422, "Insufficient funds in the source account"]
  ],
  "permission/quota_exhausted": [
    [400, "This seat is out of included usage"],
    [400, "Paused at your spending threshold"],
    [429, "Credits are required for this model"],
    [429, "You have used all of your free usage"],
    [429, "Your package has expired"],
    [400, "The team's quota is not enough"],
    [429, "Rate limit: 500 calls / month"],
    [429, "Quota exceeded for metric: pro_requests_per_minute, limit: 0"],
    [400, "Daily rate limit exceeded"],
    [400, "Not enough credits"],
    [401, "insufficient_quota"],
    [429, "The usage limit has been reached"],
    [403, "Storage quota exceeded"],
    [429, "Slow down and try again in 5 hours"],
    [429, "账户余额不足"]
  ],
  "transient/rate_limited": [
    [400, "Too many tokens, so wait a little"],
    [429, "Quota exceeded: 15 requests per minute. Buy more credits today"],
    [429, "insufficient_quota, see https://example.com/errors#token-limit"],
    [429, "You exceeded your current quota. Retry in 12s"],
    [429, "Quota exceeded. Retry in 10 minutes"],
    [429, "Too Many Requests: you exceeded your usage limits"],
    [429, "Too many tokens, wait a little"],
    [403, "API rate limit exceeded for this address"],
    [403, "Come back in 30 seconds"],
    [429, "Quota exceeded for predictions. Ask for a quota increase"],
    [400, "ThrottlingException"]
  ],
  "transient/overloaded": [
    [429, "The engine is overloaded"],
    [498, "The flex tier is at capacity"]
  ],
  "transient/timeout": [[500, "Upstream request timed out"]],
  "transient/unavailable": [
    [400, "The model crashed"],
    [400, "Something broke, try again later"],
    [409, "Locked by another job, retry in 2s"],
    [500, "permission denied for table users"],
    [500, "row not found"],
    [400, "The model is still loading"],
    [503, "The content filter is down"]
  ],
  "permission/unauthenticated": [
    [400, "The Authorization header is malformed"],
    [400, "Login failed"],
    [400, "The API key has expired"],
    [403, "Missing credentials"],
    [500, "AuthenticationError from upstream"]
  ],
  "permission/forbidden": [
    [400, "This key is only authorized for the editor"],
    [404, "Send us the use case form first"],
    [429, "Your access has been revoked"],
    [400, "Batches are not available on your plan"],
    [429, "The basic plan does not include this model"],
    [403, "The access token is missing the admin scope"],
    [401, "This key is not allowed to access that model"],
    [400, "This organization has been disabled"]
  ],
  "permanent/not_found": [
    [400, "The model old-1 was discontinued"],
    [400, "No healthy deployments for this model"],
    [400, "thread_not_found"],
    [400, "Unknown model: tiny-1.5"],
    [400, "The model `old-1` has been decommissioned"],
    [404, "No article named Rate limit exceeded"]
  ],
  "permanent/unsupported": [
    [400, "Tools are enabled only for newer versions"],
    [400, "Reasoning cannot be disabled on this model"],
    [400, "tiny-1.5 is not servable here"],
    [400, "tiny-1.5 does not support tools"],
    [404, "No endpoints found that support images"]
  ],
  "permanent/precondition": [[500, "The model requires more GPU memory"]],
  "validation/invalid_input": [
    [500, "A system message must come first"],
    [500, "Invalid schema for the tool"],
    [400, "The JSON schema does not support anyOf here"],
    [400, "The field refusal is unknown"],
    [400, "The closing brace was not found in the filter"],
    [400, "Fix the date and try again"],
    [500, "BadRequestError: temperature is out of range"],
    [500, "Roles must alternate"],
    [400, "Unknown parameter: 'content_filter'"],
    [400, "Unexpected token at position 4"],
    [400, "timeout must be positive"],
    [400, "The thinking budget exceeded its range"],
    [400, "max_tokens is too large: 90000"],
    [422, "Title is too long"],
    [400, "Bad field, see https://example.com/docs/rate-limited"]
  ]
}

describe.each(Object.entries(wordings))("%s", (expected, cases) => {
  it.each(cases)("is the meaning of %i %s", (status, message) => {
    expect(kind(status, saying(message))).toBe(expected)
  })
})

describe("unwrapping", () => {
  const broke = saying("Out of credits")

  it.each<[string, unknown]>([
    ["plain text", "Out of credits"],
    ["an array", [broke]],
    ["JSON in a string", { error: { message: "Upstream failed", metadata: { raw: text(broke) } } }],
    ["JSON in a sentence", saying(`Gateway: ${text(broke)} (2 tries)`)],
    ["problem details", { title: "Sorry", detail: "Out of credits" }],
    ["a list of details", { detail: [{ msg: "Out of credits" }] }],
    ["an HTML heading", "<html><h1 class='big'>Out of credits</h1><p>Rate limits per minute</p></html>"],
    ["XML", "<?xml version='1.0'?><Error><Message>Out of credits</Message></Error>"],
    ["an event stream", events(broke)],
    ["an unknown field", { why: "Out of credits" }]
  ])("finds the provider's message in %s", (_, body) => {
    const failure = classify(400, body)
    expect(failure?.reason).toBe("quota_exhausted")
    expect(failure?.message).toMatch(/^HTTP 400: .*Out of credits/)
  })

  it("reads the name that AWS gives in a header", () => {
    expect(kind(400, { message: "No" }, { "X-Amzn-ErrorType": "ThrottlingException" })).toBe("transient/rate_limited")
  })

  it("goes by the status that a 500 wraps", () => {
    expect(kind(500, saying(`Upstream: ${text(saying("No", 404))}`, 500))).toBe("permanent/not_found")
  })

  it("ignores what an error echoes of the request", () => {
    const body = { detail: [{ msg: "Field required", input: "My API key is invalid" }] }
    expect(kind(422, body)).toBe("validation/invalid_input")
  })
})

describe("a 2xx response", () => {
  const chunk = { choices: [{ delta: { content: "Hi" }, finish_reason: null }] }

  it.each<[string, unknown]>([
    ["transient/unavailable", { error: "It broke" }],
    ["transient/unavailable", saying("Internal error: missing shard")],
    ["transient/unavailable", { choices: [{ finish_reason: "error" }] }],
    ["transient/unavailable", { errorMessage: "It broke", errorType: "Error" }],
    ["transient/rate_limited", saying("Not now", 429)],
    ["transient/rate_limited", { code: 429, message: "Not now" }],
    ["transient/rate_limited", { ok: false, error_code: 429, description: "Not now" }],
    ["transient/rate_limited", { throttlingException: { message: "Not now" } }],
    ["transient/timeout", { choices: [{ message: { content: "Half" }, error: { code: 504 } }] }],
    ["transient/timeout", { status: "error", message: "Timed out" }],
    ["transient/timeout", { object: "error", message: "Timed out" }],
    ["transient/timeout", lines({ response: "Hi", done: false }, { error: "Timed out" })],
    ["transient/overloaded", `: ping\r\n\r\nevent: error\r\ndata: Overloaded\r\n\r\n`],
    ["transient/overloaded", events(chunk, saying("Overloaded"), "[DONE]")],
    ["transient/overloaded", events(chunk, { type: "error", message: "Overloaded" })],
    ["transient/overloaded", events({ type: "response.failed", response: saying("Overloaded") })],
    ["transient/overloaded", `${events(chunk)}error: {"message":"Overloaded"}\n\n`],
    ["transient/overloaded", [{ candidates: [] }, saying("Overloaded")]],
    ["permission/unauthenticated", { ok: false, error: "invalid_auth" }],
    ["permission/unauthenticated", { success: false, message: "Unauthorized" }],
    ["permission/forbidden", { errors: [{ message: "No", extensions: { code: "FORBIDDEN" } }] }],
    ["permission/quota_exhausted", { base_resp: { status_code: 1008, status_msg: "insufficient balance" } }],
    ["permanent/not_found", { data: { repository: null }, errors: [{ type: "NOT_FOUND", message: "No" }] }],
    ["permanent/precondition", { ok: false, error: "is_archived" }],
    ["validation/invalid_input", { errors: [{ message: "Cannot query field x" }] }],
    ["validation/invalid_input", { candidates: [{ finishReason: "MALFORMED_FUNCTION_CALL" }] }],
    ["transient/unavailable", { finish_reason: "ERROR" }],
    ["transient/overloaded", { choices: [{ finish_reason: "insufficient_system_resource" }] }],
    ["transient/overloaded", events(chunk) + JSON.stringify(saying("Overloaded"), null, 2)],
    ["transient/rate_limited", `event: throttlingException\n${events({ message: "Not now" })}`],
    ["permanent/not_found", { error: "Unknown route" }],
    ["business/refused", { choices: [{ message: { refusal: "I would rather not" }, finish_reason: "stop" }] }],
    ["business/refused", { promptFeedback: { blockReason: "OTHER" } }],
    ["business/refused", { candidates: [{ finishReason: "SAFETY" }] }],
    ["business/refused", events({ type: "message_delta", delta: { stop_reason: "refusal" } })]
  ])("is %s with %j", (expected, body) => {
    expect(kind(200, body)).toBe(expected)
    expect(kind(200, body, {}, { inspectSuccess: false })).toBeUndefined()
  })

  it.each([
    ["refusal", "business/refused"],
    ["permission_denied", "permission/forbidden"],
    ["image_not_found", "validation/invalid_input"],
    ["not_found", "permanent/not_found"],
    ["string_too_long", "budget/context_overflow"],
    ["precondition_failed", "permanent/precondition"]
  ])("goes by the code %s, and not by the server_error beside it", (code, expected) => {
    expect(kind(200, { ...saying("It failed", "server_error"), error_type: code })).toBe(expected)
  })

  it("has an error found at either end of a long stream", () => {
    const filler = events({ status: "working" }).repeat(1000)
    const failure = events(saying("Overloaded"))
    expect(kind(200, failure + filler)).toBe("transient/overloaded")
    expect(kind(200, filler + failure + events("[DONE]"))).toBe("transient/overloaded")
  })

  it.each<[unknown]>([
    [""],
    [{ choices: [{ message: { content: "Hi", refusal: null }, finish_reason: "stop" }] }],
    ["Error: rate limit exceeded"],
    ["error: expected ';' at line 3"],
    ["<html><title>429 Too Many Requests, explained</title></html>"],
    [{ choices: [{ message: { content: text(saying("Overloaded", 529)) }, finish_reason: "stop" }] }],
    [{ status: "completed", error: null }],
    [{ error: false }],
    [{ error: "" }],
    [{ error: "none" }],
    [{ error: {} }],
    [{ error: { code: 0, message: "OK" } }],
    [{ mean: 4.2, error: 0.03 }],
    [{ error: { mean: 0.1, max: 0.4 } }],
    [{ ok: true, error: "A warning" }],
    [{ data: [], errors: [] }],
    [{ data: { user: { name: "a" }, team: null }, errors: [{ message: "No team" }] }],
    [{ data: { job: { error: "Out of credits" } } }],
    [{ imported: 9, errors: ["Row 3 is invalid"] }],
    [{ id: 7, type: "error", message: "A log entry" }],
    [{ job: 7, status: "failed" }],
    [{ code: 200, message: "Done" }],
    [{ promptFeedback: { safetyRatings: [] }, candidates: [{ finishReason: "STOP" }] }],
    [[{ id: 1, error: "Disk full" }]],
    [[{ code: 404, message: "Not Found" }]],
    [lines({ level: "info" }, { level: "error", error: "Disk full" })],
    [events(chunk, { choices: [{ delta: { content: "\n\nevent: error\ndata: Overloaded" } }] }, "[DONE]")]
  ])("is good with %j", (body) => {
    expect(kind(200, body, { "retry-after": "5", "x-ratelimit-remaining": "0" })).toBeUndefined()
  })
})

describe("stated waits", () => {
  const date = "Tue, 03 Mar 2026 10:00:00 GMT"
  const now = Date.parse(date)

  it.each<[Record<string, string | undefined>, number | undefined]>([
    [{ "Retry-After": "3" }, 3000],
    [{ "retry-after": "0.25" }, 250],
    [{ "retry-after": "3", "retry-after-ms": "2500" }, 2500],
    [{ date, "retry-after": "Tue, 03 Mar 2026 10:00:40 GMT" }, 40_000],
    [{ "retry-after": "Mon, 01 Jan 2001 00:00:00 GMT" }, 0],
    [{ "retry-after": "9999999999999999" }, 366 * 86_400_000],
    [{ "retry-after": "-5" }, undefined],
    [{ "retry-after": "soon 1" }, undefined],
    [{ "retry-after": undefined }, undefined],
    [{ date, "x-ratelimit-remaining": "0", "x-ratelimit-reset": `${now / 1000 + 90}` }, 90_000],
    [{ date, "x-ratelimit-reset": `${now + 700}` }, 700],
    [{ date, "anthropic-ratelimit-tokens-reset": "2026-03-03T10:00:09Z" }, 9000],
    [{ "x-ratelimit-remaining": "0, 900", "x-ratelimit-reset": "1, 500000" }, 1000],
    [
      {
        "x-ratelimit-remaining-tokens": "0",
        "x-ratelimit-reset-tokens": "1m2s",
        "x-ratelimit-remaining-requests": "8",
        "x-ratelimit-reset-requests": "9m"
      },
      62_000
    ]
  ])("reads the headers %j as %s ms", (headers, millis) => {
    expect(wait(429, "", headers)).toBe(millis)
  })

  it.each<[unknown, number | undefined]>([
    [saying("Try again in 120ms."), 120],
    [saying("Please retry after 2 minutes"), 120_000],
    [saying("Your quota will reset after 1h2m3.5s."), 3_723_500],
    [saying("Wait 1 minute and 5 seconds"), 65_000],
    [saying("You sent 9 requests in 10 seconds"), undefined],
    [{ error: { details: [{ retryDelay: "7s" }] } }, 7000],
    [{ message: "Not now", retry_after: 1.5 }, 1500]
  ])("reads the body %j as %s ms", (body, millis) => {
    expect(wait(429, body)).toBe(millis)
  })

  it("keeps a wait on any failure, and a reset only when a limit was hit", () => {
    expect(classify(503, "", { "retry-after": "7200" })).toMatchObject({
      retryAfter: Duration.hours(2),
      reason: "unavailable"
    })
    expect(wait(500, "", { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "30" })).toBeUndefined()
  })
})

describe("messages", () => {
  it("are one line of at most 500 characters, without control characters", () => {
    const message = classify(500, `a\n\u001b[2Jb${" long".repeat(500)}`)?.message
    expect(message).toMatch(/^HTTP 500: a \[2Jb( long)+.*…$/)
    expect(message).toHaveLength(500)
  })

  it("leave no part of a secret, even where they are cut", () => {
    const body = `${"x".repeat(480)} opensesame-opensesame-opensesame`
    expect(
      classify(401, body, {}, { secrets: [Redacted.make("opensesame-opensesame-opensesame")] })?.message
    ).not.toContain("open")
  })

  it("name the target of a redirect, without its credentials", () => {
    expect(classify(302, "", { Location: "/login?token=abc123" })?.message).toBe(
      "HTTP 302: redirected to /login?token=[redacted]"
    )
  })
})

describe("any response", () => {
  it("goes to the user's rules first, in order, even when it is good", () => {
    const mine = new Failure.BusinessError({ reason: "rule", message: "Closed" })
    const rules = [() => Option.none(), () => Option.some(mine), () => expect.unreachable()]
    expect(classify(503, "", {}, { rules })).toBe(mine)
    expect(classify(200, "", {}, { rules, inspectSuccess: false })).toBe(mine)
  })

  it("is read no further than 1,048,576 characters", () => {
    const failure = events(saying("Overloaded"))
    const padded = (length: number) => `:${" ".repeat(length - failure.length - 3)}\n\n${failure}`
    expect(kind(200, padded(1_048_576))).toBe("transient/overloaded")
    expect(kind(200, padded(1_048_600))).toBeUndefined()
  })

  it("may be nested to any depth", () => {
    expect(kind(503, `${'{"error":'.repeat(50_000)}1${"}".repeat(50_000)}`)).toBe("transient/unavailable")
  })

  it("is a failure if its status is not 2xx", () => {
    const body = FastCheck.oneof(
      FastCheck.string(),
      FastCheck.json(),
      FastCheck.jsonValue().map((error) => text({ error }))
    )
    FastCheck.assert(
      FastCheck.property(FastCheck.integer({ min: 300, max: 599 }), body, (status, body) => {
        expect(classify(status, body)?.message).toContain(`HTTP ${status}`)
      }),
      { seed: 1, numRuns: 300 }
    )
  })
})
