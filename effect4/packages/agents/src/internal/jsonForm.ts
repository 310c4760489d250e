/** Agents' `jsonForm.ts` on Effect 4: the JSON that a schema reads. */
import * as Schema from "effect/Schema"
import { rewrite, withPlainRoot } from "./model/jsonSchema.js"
import { narrowed } from "./narrowed.js"
import { plain } from "./plainJsonSchema.js"

/** Nothing is encoded, so what encoding would need is not required. */
export type Decoder<A, I, R> = Schema.Codec<A, I, R, unknown>

export const isEffectSchema = Schema.isSchema

/** The schema that decodes what `jsonSchemaOf` describes, which has a `Date` as text, for example. */
export const fromJson = <A, I, R>(schema: Decoder<A, I, R>): Decoder<A, unknown, R> =>
  Schema.toCodecJson(Schema.make<Decoder<A, unknown, R>>(narrowed(schema.ast)))

/** The JSON Schema of what a schema decodes from, with its top level spelled out, as providers require. */
export const jsonSchemaOf = (schema: Schema.Top): object => {
  // The second pass describes what only the JSON codec has given an encoded side.
  const shown = narrowed(Schema.toCodecJson(Schema.make(narrowed(schema.ast))).ast)
  // As on Effect 3, only what is recursive is referred to. Not every provider can enforce a reference.
  const options = { onExcessProperty: "error", referencePolicy: () => undefined } as const
  const { schema: root, definitions: $defs } = Schema.toJsonSchemaDocument(Schema.make(shown), options)
  return withPlainRoot(rewrite(Object.keys($defs).length === 0 ? root : { ...root, $defs }, plain))
}

/** The same schema, shown to a model as this JSON Schema. */
export const shownAs = <A>(schema: Schema.Codec<A>, jsonSchema: object): Schema.Codec<A> =>
  Schema.Any.check(Schema.makeFilter(() => true, { toJsonSchema: () => ({ ...jsonSchema }) })).pipe(
    Schema.decodeTo(schema)
  )
