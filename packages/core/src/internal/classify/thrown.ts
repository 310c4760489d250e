/** Classifies a thrown value by its shape, so that no SDK is imported. */
import * as Arr from "effect/Array"
import * as Duration from "effect/Duration"
import * as Predicate from "effect/Predicate"
import { thrownByFiber } from "../runtime.js"
import * as Drivers from "./drivers/families.js"
import * as Envelope from "./envelope.js"
import * as Errors from "./errors.js"
import { at, errorStatus, isRecord, listAt, parse, textAt } from "./json.js"
import { mayHaveActed } from "./landed.js"
import { headersOf, ofError, ofResponse } from "./response.js"
import type { Verdict } from "./verdict.js"
import * as Wait from "./wait.js"

const MAX_CAUSES = 8

/** The characters of a code, a name or a message that are looked up. */
const MAX_KEY = 200

const namesOf = (error: unknown): ReadonlyArray<string> => {
  const name = textAt(error, "_tag") || textAt(error, "name")
  return [
    `${name}/${textAt(error, "reason", "_tag") || textAt(error, "reason") || textAt(error, "finishReason")}`,
    name,
    // Other libraries have a `UserError` too. Those of @openai/agents have the state of their run.
    Predicate.hasProperty(error, "state") ? `AgentsError/${name}` : "",
    textAt(error, "constructor", "name")
  ]
}

/** The errors of @openai/agents that only wrap what a tool or a guardrail threw. */
const WRAPS_ERROR = /^(?:ToolCall|GuardrailExecution)Error$/

const causeOf = (error: unknown): unknown =>
  thrownByFiber(error) ??
  at(error, "lastError") ??
  at(error, "cause") ??
  // Where TypeORM, Sequelize, mssql and GraphQL clients keep the error that they wrap.
  at(error, "driverError") ??
  at(error, "original") ??
  at(error, "originalError") ??
  at(error, "networkError") ??
  (namesOf(error).some((name) => WRAPS_ERROR.test(name)) ? at(error, "error") : undefined) ??
  (error instanceof AggregateError ? error.errors[0] : undefined)

/** An error and its causes, outermost first. */
export const chainOf = (error: unknown): ReadonlyArray<unknown> => {
  const chain = [error]
  for (let next = causeOf(error); next != null && chain.length < MAX_CAUSES; next = causeOf(next)) {
    if (chain.includes(next)) break
    chain.push(next)
  }
  return chain
}

const first = <A, B>(items: ReadonlyArray<A>, read: (item: A) => B | undefined): B | undefined => {
  for (const item of items) {
    const found = read(item)
    if (found !== undefined) return found
  }
  return undefined
}

/** How `ws`, axios and hand-written clients begin an error that has the status nowhere else. */
const STATUS_IN_MESSAGE =
  /^(?:Unexpected server response:|Request failed with status(?: code)?|Response code|HTTP error!? status:|HTTP(?: error)?) ([45]\d\d)\b/i

const statusOf = (error: unknown, lowest: number): number | undefined => {
  const inRange = (status: unknown): number | undefined =>
    typeof status === "number" && status >= lowest && status < 600 ? status : undefined
  return (
    inRange(at(error, "status")) ??
    inRange(at(error, "statusCode")) ??
    inRange(at(error, "response", "status")) ??
    inRange(at(error, "response", "statusCode")) ??
    inRange(at(error, "http", "response", "status")) ??
    inRange(at(error, "$metadata", "httpStatusCode")) ??
    inRange(at(error, "meta", "statusCode")) ??
    inRange(Number(STATUS_IN_MESSAGE.exec(textAt(error, "message"))?.[1])) ??
    // Google's clients.
    (Array.isArray(at(error, "errors")) ? inRange(errorStatus(at(error, "code"))) : undefined)
  )
}

const ownDoubtfulStatus = (error: unknown): number | undefined => {
  const asText = (): number | undefined => errorStatus(at(error, "status") ?? at(error, "statusCode"))
  const status = statusOf(error, 200) ?? at(error, "httpStatus") ?? asText()
  return typeof status === "number" && mayHaveActed(status) ? status : undefined
}

/** The first status that leaves a write in doubt, in an error, its causes, or the other tries that they list. */
export const doubtfulStatus = (chain: ReadonlyArray<unknown>): number | undefined =>
  first(chain, ownDoubtfulStatus) ??
  first(chain, (error) => first(listAt(error, "errors"), (tried) => first(chainOf(tried), ownDoubtfulStatus)))

/** Where `ai`, `@effect/ai`, `effect/ai`, `openai` and Anthropic, axios and `@effect/platform` keep the body, in that order. */
const bodyOf = (error: unknown): unknown =>
  [
    at(error, "responseBody"),
    at(error, "body"),
    at(error, "http", "body"),
    at(error, "error"),
    at(error, "response", "data"),
    at(error, "description")
  ].find(
    // @effect/ai prints a body that it did not read.
    (body) => (typeof body === "string" ? body !== "" && body !== "undefined" : isRecord(body) || Array.isArray(body))
  )

const responseHeadersOf = (error: unknown): unknown =>
  at(error, "responseHeaders") ??
  at(error, "response", "headers") ??
  at(error, "http", "response", "headers") ??
  at(error, "headers")

const withStatus = (error: unknown): Verdict | undefined => {
  const status = statusOf(error, 300)
  if (status === undefined) return undefined
  const headers = responseHeadersOf(error)
  const body = bodyOf(error) ??
    reportedToClient(error) ?? {
      name: textAt(error, "name"),
      message: textAt(error, "message").replace(new RegExp(`(?<!^HTTP )${status} `), "")
    }
  return typeof body === "string" ? ofResponse(status, headers, body, true) : ofError(status, headersOf(headers), body)
}

/** The errors that Apollo, urql, graphql-request and Octokit throw, or the body that Slack's client does. */
const reportedToClient = (error: unknown): unknown => {
  const errors = [
    listAt(error, "graphQLErrors"),
    listAt(error, "response", "errors"),
    /graphql/i.test(textAt(error, "name")) ? listAt(error, "errors") : [],
    textAt(error, "name") === "GraphQLError" ? [error] : []
  ].find((list) => list.length > 0)
  if (errors)
    return {
      errors: errors.map((item) => ({
        message: at(item, "message"),
        type: at(item, "type"),
        extensions: at(item, "extensions")
      }))
    }
  return at(error, "data", "ok") === false ? at(error, "data") : undefined
}

/** An error that came inside a 2xx response, as a client throws it or fails to decode it. */
const inResponse = (error: unknown): Verdict | undefined => {
  const isEvent = Predicate.hasProperty(error, "requestID") && Predicate.isNotNullable(at(error, "error"))
  const undecoded = at(error, "issue", "actual") ?? at(error, "responseBody")
  const reported = isEvent
    ? at(error, "error")
    : (reportedToClient(error) ?? Envelope.inDocument(typeof undecoded === "string" ? parse(undecoded) : undecoded))
  return reported === undefined ? undefined : ofError(undefined, headersOf(responseHeadersOf(error)), reported)
}

/** `ai` and `@effect/ai` hand on a stream's error event as the provider's plain object. */
const asEvent = (error: unknown): Verdict | undefined => {
  if (error instanceof Error) return undefined
  const isReport =
    Envelope.inDocument(error) !== undefined ||
    (textAt(error, "message") !== "" &&
      (errorStatus(at(error, "code")) !== undefined ||
        /^[a-z]+_\w+$/.test(textAt(error, "type") || textAt(error, "code"))))
  return isReport ? ofError(undefined, new Map(), error) : undefined
}

const describe = (error: unknown): string => {
  if (!Predicate.isObject(error)) return String(error)
  // @effect/ai appends advice and the whole body after a blank line.
  const [message = ""] = (textAt(error, "description") || textAt(error, "message")).split("\n\n", 1)
  return message || textAt(error, "code") || textAt(error, "_tag") || textAt(error, "name")
}

/** The outermost message says what was being done, and the innermost what went wrong. */
const messageOf = (chain: ReadonlyArray<unknown>): string => {
  const messages = chain.map(describe).filter((message) => message !== "")
  const [outer = "Something that is not an error was thrown"] = messages
  const inner = messages.at(-1) ?? outer
  return outer.includes(inner) ? outer : `${outer}: ${inner}`
}

const lookUp = (table: ReadonlyArray<Errors.Row>, keys: ReadonlyArray<string>): Errors.Row[1] | undefined =>
  first(keys, (key) => table.find(([pattern]) => pattern.test(key.slice(0, MAX_KEY)))?.[1])

/** Some clients pass on Node's message, such as "read ECONNRESET", and drop its code. */
const CODE_IN_MESSAGE = /^(?:[\w.][\w.]*: )?(?:connect|read|write|getaddrinfo) (E[A-Z_]+)\b/

/** What an error only seems to be. That is too little to show that nothing was sent. */
const lastResort = (errors: ReadonlyArray<unknown>): Errors.Row[1] | undefined => {
  const row =
    lookUp(
      Errors.byCode,
      errors.map((error) => CODE_IN_MESSAGE.exec(textAt(error, "message"))?.[1] ?? "")
    ) ??
    lookUp(
      Errors.byConvention,
      errors.flatMap((error) => [textAt(error, "code"), ...namesOf(error)])
    )
  return row && { kind: row.kind }
}

const withoutResponse = (chain: ReadonlyArray<unknown>): Verdict | undefined => {
  const inward = Arr.reverse(chain)
  const row =
    lookUp(
      Errors.byCode,
      inward.map((error) => textAt(error, "code"))
    ) ??
    first(inward, (error) => first(Drivers.tablesFor(error), ([table, key]) => lookUp(table, [key]))) ??
    // Node wraps the reason for an abort, which may be a timeout.
    lookUp(
      Errors.byName,
      inward.flatMap(namesOf).filter((name) => name === "TimeoutError")
    ) ??
    lookUp(
      Errors.byMessage,
      inward.map((error) => textAt(error, "message"))
    ) ??
    lookUp(Errors.byName, chain.flatMap(namesOf)) ??
    lastResort(inward)
  if (row === undefined) return undefined
  const neverConnected = chain.some((error) => at(error, "syscall") === "connect")
  // @effect/platform calls a body that stopped arriving a "Decode error".
  const message =
    row.kind[0] === "transient"
      ? messageOf(chain).replace(/^Decode error/, "The response was cut short")
      : messageOf(chain)
  // Slack's client states the wait in seconds, and `effect/ai` as a duration.
  const stated = at(chain[0], "retryAfter")
  const seconds =
    Predicate.isTagged(chain[0], "AiError") && Duration.isDuration(stated) ? Duration.toSeconds(stated) : stated
  const wait = typeof seconds === "number" ? Wait.stated(new Map(), String(seconds), "") : undefined
  return { kind: row.kind, message, wait, landed: neverConnected ? false : row.landed }
}

const ofChain = (chain: ReadonlyArray<unknown>): Verdict =>
  first(chain, withStatus) ??
  first(chain, inResponse) ??
  withoutResponse(chain) ??
  first(chain, asEvent) ?? { kind: ["crash", "defect"], message: messageOf(chain) }

const isRetryError = (error: unknown): boolean => textAt(error, "name") === "AI_RetryError"

/** Whether an error lists several tries, of which one may have been sent even if another was not. */
const listsSentTry = (error: unknown): boolean =>
  (isRetryError(error) || error instanceof AggregateError) &&
  listAt(error, "errors").some((tried) => ofChain(chainOf(tried)).landed !== false)

/** The verdict on an error and its causes. */
export const ofThrown = (chain: ReadonlyArray<unknown>): Verdict => {
  const found = ofChain(chain)
  const httpStatus = doubtfulStatus(chain)
  const retried = chain.find(isRetryError)
  const wasSent = httpStatus !== undefined || chain.some(listsSentTry)
  return {
    ...found,
    httpStatus: httpStatus ?? found.httpStatus,
    exhausted: at(retried, "reason") === "maxRetriesExceeded",
    landed: wasSent ? undefined : found.landed
  }
}
