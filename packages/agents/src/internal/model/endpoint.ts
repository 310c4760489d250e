/** Where an HTTP model is, and what it is sent with. */
import * as Redact from "@understudy/core/Redact"
import * as Redacted from "effect/Redacted"
import { reveal } from "../secret.js"
import type { Price } from "../../Model.js"
import type { Protocol } from "./protocol.js"

/** What every HTTP adapter takes. */
export interface Options {
  /** The provider's name for the model. */
  readonly model: string
  /** Default: the maker's own API. It is never taken from the environment, and may hold no user, password or query. */
  readonly baseUrl?: string | undefined
  /**
   * Default: no key is sent, as suits a local server. It is never taken from the environment or a file. It goes as a
   * bearer token, and to Anthropic's API also as `x-api-key`.
   */
  readonly apiKey?: Redacted.Redacted<string> | undefined
  /** Added to every request. Wrap a credential in `Redacted`. */
  readonly headers?: Readonly<Record<string, string | Redacted.Redacted<string>>> | undefined
  /** Further fields of the request body, such as `temperature`. */
  readonly params?: Readonly<Record<string, unknown>> | undefined
  /** Default: true. Without streaming there is no sign of life until the whole reply is ready. */
  readonly stream?: boolean | undefined
  /**
   * Whether the server can enforce an answer's schema, also while tools are offered. Default: only OpenAI's models from
   * GPT-4o and Claude from 4.5 can. Bounds and patterns are left out of what is sent. Nothing is sent for a record, a
   * tuple, an answer that is not an object, at OpenAI an optional field, or at Anthropic a recursive schema.
   *
   * @experimental
   */
  readonly structuredOutput?: boolean | undefined
  /** Default: every turn costs 0. */
  readonly price?: Price | undefined
  /**
   * The most tokens, in and out, that all the agents which use this model spend in any minute. Default: no limit.
   *
   * @experimental
   */
  readonly tokensPerMinute?: number | undefined
  /** Counts the bytes of the response body. Default: 64 MiB. */
  readonly maxBytes?: number | undefined
}

export interface Endpoint {
  readonly source: string
  readonly secrets: ReadonlyArray<Redacted.Redacted<string>>
  readonly headers: ReadonlyArray<readonly [name: string, value: string]>
  /** What is wrong with the options, in words that quote no value. */
  readonly problem: string | undefined
}

// A key read from a file often ends in a line break. It is sent without it, so it must be masked without it.
const trimmed = (value: Redact.Secret): string => reveal(value).trim()

const urlProblem = (url: URL | undefined): string | undefined =>
  url === undefined || !/^https?:$/.test(url.protocol)
    ? "baseUrl must be a URL that starts with http:// or https://."
    : url.username + url.password + url.search + url.hash !== ""
      ? "baseUrl cannot hold a user, password, query or fragment. Pass a credential as apiKey or in headers."
      : undefined

export const make = (
  options: Options,
  { baseUrl, keyHeaders }: Pick<Protocol<never>, "baseUrl" | "keyHeaders">
): Endpoint => {
  const key = trimmed(options.apiKey ?? "")
  const given = Object.entries(options.headers ?? {})
  const secrets = [
    key,
    ...given
      .filter(([name, value]) => Redacted.isRedacted(value) || Redact.isSecretName(name))
      .flatMap(([, value]) => [trimmed(value), trimmed(value).replace(/^\w+ /, "")])
  ]
    .filter((secret) => secret !== "")
    .map((secret) => Redacted.make(secret))
  const headers = [...(key === "" ? [] : Object.entries(keyHeaders(key))), ...given].map(
    ([name, value]) => [name, trimmed(value)] as const
  )
  const badHeader = headers.some(([name, value]) => !/^[\w-]+$/.test(name) || /[^ -~]/.test(value))
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined
  const address = url?.host ? url.host + url.pathname.replace(/\/+$/, "") : "invalid-url"
  return {
    source: Redact.known(`${address}/${options.model}`, secrets),
    secrets,
    headers,
    problem: urlProblem(url) ?? (badHeader ? "apiKey or a header has a character that HTTP cannot carry." : undefined)
  }
}
