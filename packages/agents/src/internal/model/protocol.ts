/** What a wire protocol supplies to the HTTP adapter. */
import type * as Either from "effect/Either"
import type { ParseError } from "effect/ParseResult"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { maybe } from "../json.js"
import type { Request, Supports } from "../../Model.js"
import type { Concessions, Rule } from "./concessions.js"
import type { Draft } from "./draft.js"
import type { ServerEvent } from "./events.js"

export type Reading = Either.Either<Draft, ParseError>

/** Reads one streamed reply, and may keep state of its own between events. */
export interface Reader {
  /** Whether nothing follows this event. */
  readonly isLast: (event: ServerEvent) => boolean
  /** Whether the event shows the model at work. A ping does not, nor does the opening of a reply. */
  readonly isProgress: (json: unknown) => boolean
  /** An event that it does not know leaves the draft as it is. */
  readonly read: (draft: Draft, json: unknown) => Reading
}

/** How the replies of an API are read. */
export interface Replies {
  /** `said` is given each piece of the reply's text. */
  readonly reader: (said: (piece: string) => void) => Reader
  /** Reads a reply that was not streamed. */
  readonly whole: (json: unknown) => Reading
}

export interface Protocol<Body> extends Replies {
  /** With the model's name, it tags the state of a turn. */
  readonly api: string
  readonly provider: string
  readonly supports: Supports
  readonly baseUrl: string
  /** The headers that carry the API key. */
  readonly keyHeaders: (key: string) => Readonly<Record<string, string>>
  /** The request holds only this model's own state, and asks only for what the model `supports`. */
  readonly body: (request: Request, concessions: Concessions) => Body
  readonly rules: ReadonlyArray<Rule>
  /** What the user can do about a rejection, if we know better than it says. */
  readonly advice?: (rejection: string) => string | undefined
  /** Corrects a reply by what was asked for. */
  readonly review?: (draft: Draft, body: Body) => Draft
  /** Makes the request through the maker's SDK. Rejects for a status that is not a success. */
  readonly send: (body: Body, client: Client) => Promise<Response>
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

export const typeOf = (json: unknown): unknown => (Predicate.hasProperty(json, "type") ? json.type : undefined)

/** A count that makes no sense is dropped, since the reply itself may be good. */
export const Tokens = maybe(
  Schema.Union(
    Schema.NonNegativeInt,
    Schema.transform(Schema.Unknown, Schema.Number, { decode: () => 0, encode: (count) => count })
  )
)
