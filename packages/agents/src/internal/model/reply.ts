/** Reads an HTTP response to its proper end, and names whatever went wrong. */
import * as Classify from "@understudy/core/Classify"
import type { Failure } from "@understudy/core/Failure"
import type { Secret } from "@understudy/core/Redact"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { constVoid } from "effect/Function"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import { fromEither } from "../fromEither.js"
import { parseJson } from "../json.js"
import * as Draft from "./draft.js"
import { eventsOf } from "./events.js"
import { type Replies, typeOf } from "./protocol.js"
import * as Reported from "./reported.js"
import type { Wire } from "./wire.js"

const MAX_EVENT_BYTES = 4 * 1024 * 1024

const NO_REPLY = "a model's reply. Check baseUrl."

export interface Exchange {
  readonly protocol: Replies
  readonly wire: Wire
  readonly secrets: ReadonlyArray<Secret>
  readonly alive: Effect.Effect<void>
  /** Is given the reply so far, for its token counts. These may come with an error too. */
  readonly count: (draft: Draft.Draft) => void
  readonly said: (piece: string) => void
}

/** The text of the error that a body or an event reports, if it reports one. */
const errorIn = (json: unknown, text: string): string | undefined => {
  if (typeOf(json) === "error") return text
  // The Responses API puts its error in the reply, beside a copy of the request.
  const reply = Predicate.hasProperty(json, "response") ? json.response : json
  const holder = [json, reply].find((one) => Predicate.hasProperty(one, "error") && Boolean(one.error))
  if (!Predicate.hasProperty(holder, "error")) return undefined
  return holder === json && !Predicate.hasProperty(json, "output") ? text : JSON.stringify({ error: holder.error })
}

export const attempt = <A>({ secrets, wire }: Exchange, run: () => Promise<A>): Effect.Effect<A, Failure> =>
  Effect.tryPromise({
    try: run,
    catch: (error) =>
      Option.fromNullable(wire.seen()).pipe(
        Option.filter(({ status }) => status >= 300),
        Option.flatMap((response) => Reported.response(response, secrets)),
        Option.getOrElse(() => Classify.error(error, { secrets }))
      )
  })

/** Servers ignore `stream` and mislabel their replies, so the first character tells which kind this is. */
const opensAsJson = async (response: Response): Promise<boolean> => {
  const reader = response.clone().body?.getReader()
  const decoder = new TextDecoder()
  for (let next = await reader?.read(); next?.done === false; next = await reader?.read()) {
    const text = decoder.decode(next.value, { stream: true }).trimStart()
    if (text === "") continue
    // This settles only when the original has been read too.
    reader?.cancel().catch(constVoid)
    return text.startsWith("{")
  }
  return false
}

const readWhole = Effect.fnUntraced(function* (response: Response, exchange: Exchange) {
  const { protocol, secrets } = exchange
  yield* exchange.alive
  const body = yield* attempt(exchange, () => response.text())
  const json = parseJson(body)
  if (Option.isNone(json)) return yield* Draft.endedEarly()
  const reading = protocol.whole(json.value)
  if (Either.isRight(reading)) exchange.count(reading.right)
  const error = errorIn(json.value, body)
  if (error !== undefined) return yield* Reported.errorEvent(error, secrets)
  return yield* Effect.mapError(fromEither(reading), () => Reported.unexpected(body, NO_REPLY, secrets))
})

const readStream = Effect.fnUntraced(function* (response: Response, exchange: Exchange) {
  const { protocol, secrets, wire } = exchange
  if (response.body === null) return yield* Draft.endedEarly()
  const events = eventsOf(response.body)
  const reader = protocol.reader(exchange.said)
  let draft = Draft.empty
  for (;;) {
    wire.expectWithin(MAX_EVENT_BYTES)
    const next = yield* attempt(exchange, () => events.next())
    if (next.done === true) break
    const { data, event } = next.value
    const json = Option.getOrUndefined(parseJson(data))
    // Plain text is a keep-alive and is ignored, but broken JSON means that part of the reply is lost.
    const isJson = data.trimStart().startsWith("{")
    const reading = isJson && json !== undefined ? Either.getRight(reader.read(draft, json)) : Option.none()
    if (Option.isSome(reading)) exchange.count(reading.value)
    const error = event === "error" ? data : errorIn(json, data)
    if (error !== undefined) return yield* Reported.errorEvent(error, secrets)
    if (isJson) {
      if (Option.isNone(reading)) return yield* Reported.unexpected(data, "an event of a model's reply.", secrets)
      draft = reading.value
      if (reader.isProgress(json)) yield* exchange.alive
    }
    if (reader.isLast(next.value)) return draft
  }
  const body = wire.seen()?.body ?? ""
  return body.trim() === "" || /^(data|event|id|retry)?:/m.test(body)
    ? draft
    : yield* Reported.unexpected(body, NO_REPLY, secrets)
})

export const read = (response: Response, exchange: Exchange): Effect.Effect<Draft.Draft, Failure> =>
  Effect.flatMap(
    attempt(exchange, () => opensAsJson(response)),
    (isWhole) => (isWhole ? readWhole : readStream)(response, exchange)
  )
