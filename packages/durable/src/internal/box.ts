/** A user's value as JSON, and back. */
import { toJson } from "@understudy/core/UnsafeJournal"
import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type * as Format from "./format.js"
import { explain } from "./store.js"

/** Sees each string, with the name of the field that holds it, and each name too. */
export type Mask = (text: string, field: string) => string

const isPlain = (value: unknown, holder: unknown): boolean => {
  if (value === undefined) return !Array.isArray(holder)
  if (typeof value === "number") return Number.isFinite(value)
  if (!Predicate.isRecord(value)) return value === null || Array.isArray(value) || /string|boolean/.test(typeof value)
  return [Object.prototype, null].includes(Object.getPrototypeOf(value) as null)
}

/** A copy through JSON. It throws on anything that would not come back the same. */
export const copyJson = (root: unknown, mask: Mask): unknown => {
  const text = JSON.stringify(root, function (this: Record<string, unknown>, field, value: unknown) {
    if (!isPlain(this[field], this)) throw new Error(`${field === "" ? "it" : `its "${field}"`} is not plain JSON`)
    if (typeof value === "string") return mask(value, field)
    if (!Predicate.isRecord(value)) return value
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [mask(name, ""), item]))
  }) as string | undefined
  return text === undefined ? undefined : JSON.parse(text)
}

/** Says where a value is wrong. Effect's own message would quote the value, credentials and all. */
export const misfit = (error: unknown): string => {
  if (!ParseResult.isParseError(error)) return explain(error)
  const path = ParseResult.ArrayFormatter.formatErrorSync(error)[0]?.path.map(String).join(".")
  return `it does not fit the schema${path ? ` at "${path}"` : ""}`
}

export type Kind = Schema.Schema.AnyNoContext | undefined

export const unbox = (schema: Kind, { as, data }: Format.Box): unknown =>
  as === "schema" && schema ? Schema.decodeUnknownSync(schema)(data) : data

/** Nothing is stored that cannot be read back. */
export const box = (schema: Kind, value: unknown, mask: Mask): Either.Either<Format.Box, string> =>
  Either.try({
    try: () => {
      if (!schema) return { as: "json", data: copyJson(value, mask) }
      const boxed = { as: "schema", data: copyJson(Schema.encodeUnknownSync(schema)(value), mask) } as const
      unbox(schema, boxed)
      return boxed
    },
    catch: misfit
  })

/** Any value, as a report would show it. */
export const shown = (value: unknown, mask: Mask): unknown => copyJson(toJson(value, mask), mask)
