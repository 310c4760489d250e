/** Finds the credentials of a request, in each spelling in which a server might echo them. */
import * as Redact from "@understudy/core/Redact"
import * as Encoding from "effect/Encoding"
import * as Redacted from "effect/Redacted"
import { reveal } from "../secret.js"

/** Request headers. A `Redacted` value is a credential whatever the header's name. */
export type Headers = Readonly<Record<string, Redact.Secret>>

/** A shorter cookie is a setting such as `theme=dark`, and masking it would damage data. */
const MIN_PART = 8

/** A whole header, the token after its scheme, and each cookie. */
export const inHeaders = (headers: Headers): ReadonlyArray<string> =>
  Object.entries(headers)
    .filter(([name, value]) => Redacted.isRedacted(value) || Redact.isSecretName(name) || /-(?:key|auth)$/i.test(name))
    .map(([, value]) => reveal(value).trim())
    .flatMap((value) => [
      value,
      value.replace(/^[\w-]+ /, ""),
      ...value
        .split(";")
        .map((cookie) => cookie.slice(cookie.indexOf("=") + 1).trim())
        .filter((part) => part.length >= MIN_PART)
    ])

/** The `Authorization` header that stands for a URL's user and password, which `fetch` refuses. */
export const basicAuth = ({ username, password }: URL): Headers =>
  username === "" && password === ""
    ? {}
    : { authorization: `Basic ${Encoding.encodeBase64(decodeURIComponent(`${username}:${password}`))}` }

const isSecretParameter = (name: string, value: string): boolean =>
  Redact.isSecretName(name) || (/^(?:key|sig|auth|appid)$/i.test(name) && value.length >= MIN_PART)

/** The password, or a user that has none, and the query parameters whose names say so. */
export const inUrl = (url: URL): ReadonlyArray<string> => {
  const login = url.password || url.username
  const parameters = url.search
    .slice(1)
    .split("&")
    .flatMap((pair) =>
      Array.from(new URLSearchParams(pair))
        .filter(([name, value]) => isSecretParameter(name, value))
        .flatMap(([, value]) => [value, pair.slice(pair.indexOf("=") + 1)])
    )
  return [login, decodeURIComponent(login), ...inHeaders(basicAuth(url)), ...parameters].filter((found) => found !== "")
}

/** Longest first, so that masking one secret cannot break up another that contains it. */
export const spellings = (secrets: ReadonlyArray<Redact.Secret>): ReadonlyArray<string> =>
  Array.from(new Set(secrets.map(reveal).flatMap((secret) => [secret, encodeURIComponent(secret)]))).sort(
    (one, other) => other.length - one.length
  )
