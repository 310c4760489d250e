/** Keeps the credentials that a foreign error carries out of the failure made from it. */
import * as Redacted from "effect/Redacted"
import * as Redact from "../../Redact.js"
import { at, listAt, textAt } from "./json.js"
import { headersOf } from "./response.js"

/** A server may echo a whole header, or only the token after its scheme, or one cookie. */
const inHeaders = (headers: unknown): ReadonlyArray<string> =>
  [...headersOf(headers)]
    .filter(([name]) => Redact.isSecretName(name) || name.endsWith("-key"))
    .flatMap(([, value]) => [value, ...value.split(";").map((part) => part.trim().replace(/^[\w-]+[ =]/, ""))])

/** A server echoes a parameter decoded. */
const inUrl = (url: string): ReadonlyArray<string> =>
  url === "" ? [] : Redact.find(url).flatMap((found) => [found, new URLSearchParams(`v=${found}`).get("v") ?? found])

/** Effect 4 lets a parameter of any name be a `Redacted`. */
const inParameter = (pair: unknown): ReadonlyArray<string> => {
  const value = at(pair, 1)
  if (Redacted.isRedacted(value)) return [String(Redacted.value(value))]
  return inUrl(`?${new URLSearchParams([[textAt(pair, 0), textAt(pair, 1)]]).toString()}`)
}

const inRequest = (request: unknown): ReadonlyArray<string> =>
  request === undefined
    ? []
    : [
        ...inHeaders(at(request, "headers")),
        ...inUrl(textAt(request, "url")),
        // Effect 3 keeps them in the first place, and Effect 4 in the second.
        ...[...listAt(request, "urlParams"), ...listAt(request, "urlParams", "params")].flatMap(inParameter)
      ]

/** The credentials in the request that an error describes. */
export const carriedBy = (error: unknown): ReadonlyArray<string> => [
  ...inRequest(at(error, "request")),
  ...inRequest(at(error, "config")),
  ...inRequest(at(error, "options")),
  ...inUrl(textAt(error, "url"))
]
