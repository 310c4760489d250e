/** Turns options into a request that can be sent. Each function throws an error that quotes no credential. */
import * as HttpBody from "@effect/platform/HttpBody"
import * as HttpClientRequest from "@effect/platform/HttpClientRequest"
import * as HttpMethod from "@effect/platform/HttpMethod"
import type * as Classify from "@understudy/core/Classify"
import * as Redact from "@understudy/core/Redact"
import * as Either from "effect/Either"
import * as Record from "effect/Record"
import { reveal } from "../secret.js"
import type * as Text from "../format.js"
import * as Credentials from "./credentials.js"
import { type Query, queryOf } from "./query.js"

/** The value that each format gives. */
export interface Formatted extends Text.Formatted {
  readonly bytes: Uint8Array
}

/** How to read a response: as text, JSON or lines, or as the bytes that came. */
export type Format = keyof Formatted

/** What an HTTP subagent and a single request have in common. */
export interface Options<F extends Format = Format> {
  /** Default: `POST` with a body, and otherwise `GET`. */
  readonly method?: HttpMethod.HttpMethod | undefined
  /** A `Redacted` value is masked wherever it appears, as is that of a header such as `Authorization`. */
  readonly headers?: Credentials.Headers | undefined
  /**
   * How to read the response. Default `"text"`. A 204 as JSON is `null`. The charset is that of a byte order mark,
   * `Content-Type`, or an XML or HTML declaration, in that order, and otherwise UTF-8. A body is not text if it is
   * invalid in that charset, holds a NUL, or has a type such as `application/pdf`: read it as `"bytes"`.
   */
  readonly as?: F | undefined
  /** Whether it changes the world. Default: true unless the method is `GET`, `HEAD` or `OPTIONS`. */
  readonly writes?: boolean | "idempotent" | undefined
  /** The largest response, after decompression, and the largest sum of its pages. Default 10 MiB. */
  readonly maxBytes?: number | undefined
  /**
   * Follows links to next pages, reads at most this many pages, and joins their values. Default: a link is not
   * followed, and the report says that there is more.
   *
   * With `as: "json"` the value is then a list: a page that is a list adds its items, and any other is one item. Each
   * further page is a `GET` with the same headers, and a call of its own. A write has no pages, and nor do bytes.
   *
   * @experimental
   */
  readonly maxPages?: number | undefined
  /**
   * Your own readings of a response, tried before the built-in ones. One can set `landed: false` on a write that it
   * knows was not made.
   */
  readonly rules?: ReadonlyArray<Classify.HttpRule> | undefined
  /** Whether to look for an error in a 2xx body. Default true. Turn it off for data with an `error` field. */
  readonly inspectSuccess?: boolean | undefined
  /** More credentials to mask, such as one in the path or the body. */
  readonly secrets?: ReadonlyArray<Redact.Secret> | undefined
}

/** Checked options, with their defaults. */
export interface Settings<F extends Format> extends Omit<Classify.HttpOptions, "secrets">, Credentials.Found {
  readonly method: HttpMethod.HttpMethod
  readonly headers: Readonly<Record<string, string>>
  readonly as: F
  readonly writes: boolean | "idempotent"
  readonly maxBytes: number
  readonly maxPages: number | undefined
}

/** A request, and how to treat its response. */
export interface Prepared<F extends Format = Format> extends Settings<F> {
  readonly request: HttpClientRequest.HttpClientRequest
  /** The method, URL and body, for the ledger. */
  readonly query: Query
}

const MAX_BYTES = 10 * 1024 * 1024

const formats: ReadonlyArray<Format> = ["text", "json", "lines", "bytes"]

const safeMethods: ReadonlyArray<string> = ["GET", "HEAD", "OPTIONS"]

const header = (secret: Redact.Secret, name: string): [string, string] => {
  const value = reveal(secret)
  if (typeof value === "string" && Either.isRight(Either.try(() => new Headers([[name, value]])))) {
    return [name.toLowerCase(), value.trim()]
  }
  throw new TypeError(
    `the header ${JSON.stringify(name)} needs a valid name, and one line of Latin-1 text as its value`
  )
}

export const settings = <F extends Format>(options: Options<F>, hasBody: boolean): Settings<F> => {
  const { method = hasBody ? "POST" : "GET", headers = {}, maxBytes = MAX_BYTES, secrets = [] } = options
  // `"text"` is also the default of `F`.
  const { writes = !safeMethods.includes(method), as = "text" as F, maxPages } = options
  if (!HttpMethod.isHttpMethod(method)) throw new TypeError(`method must be one of ${[...HttpMethod.all].join(", ")}`)
  if (hasBody && !HttpMethod.hasBody(method)) throw new TypeError(`a ${method} request cannot have a body`)
  if (![true, false, "idempotent"].includes(writes)) throw new TypeError(`writes must be true, false or "idempotent"`)
  if (!formats.includes(as)) {
    throw new TypeError(`as must be "text", "json", "lines" or "bytes", but is ${JSON.stringify(as)}`)
  }
  for (const [name, count = 1] of Object.entries({ maxBytes, maxPages })) {
    if (!Number.isSafeInteger(count) || count < 1) {
      throw new TypeError(`${name} must be a whole number of at least 1, but is ${count}`)
    }
  }
  if (maxPages !== undefined && as === "bytes") throw new TypeError("maxPages cannot join pages of bytes")
  if (maxPages !== undefined && writes) {
    throw new TypeError("maxPages is only for a read. If this request changes nothing, set writes to false")
  }
  return {
    method,
    headers: Record.mapEntries(headers, header),
    as,
    writes,
    maxBytes,
    maxPages,
    rules: options.rules,
    inspectSuccess: options.inspectSuccess,
    ...Credentials.merge(Credentials.found(secrets), Credentials.inHeaders(headers))
  }
}

export const parseUrl = (url: string | URL): URL => {
  if (URL.canParse(url) && /^https?:$/.test(new URL(url).protocol)) return new URL(url)
  throw new TypeError("url must be a whole URL that starts with http:// or https://")
}

const encode = (body: unknown): { readonly text: string; readonly type: string } => {
  if (typeof body === "string") return { text: body, type: "text/plain; charset=utf-8" }
  if (body instanceof URLSearchParams) return { text: body.toString(), type: "application/x-www-form-urlencoded" }
  if (ArrayBuffer.isView(body) || body instanceof Blob || body instanceof FormData || HttpBody.isHttpBody(body)) {
    throw new TypeError("the body must be text, URLSearchParams or JSON data")
  }
  return { text: JSON.stringify(body), type: "application/json" }
}

/** `inUrl` is given apart, since a parameter that a template's input fills is data whatever its name. */
export const prepare = <F extends Format>(
  settings: Settings<F>,
  url: URL,
  body: unknown,
  inUrl: Credentials.Found
): Prepared<F> => {
  const { method, headers } = settings
  const { declared, secrets } = Credentials.merge(settings, inUrl)
  const address = `${url.origin}${url.pathname}${url.search}`
  const sent = body === undefined ? undefined : encode(body)
  const request = HttpClientRequest.make(method)(address).pipe(
    HttpClientRequest.setBody(sent ? HttpBody.text(sent.text, headers["content-type"] ?? sent.type) : HttpBody.empty),
    HttpClientRequest.setHeaders({ ...Record.map(Credentials.basicAuth(url), reveal), ...headers })
  )
  const whole = `${method} ${address}${sent ? ` ${sent.text}` : ""}`
  // A request that is made again with a renewed credential is the same one, but `?key=` may be what tells two apart.
  const query = queryOf(Redact.known(whole, declared), Redact.known(whole, secrets))
  return { ...settings, declared, secrets, request, query }
}
