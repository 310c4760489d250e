/** The JSON that a schema reads. Each line of Effect has its own version of this file. */
import * as JSONSchema from "effect/JSONSchema"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"

export type Decoder<A, I, R> = Schema.Schema<A, I, R>

export const isEffectSchema = (value: unknown): value is { readonly [Schema.TypeId]: unknown } =>
  Predicate.hasProperty(value, Schema.TypeId)

/** The JSON Schema of what a schema decodes from, with its top level spelled out, as providers require. */
export const jsonSchemaOf = ({ ast }: Schema.Schema.All): object => {
  const definitions = {}
  const root = JSONSchema.fromAST(ast, { definitions, topLevelReferenceStrategy: "skip" })
  // Effect's empty struct also admits arrays, which no provider accepts as parameters.
  if ("$id" in root && root.$id === "/schemas/%7B%7D") return { type: "object", properties: {} }
  return Object.keys(definitions).length === 0 ? root : { ...root, $defs: definitions }
}

/** The schema that decodes what `jsonSchemaOf` describes. On Effect 3 that is the schema itself. */
export const fromJson = <A, I, R>(schema: Schema.Schema<A, I, R>): Schema.Schema<A, I, R> => schema

/** The same schema, shown to a model as this JSON Schema. */
export const shownAs = <A>(schema: Schema.Schema<A>, jsonSchema: object): Schema.Schema<A> =>
  schema.annotations({ jsonSchema })
