/** One HTTP call, from a prepared request to a value or a failure, recorded in the ledger. */
import type { HttpClient } from "@effect/platform/HttpClient"
import * as Classify from "@understudy/core/Classify"
import * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Redact from "@understudy/core/Redact"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { constFalse } from "effect/Function"
import * as Option from "effect/Option"
import * as Record from "effect/Record"
import { parse } from "../format.js"
import { fromEither } from "../fromEither.js"
import * as Body from "./body.js"
import { inHeaders } from "./credentials.js"
import type { Prepared } from "./prepare.js"
import { follow, type Hop } from "./redirect.js"
import { type Rest, restOf } from "./rest.js"
import { type Received, send } from "./send.js"
import * as Text from "./text.js"

/** What a successful response gave. */
export interface Page {
  readonly value: unknown
  /** The bytes of its body. */
  readonly size: number
  readonly rest: Rest | undefined
}

interface Options {
  readonly timeout: Duration.Duration | undefined
  readonly hasEarlierPages?: boolean
  /** What the report says of a response that is only a part. Default: its sign. */
  readonly partial?: (rest: Rest) => string | undefined
}

const respond = (hop: Hop, prepared: Prepared): Effect.Effect<Received, Failure.Failure, HttpClient> =>
  send(hop.request, hop.isForeign).pipe(
    Effect.mapError((error) => Classify.error(error, { secrets: prepared.secrets })),
    Effect.zipLeft(Ledger.heartbeat),
    Effect.flatMap((received) => {
      const next = follow(hop, received.response, prepared)
      return next ? Effect.zipRight(Body.ofError(received), respond(next, prepared)) : Effect.succeed(received)
    })
  )

const failureIn = (
  { response: { status, headers, request } }: Received,
  body: string,
  prepared: Prepared
): Option.Option<Failure.Failure> => {
  // The user's client may have added a credential of its own.
  const secrets = [...new Set([...prepared.secrets, ...inHeaders(request.headers).secrets])]
  const mask = (text: string): string => Redact.known(text, secrets)
  // A user's rule may quote any part of what it sees. The built-in ones read the body as it came, since a mask in
  // place of a number or a field's name would hide an error from them.
  const rules = prepared.rules?.map(
    (rule) => () => rule({ status, headers: Record.map(headers, mask), body: mask(body) })
  )
  return Option.map(Classify.http({ status, headers, body }, { ...prepared, secrets, rules }), (failure) =>
    Failure.copy(failure, { message: mask(failure.message) })
  )
}

const read = (received: Received, prepared: Prepared, hasEarlierPages: boolean): Effect.Effect<Page, Failure.Failure> =>
  Effect.gen(function* () {
    const { response } = received
    const {
      status,
      headers: { "content-type": type }
    } = response
    const bytes = yield* status >= 200 && status < 300 ? Body.whole(received, prepared) : Body.ofError(received)
    const decoded = Text.strictly(bytes, type)
    // A sign-in page may come in place of a file, so bytes are searched for an error too.
    const text = Either.getOrElse(decoded, () => Text.loosely(bytes, type))
    const failure = failureIn(received, text, prepared)
    if (Option.isSome(failure)) return yield* failure.value
    const page = { size: bytes.length, rest: restOf(response, text, hasEarlierPages) }
    if (prepared.as === "bytes") return { ...page, value: bytes }
    const content = prepared.as === "json" && Body.isBodiless(response) ? "null" : yield* fromEither(decoded)
    return { ...page, value: yield* fromEither(parse(prepared.as, content, "The response")) }
  })

/** The call, as a read or a write of `source`. */
export const exchange = (
  source: string,
  prepared: Prepared,
  { timeout = Duration.infinity, hasEarlierPages = false, partial = ({ sign }) => sign }: Options
): Effect.Effect<Page, Failure.Failure, HttpClient | Ledger.Ledger> =>
  Effect.suspend(() => {
    const { request, query, writes } = prepared
    // The ledger and its interceptors are given the value alone.
    let about: Omit<Page, "value"> = { size: 0, rest: undefined }
    const work = respond({ request, isForeign: false, redirects: 0 }, prepared).pipe(
      Effect.flatMap((received) => read(received, prepared, hasEarlierPages)),
      Effect.map((page) => (about = page).value),
      Effect.timeoutFail({
        duration: timeout,
        onTimeout: () =>
          new Failure.TransientError({ reason: "timeout", message: `No whole response in ${Duration.format(timeout)}` })
      })
    )
    const noted = { partial: (): string | undefined => about.rest && partial(about.rest) }
    // An empty page after others does not mean that nothing was found.
    const isEmpty = hasEarlierPages ? constFalse : prepared.as === "bytes" ? (): boolean => about.size === 0 : undefined
    const call = writes
      ? Ledger.perform(source, query, { ...noted, idempotent: writes === "idempotent" })(work)
      : Ledger.observe(source, query, { ...noted, isEmpty })(
          Effect.mapError(work, (failure) => Failure.copy(failure, { landed: undefined }))
        )
    return Effect.map(call, (value) => ({ ...about, value }))
  })
