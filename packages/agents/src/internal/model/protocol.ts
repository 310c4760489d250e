/** What a wire protocol supplies to the HTTP adapter. */
import * as Either from "effect/Either"
import type { ParseError } from "effect/ParseResult"
import * as Schema from "effect/Schema"
import { maybe } from "../json.js"
import type { Request } from "../../Model.js"
import type { Draft } from "./draft.js"

export interface ServerEvent {
  readonly event: string | null
  readonly data: string
}

export type Reading = Either.Either<Draft, ParseError>

/** Reads one streamed reply, and may keep state of its own between events. */
export interface Reader {
  /** Whether nothing follows this event. */
  readonly isLast: (event: ServerEvent) => boolean
  /** An event that it does not know leaves the draft as it is. */
  readonly read: (draft: Draft, json: unknown) => Reading
}

export interface Protocol {
  readonly baseUrl: string
  /** The headers that carry the API key. */
  readonly keyHeaders: (key: string) => Readonly<Record<string, string>>
  /** Makes the request through the maker's SDK. Rejects for a status that is not a success. */
  readonly send: (request: Request, stream: boolean, client: Client) => Promise<Response>
  readonly events: (response: Response) => AsyncIterator<ServerEvent>
  readonly reader: () => Reader
  /** Reads a reply that was not streamed. */
  readonly whole: (json: unknown) => Reading
}

/** The options that leave an SDK no retry, log, timeout or credential of its own. */
export interface Client {
  readonly baseURL: string
  readonly fetch: typeof fetch
  readonly apiKey: string
  readonly maxRetries: 0
  readonly timeout: number
  readonly logLevel: "off"
}

export const client = (baseURL: string, fetch: Client["fetch"]): Client => ({
  baseURL,
  fetch,
  // Without a key an SDK searches the environment and the disk for one. This one is never sent.
  apiKey: "unused",
  maxRetries: 0,
  // The longest that a timer can wait.
  timeout: 2 ** 31 - 1,
  logLevel: "off"
})

/** A count that makes no sense is dropped, since the reply itself may be good. */
export const Tokens = maybe(Schema.NonNegativeInt.annotations({ decodingFallback: () => Either.right(0) }))
