/** A user's value as JSON, and back. */
import { toJson } from "@understudy/core/UnsafeJournal"
import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as Format from "./format.js"
import { MASK, type Mask } from "./masks.js"
import { explain } from "./store.js"
import { storedForm } from "./storedForm.js"

const isPlain = (value: unknown, holder: unknown): boolean => {
  if (value === undefined) return !Array.isArray(holder)
  if (typeof value === "number") return Number.isFinite(value)
  if (!Predicate.isRecord(value)) return value === null || Array.isArray(value) || /string|boolean/.test(typeof value)
  return [Object.prototype, null].includes(Object.getPrototypeOf(value) as null)
}

/** Well below the depth at which writing a record overflows the stack, which would end the whole run. */
const MAX_DEPTH = 1_000

/** A copy through JSON. It throws on anything that would not come back the same. */
export const copyJson = (root: unknown, mask: Mask): unknown => {
  const depths = new WeakMap<object, number>()
  let length = 0
  const text = JSON.stringify(root, function (this: Record<string, unknown>, field, value: unknown) {
    if (!isPlain(this[field], this)) throw new Error(`${field === "" ? "it" : `its "${field}"`} is not plain JSON`)
    length += 1 + (typeof value === "string" ? value.length : 0)
    if (length > Format.MAX_LENGTH) throw new Error(Format.TOO_LONG)
    if (typeof value === "string") return mask(value, field)
    // A secret of digits may be held as a number. One that is only part of a number is there by chance.
    if (typeof value === "number") return mask(String(value), "") === MASK ? MASK : value
    if (!Predicate.isObject(value)) return value
    const depth = (depths.get(this) ?? 0) + 1
    if (depth > MAX_DEPTH) throw new Error(`it is nested more than ${MAX_DEPTH} levels deep`)
    const copy = Array.isArray(value)
      ? value
      : Object.fromEntries(Object.entries(value).map(([name, item]) => [mask(name, ""), item]))
    depths.set(copy, depth)
    return copy
  }) as string | undefined
  return text === undefined ? undefined : JSON.parse(text)
}

/** Says where a value is wrong. Effect's own message would quote the value, credentials and all. */
export const whyInvalid = (error: unknown): string => {
  if (!ParseResult.isParseError(error)) return explain(error)
  const path = ParseResult.ArrayFormatter.formatErrorSync(error)[0]?.path.map(String).join(".")
  return `it does not fit the schema${path ? ` at "${path}"` : ""}`
}

export type OptionalSchema = Schema.Schema.AnyNoContext | undefined

export const decodeValue = (schema: OptionalSchema, { as, data }: Format.StoredValue): unknown =>
  as === "schema" && schema ? Schema.decodeUnknownSync(storedForm(schema))(data) : data

/** Nothing is stored that cannot be read back. */
export const encodeValue = (
  schema: OptionalSchema,
  value: unknown,
  mask: Mask
): Either.Either<Format.StoredValue, string> =>
  Either.try({
    try: () => {
      if (!schema) return { as: "json", data: copyJson(value, mask) }
      const data = copyJson(Schema.encodeUnknownSync(storedForm(schema))(value), mask)
      const stored = { as: "schema", data } as const
      decodeValue(schema, stored)
      return stored
    },
    catch: whyInvalid
  })

const TOO_LARGE = "[too large]"

/** Any value, as a report would show it. It never throws. */
export const asInReport = (value: unknown, mask: Mask): unknown => {
  let room = Format.MAX_LENGTH
  const json = toJson(value, (text, field) => ((room -= text.length) < 0 ? "" : mask(text, field)))
  if (room < 0) return TOO_LARGE
  return Either.getOrElse(
    Either.try(() => copyJson(json, mask)),
    () => TOO_LARGE
  )
}
