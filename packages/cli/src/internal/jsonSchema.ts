/** JSON Schemas that editors and MCP clients accept. */
import * as JSONSchema from "effect/JSONSchema"
import type * as Schema from "effect/Schema"

export interface ObjectSchema {
  readonly type: "object"
  readonly [keyword: string]: unknown
}

/** Effect gives every unknown value the same `$id`, which validators refuse, and titles such as "minItems(1)". */
const withoutNoise = (name: string, value: unknown): unknown =>
  (name === "$id" || name === "title") && typeof value === "string" ? undefined : value

/** The JSON Schema of a struct. */
export const jsonSchemaOf = <A extends object, I>(struct: Schema.Schema<A, I>): ObjectSchema =>
  JSON.parse(JSON.stringify(JSONSchema.make(struct), withoutNoise)) as ObjectSchema // A struct is an object.
