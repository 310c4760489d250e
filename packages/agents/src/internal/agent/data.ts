/** Values and schemas as a model sees them, and a model's text as values. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Inspectable from "effect/Inspectable"
import * as JSONSchema from "effect/JSONSchema"
import * as Order from "effect/Order"
import * as ParseResult from "effect/ParseResult"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"

const MAX_PROBLEM = 2_000

/** The first `max` characters, without half of a surrogate pair at the end. */
export const head = (text: string, max: number): string =>
  text.length <= max ? text : text.slice(0, max).replace(/[\uD800-\uDBFF]$/, "")

export const cutNote = (omitted: number): string => (omitted > 0 ? `… [${omitted} more characters were cut]` : "")

export const clip = (text: string, max: number): string => {
  const kept = head(text, max)
  return kept + cutNote(text.length - kept.length)
}

const plain = (_: string, value: unknown): unknown =>
  typeof value === "bigint" ? String(value) : value instanceof Map || value instanceof Set ? [...value] : value

/** A string as it is, and anything else as JSON. */
export const toText = (value: unknown): string =>
  typeof value === "string"
    ? value
    : Either.getOrElse(
        Either.try(() => JSON.stringify(value, plain) ?? ""),
        () => Inspectable.toStringUnknown(value, 0)
      )

const sorted = (_: string, value: unknown): unknown =>
  Predicate.isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => Order.string(a, b))) : value

/** JSON that is the same for the same data, whatever the order of its keys. */
export const canonical = (data: unknown): string => JSON.stringify(data, sorted)

/** The JSON Schema of what a schema decodes from, with its top level spelled out, as providers require. */
export const jsonSchema = ({ ast }: Schema.Schema.All): object => {
  const definitions = {}
  const root = JSONSchema.fromAST(ast, { definitions, topLevelReferenceStrategy: "skip" })
  // Effect's empty struct also admits arrays, which no provider accepts as parameters.
  if ("$id" in root && root.$id === "/schemas/%7B%7D") return { type: "object", properties: {} }
  return Object.keys(definitions).length === 0 ? root : { ...root, $defs: definitions }
}

/** Decodes what a model wrote, or fails with all that is wrong, in words for that model. */
export const decode =
  <A, I, R>(schema: Schema.Schema<A, I, R>, onExcessProperty: "ignore" | "error" = "ignore") =>
  (data: unknown): Effect.Effect<A, string, R> =>
    Effect.mapError(Schema.decodeUnknown(schema, { errors: "all", onExcessProperty })(data), (error) => {
      const issues = ParseResult.ArrayFormatter.formatErrorSync(error)
      const lines = issues.map(({ message, path }) =>
        path.length === 0 ? message : `${path.map(String).join(".")}: ${message}`
      )
      return clip(lines.join("; "), MAX_PROBLEM)
    })
