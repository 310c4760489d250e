/**
 * JSON whose numbers keep their digits. One that JavaScript would change, such as `1.0` or an ID of 19 digits, is held as
 * a symbol that describes it, since that can be taken for no other JSON value.
 */
import * as Option from "effect/Option"
import { randomUUID } from "node:crypto"
import { replaceTokens } from "./jsonTokens.js"
import { parseJson } from "./template.js"

/** Starts the string that stands for such a number on its way through `JSON`. No data can hold it by chance. */
const MARK = randomUUID()

const MARKED = new RegExp(`"${MARK}([^"]*)"`, "g")

const STRING_OR_NUMBER = /"[^"]*"|-?\d[\d.eE+-]*/g

export const parseExact = (json: string): Option.Option<unknown> =>
  Option.map(parseJson(json), (value): unknown => {
    const marked = replaceTokens(json, STRING_OR_NUMBER, (token) =>
      token.startsWith('"') || String(Number(token)) === token ? token : `"${MARK}${token}"`
    )
    if (marked === json) return value
    return JSON.parse(marked, (_, one: unknown) =>
      typeof one === "string" && one.startsWith(MARK) ? Symbol(one.slice(MARK.length)) : one
    )
  })

export const exactJson = (value: unknown): string =>
  JSON.stringify(value ?? null, (_, one: unknown) =>
    typeof one === "symbol" ? `${MARK}${one.description}` : one
  ).replace(MARKED, "$1")

/** Text as it is, and any other value as JSON. */
export const exactText = (value: unknown): string => (typeof value === "string" ? value : exactJson(value))
