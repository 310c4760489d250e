/** Reads a response's body to its proper end, within a size limit. */
import type { HttpClientResponse } from "@effect/platform/HttpClientResponse"
import * as Classify from "@understudy/core/Classify"
import { BudgetError, copy, type Failure, TransientError } from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Stream from "effect/Stream"
import { isEmptyBody } from "./client.js"
import { decompress, isCompression, unreadable } from "./decompress.js"
import type { Prepared } from "./prepare.js"
import type { Received } from "./send.js"
import { isFramed } from "./wire.js"

type Bytes = Stream.Stream<Uint8Array, Failure>

/** Limits on reading an error's body. They are small, since the status already shows that the call failed. */
const ERROR_BODY = { wait: "2 seconds", bytes: 1024 * 1024 } as const

const MAX_CODINGS = 5

/** Room for what compression adds to data that it cannot shrink. */
const withOverhead = (bytes: number): number => Math.ceil(bytes * 1.2) + 1024

export const isBodiless = ({ request, status }: HttpClientResponse): boolean =>
  request.method === "HEAD" || status === 204 || status === 205

export const tooLarge = (what: string, maxBytes: number): Failure =>
  new BudgetError({
    reason: "output_truncated",
    message: `${what} is larger than the limit of ${maxBytes} bytes`,
    alternatives: ["Ask for less, or raise maxBytes"]
  })

const cut = (message: string): Failure => new TransientError({ reason: "network", message })

/** Fails after the chunk that passes the limit. */
const within = (bytes: Bytes, limit: number, failure: () => Failure): Bytes =>
  Stream.suspend(() => {
    let size = 0
    return Stream.flatMap(bytes, (chunk) =>
      (size += chunk.length) > limit ? Stream.concat(Stream.make(chunk), Stream.failSync(failure)) : Stream.make(chunk)
    )
  })

/** The bytes as the client gives them. It fails unless they end as their framing says. */
const arriving = ({ response, wire }: Received, isCompressed: boolean, secrets: Prepared["secrets"]): Bytes =>
  Stream.suspend(() => {
    let size = 0
    const ending = (): Bytes => {
      if (isBodiless(response)) return Stream.empty
      // A length says nothing of a body that the client has decompressed.
      const isAsSent = isCompressed || !("content-encoding" in response.headers)
      const promised = isAsSent ? Number(response.headers["content-length"] ?? 0) : 0
      if (size < promised) return Stream.fail(cut(`The response was cut after ${size} of ${promised} bytes`))
      const isCut = wire.wasCut(response) || (isCompressed && size === 0 && !isFramed(response))
      return isCut ? Stream.fail(cut(`The response was cut after ${size} bytes`)) : Stream.empty
    }
    return response.stream.pipe(
      Stream.catchAll((error) => {
        if (isEmptyBody(error)) return Stream.empty
        const { message } = Classify.error(error.cause, { secrets })
        // Undici gives no code with a chunk that stops short.
        const isUnparsed = Predicate.isError(error.cause) && error.cause.name === "HTTPParserError"
        const failure = isUnparsed ? cut(message) : Classify.error(error, { secrets })
        return Stream.fail(copy(failure, { message: `The response broke off (${message})` }))
      }),
      Stream.tap((chunk) => {
        size += chunk.length
        return Ledger.heartbeat
      }),
      Stream.concat(Stream.suspend(ending))
    )
  })

/** Adds each decompressed chunk to `chunks`. Every stage has a limit, since each can be far larger than the last. */
const drain = (
  received: Received,
  { maxBytes, secrets }: Pick<Prepared, "maxBytes" | "secrets">,
  chunks: Array<Uint8Array>
): Effect.Effect<void, Failure> => {
  const codings = received.wire.codings(received.response).filter(isCompression)
  const failure = (): Failure => tooLarge("The response", maxBytes)
  const limit = withOverhead(maxBytes)
  const sent = arriving(received, codings.length > 0, secrets)
  const bytes =
    codings.length > MAX_CODINGS
      ? Stream.mapEffect(sent, () =>
          Effect.fail(unreadable(`The response is compressed more than ${MAX_CODINGS} times`))
        )
      : codings.reduceRight((outer, coding) => decompress(within(outer, limit, failure), coding, limit), sent)
  return Stream.runForEach(within(bytes, maxBytes, failure), (chunk) => Effect.sync(() => chunks.push(chunk)))
}

/** Always a copy, since a chunk may share its memory with other data. */
const joined = (chunks: ReadonlyArray<Uint8Array>): Uint8Array => {
  const all = new Uint8Array(chunks.reduce((size, { length }) => size + length, 0))
  let at = 0
  for (const chunk of chunks) {
    all.set(chunk, at)
    at += chunk.length
  }
  return all
}

/** The whole body of a successful response. */
export const whole = (received: Received, prepared: Prepared): Effect.Effect<Uint8Array, Failure> =>
  Effect.suspend(() => {
    const chunks: Array<Uint8Array> = []
    return Effect.map(drain(received, prepared, chunks), () => joined(chunks))
  })

/** As much as arrives of the body of any other response. */
export const ofError = (received: Received): Effect.Effect<Uint8Array> =>
  Effect.suspend(() => {
    const chunks: Array<Uint8Array> = []
    return drain(received, { maxBytes: ERROR_BODY.bytes, secrets: [] }, chunks).pipe(
      Effect.timeout(ERROR_BODY.wait),
      Effect.ignore,
      Effect.map(() => joined(chunks))
    )
  })
