import * as Classify from "@understudy/core/Classify"
import { describe, expect, it } from "vitest"
import { kind, page } from "./responses.js"

const xmlRpc = (fields: Record<string, string>): string => {
  const members = Object.entries(fields).map(
    ([name, value]) => `<member><name>${name}</name><value><string>${value}</string></value></member>`
  )
  return `<methodResponse><params><param><value><struct>${members.join("")}</struct></value></param></params></methodResponse>`
}

describe("a 2xx that has only a report", () => {
  it.each<[unknown, string]>([
    [{ status: "403 Forbidden", action: "pour" }, "permission/forbidden"],
    [{ result: 404, message: "Teapot not found", shelf: 3 }, "permanent/not_found"],
    [{ status: "Failed", statusDescription: "Missing blend", transactId: "t1" }, "validation/invalid_input"],
    [{ status: false, id: 0, error: "No access on this plan" }, "permission/forbidden"],
    [{ responseCode: 2003, command: "brew", errors: [{ message: "Leaf is required" }] }, "validation/invalid_input"],
    [{ results: [], thanks: "Enjoy", status: { code: 401, message: "Unknown key" } }, "permission/unauthenticated"],
    [{ status_code: 40200, status_message: "Insufficient credits", cost: 0, pots: 0 }, "permission/quota_exhausted"],
    [{ error_class: "Shop::BlendNotFound", field: "blend" }, "permanent/not_found"],
    [{ error: { grams: ["under_one"] } }, "validation/invalid_input"],
    [{ "odata.error": { code: "ExpiredToken", message: { lang: "en" } } }, "permission/unauthenticated"],
    [{ data: [], rows: 0, exception: "DB::Exception: Timeout exceeded" }, "transient/timeout"],
    [{ shop: { gate: { code: 17, message: "Invalid API key" } } }, "permission/unauthenticated"],
    [{ messages: [{ status: "9", "error-text": "Rate exceeded" }] }, "transient/rate_limited"],
    ["<teas><error><message>Wrong format: invalid date</message></error></teas>", "validation/invalid_input"],
    ["error=invalid_grant&error_description=The+code+was+used", "permission/unauthenticated"],
    ["ACK=Failure&L_ERRORCODE0=81&L_LONGMESSAGE0=Amount%20is%20missing", "validation/invalid_input"],
    ["response=3&responsetext=Invalid blend: Assam&action=pour", "validation/invalid_input"],
    [{ status: "error", data: "Invalid key" }, "permission/unauthenticated"],
    [{ result: "error", message: "You cannot access this shelf" }, "permission/forbidden"],
    [
      { data: [{ status: "error", code: "NO_BLEND", message: "Required field not found" }] },
      "validation/invalid_input"
    ],
    [{ data: [{ status: "success" }, { status: "error", code: "NO_BLEND" }] }, "validation/incomplete"],
    [[{ Error: "4", Description: "Monthly limit reached", Remedy: "Wait" }], "permission/quota_exhausted"],
    ["Exceeded your daily download limit", "permission/quota_exhausted"],
    [
      { status: "success", data: { result: [] }, warnings: ["store 2: rpc error: code = Unavailable"] },
      "transient/unavailable"
    ],
    [`<root response="False"><error>Tea not found</error></root>`, "permanent/not_found"],
    [{ status: 0, msg: "Invalid pot" }, "validation/invalid_input"],
    [{ results: [{ pots: [] }], info: { statuscode: 400, messages: ["Illegal blend"] } }, "validation/invalid_input"],
    [
      "<Envelope><Body><PourResponse><Error><Message>Invalid cup</Message></Error></PourResponse></Body></Envelope>",
      "validation/invalid_input"
    ],
    [xmlRpc({ code: "2303", msg: "Pot does not exist" }), "permanent/not_found"],
    [{ results: [{ series: [{ name: "heat" }], partial: true }] }, "transient/unavailable"],
    [{ value: [], "@search.coverage": 50 }, "transient/unavailable"],
    [{ hits: [], timeoutHits: true }, "transient/timeout"],
    [{ Successful: [], Failed: [{ Id: "2", SenderFault: false }] }, "validation/incomplete"],
    [{ hasErrors: true, results: [{ statusCode: 404 }] }, "validation/incomplete"],
    [
      '<RateResponse><Parcel ID="0"><Error><Description>Invalid weight</Description></Error></Parcel></RateResponse>',
      "validation/invalid_input"
    ],
    [
      { HighestSeverity: "ERROR", Notifications: { Message: "Invalid parcel" }, Depot: "a" },
      "validation/invalid_input"
    ],
    [{ error: 6, message: "No tea with that name", links: [] }, "permanent/not_found"],
    [
      { errors: [{ message: "Cannot query field", locations: [{ line: 1 }] }], account_id: 7 },
      "validation/invalid_input"
    ],
    [{ refId: "7", messages: { resultCode: "Error", message: [{ text: "Invalid cup" }] } }, "validation/invalid_input"],
    ["ERROR 31 :: DAILY LIMIT EXCEEDED", "permission/quota_exhausted"],
    [page("Bandwidth limit exceeded", "Come back tomorrow."), "transient/rate_limited"],
    [{ results: [], unresponsive_engines: [["one", "timeout"]] }, "transient/unavailable"],
    [{ _clusters: { total: 3, skipped: 1 }, hits: { hits: [] } }, "transient/unavailable"]
  ])("fails with %j", (body, expected) => expect(kind(200, body)).toBe(expected))
})

describe("a 2xx that reports on something else", () => {
  it.each<[unknown]>([
    [{ isValid: false, errorMessage: "Invalid postcode" }],
    [{ url: "https://tea.example/menu", status: 404, message: "Not found" }],
    [{ status: "error", name: "restock", lastRun: "Monday", message: "Restock failed" }],
    [{ job: { status: "failed", message: "Invalid API key" } }],
    [{ last_response: { code: 401, message: "Unauthorized" } }],
    [{ lines: [{ status: 429, message: "Too many requests" }] }],
    [{ status: "invalid", errors: ["steps must be a list"] }],
    [{ status: "completed", errors: ["Row 4 has no price"] }],
    [{ errors: [{ line: 2, message: "Unexpected token" }] }],
    [{ data: [{ status: "error", code: "NO_BLEND", pot: 3 }] }],
    [[{ id: 4, host: "a", error: 8, message: "Rate limit exceeded" }]],
    ["Exceeded the speed limit on the way to work"],
    [{ code: 100, text: "Access denied" }],
    [{ results: [{ title: "Oolong" }], unresponsive_engines: [["one", "timeout"]] }],
    [{ _clusters: { total: 3, skipped: 0 }, hits: { hits: [] } }],
    ["<job><status>failed</status><message>Disk error</message></job>"],
    ["<tea><blend>Assam</blend><error>Scale is off</error></tea>"],
    [
      "<Envelope><Body><OrderStatusResponse><Status>Failed</Status><Message>Expired</Message></OrderStatusResponse></Body></Envelope>"
    ],
    [xmlRpc({ code: "1000", msg: "Done" })],
    [{ stdout: "", exit_code: 1, error: "NameError: tea" }],
    [{ result: "fail", domain: "tea.example", reason: "Sender not authorized" }],
    [{ errors: [{ message: "pot is undefined", count: 4 }] }],
    [{ code: 1, message: "Error reporting enabled" }],
    [{ messages: ["Too many requests", "Sorry"] }],
    [{ value: [], "@search.coverage": 100 }],
    [{ successful: [], failed: [{ test: "pours" }] }],
    [{ hasErrors: true, results: [{ field: "blend" }] }],
    ["<GetResponse><Order><Id>1</Id><Total>4</Total><Error>Invalid card</Error></Order></GetResponse>"],
    ["<errorlog><item><error>Invalid card</error></item></errorlog>"],
    ["<strings><en><error>Invalid card</error></en></strings>"],
    ["access_token=abc&error="]
  ])("is good with %j", (body) => expect(kind(200, body)).toBeUndefined())
})

describe("an error under a vague status", () => {
  it.each([
    [409, "folder_access_denied/..", "permission/forbidden"],
    [409, "link_malformed/", "validation/invalid_input"],
    [400, "The specified kettle does not exist.", "permanent/not_found"],
    [400, "The specified field does not exist.", "validation/invalid_input"],
    [400, "Kettle 12 does not exist in this shop", "permanent/not_found"],
    [422, "A kettle already exists for this shelf", "validation/invalid_input"],
    [400, "Kettle not found.", "permanent/not_found"],
    [401, "You are not authorized to access this resource", "permission/unauthenticated"],
    [400, "Search backend failed", "transient/unavailable"],
    [403, "You are at your daily maximum", "permission/quota_exhausted"]
  ])("is read from %i %s", (status, message, expected) => expect(kind(status, { message })).toBe(expected))
})

describe("a client's error", () => {
  it.each(["HTTP 401", "HTTP 401 Unauthorized", "HTTP 401: bad key"])("keeps the message %s as it is", (message) =>
    expect(Classify.error(new Error(message))).toMatchObject({ reason: "unauthenticated", message })
  )

  it.each([
    [{ message: "Unexpected server response: 401" }, "unauthenticated"],
    [{ message: "Expected HTTP 401" }, "defect"],
    [{ message: "stream has been aborted" }, "network"],
    [{ message: "timeout expired" }, "timeout"],
    [{ message: "Protocol error (Page.navigate): Cannot navigate to invalid URL" }, "invalid_input"],
    [{ message: "No element found for selector: #pot" }, "not_found"],
    [{ name: "ReplyError", message: "ERR offset is out of range" }, "invalid_input"],
    [{ name: "ReplyError", message: "ERR user_script:2: attempt to call a nil value" }, "defect"],
    [{ name: "UniqueConstraintViolationException", message: "No" }, "precondition"],
    [{ message: "Catalog Error: Table with name teas does not exist!" }, "not_found"],
    [{ message: "No", code: "EEXIST" }, "precondition"],
    [{ message: "No", code: "58P01" }, "not_found"],
    [{ message: "No", sqlState: "45000" }, "rule"],
    [{ message: "table a has no column named b", code: "SQLITE_ERROR" }, "invalid_input"],
    [{ message: "table a already exists", code: "SQLITE_ERROR" }, "precondition"],
    [{ message: "page.check: Error: Not a checkbox or radio button" }, "invalid_input"],
    [{ message: "connect ETIMEDOUT" }, "timeout"],
    [{ message: "No", code: "CONNECTION_REFUSED" }, "network"],
    [{ message: "No", name: "BrokerTimeoutError" }, "timeout"],
    [{ message: "No", code: "ERR_SCRIPT_EXECUTION_TIMEOUT" }, "defect"],
    [{ message: "No", code: "ER_INVALID_GROUP_FUNC_USE" }, "invalid_input"],
    [{ message: "No", code: "ECONNECTION" }, "network"],
    [{ message: "BindRequest: Operation timed out" }, "timeout"],
    [{ message: "No data returned from the query." }, "not_found"],
    [{ message: "No such table", code: "60", type: "UNKNOWN_TABLE" }, "not_found"]
  ])("is known by %j", (fields, reason) => {
    expect(Classify.error(Object.assign(new Error(), fields)).reason).toBe(reason)
  })
})

it("does not take a code in a message for proof that nothing was sent", () => {
  const { landed, reason } = Classify.error(new Error("connect ECONNREFUSED 127.0.0.1:1"))
  expect([reason, landed]).toEqual(["network", undefined])
})

// In quadratic time this would take hours.
it("reads a long name that repeats a sign of a partial response", () => {
  expect(kind(200, { ["partial".repeat(500_000)]: 1 })).toBeUndefined()
})

// Reading the blank data again for each report would take minutes.
it("reads many reports beside a large blank payload", () => {
  const reports = Array.from({ length: 990 }, (_, index): [string, unknown] => [`a${index}`, { error: "bad" }])
  const data = Object.fromEntries(Array.from({ length: 60_000 }, (_, index) => [`k${index}`, null]))
  expect(kind(200, { ...Object.fromEntries(reports), data })).toBeUndefined()
})

it.each([
  [{ error: "Error", success: "False", message: "Invalid API key" }, "permission/unauthenticated"],
  [{ error: "Rate limit exceeded", elapsed: 3 }, "transient/rate_limited"],
  [{ partial: true, users: [], options: { limit: 5 } }, "transient/unavailable"],
  [{ partial: true, rules: [{ id: 1 }] }, "transient/unavailable"],
  [{ plugins: ["a"], unreachable: ["east"] }, "transient/unavailable"],
  [{ partial: true, names: ["ann"] }, "transient/unavailable"]
])("one trait of a locale file, a sample or settings does not excuse %j", (body, expected) => {
  expect(kind(200, body)).toBe(expected)
})

it.each(["The access key does not exist", "AK is illegal"])("takes %j for a bad key", (message) => {
  expect(kind(200, { error: message })).toBe("permission/unauthenticated")
})

it.each([
  ["https://id.example/auth?client_id=a&response_type=code", "permission/unauthenticated"],
  ["https://id.example/idp?SAMLRequest=a", "permission/unauthenticated"],
  ["https://a.example/search?q=response_type=code", "permanent/precondition"]
])("reads a redirect to %s by its query", (location, expected) => {
  expect(kind(302, "", { location })).toBe(expected)
})

it.each<[number, unknown, string | undefined]>([
  [200, "You do not have permission to use this endpoint.", "permission/forbidden"],
  [200, "Your API key is invalid", "permission/unauthenticated"],
  [200, "You don't have access to the sea from Bolivia.", undefined],
  [200, "API key is required for the examples in this folder.", undefined],
  [200, { detail: "You have gone over your daily request allowance" }, "permission/quota_exhausted"],
  [200, { result_code: 0, result_message: "Access denied", result_format: "json" }, "permission/forbidden"],
  [
    200,
    { Shop: { Error: { ApiErrorCode: "3", ApiErrorDescription: "Invalid app id" } } },
    "permission/unauthenticated"
  ],
  [200, { error: "That is not a valid key" }, "permission/unauthenticated"],
  [200, { error: "Unable to parse the filter" }, "validation/invalid_input"],
  [200, "ERR: 7, Invalid API key", "permission/unauthenticated"],
  [429, { error: "Rate limit exceeded for limit 'Brews per day' of the shop" }, "permission/quota_exhausted"],
  [401, { error: "Daily limit reached" }, "permission/quota_exhausted"],
  [401, { error: "Invalid API key. A free one has a daily limit" }, "permission/unauthenticated"],
  [403, { error: "Invalid query parameter" }, "validation/invalid_input"],
  [403, "Rate threshold exceeded", "transient/rate_limited"],
  [426, { error: "Upgrade to a larger plan" }, "permission/forbidden"],
  [426, { error: "Upgrade to TLS 1.3" }, "permanent/unsupported"],
  [403, "Account over RPS", "transient/rate_limited"],
  [429, { error: "Rate limited month" }, "permission/quota_exhausted"],
  [409, { error: "Validation error: no blend" }, "validation/invalid_input"],
  [409, { error: "Validation error: the blend already exists" }, "permanent/precondition"]
])("reads the words of a %i with %j", (status, body, expected) => {
  expect(kind(status, body)).toBe(expected)
})
