/** Agents' `jsonForm.ts` on Effect 4: the JSON that a schema reads. */
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { rewrite, withPlainRoot } from "./model/jsonSchema.js"
import { narrowed } from "./narrowed.js"

type Node = Readonly<Record<string, unknown>>

export const isEffectSchema = Schema.isSchema

/** The schema that decodes what `jsonSchemaOf` describes, which has a `Date` as text, for example. */
export const fromJson = <A, I, R>(schema: Schema.Codec<A, I, R, R>): Schema.Codec<A, unknown, R, R> =>
  Schema.toCodecJson(Schema.make<Schema.Codec<A, unknown, R, R>>(narrowed(schema.ast)))

const listOf = (value: unknown): ReadonlyArray<Node> => (Array.isArray(value) ? value.filter(Predicate.isObject) : [])

const agree = (one: Node, other: Node): boolean =>
  Object.keys(other).every(
    (keyword) => keyword === "title" || keyword === "description" || (one[keyword] ?? other[keyword]) === other[keyword]
  )

/** Merges in a union of one, and the parts of an `allOf`, which no provider can enforce. The last description stands. */
const flattened = ({ allOf, anyOf, ...node }: Node): Node => {
  const only = listOf(anyOf).length === 1 ? listOf(anyOf).map(flattened)[0] : undefined
  let merged: Node = only && agree(only, node) ? { ...only, ...node } : { ...node, anyOf }
  for (const part of listOf(allOf).map(flattened))
    merged = agree(merged, part) ? { ...merged, ...part } : { ...merged, allOf: [...listOf(merged["allOf"]), part] }
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== undefined))
}

/** Effect 4 shows the empty struct as anything but `null`. */
const isEmptyStruct = ({ not }: Node): boolean => Predicate.isObject(not) && not["type"] === "null"

const spelledOut = ({ not, ...node }: Node): Node => ({ ...node, type: "object", properties: {} })

/** The JSON Schema of what a schema decodes from, with its top level spelled out, as providers require. */
export const jsonSchemaOf = ({ ast }: Schema.Top): object => {
  const document = Schema.toJsonSchemaDocument(Schema.make(narrowed(ast)), { onExcessProperty: "error" })
  const whole = rewrite({ ...document.schema, $defs: document.definitions }, (node) =>
    flattened(isEmptyStruct(node) ? spelledOut(node) : node)
  )
  const { $defs, ...root } = withPlainRoot(whole)
  // A named top level is among the definitions too, and is needed there only if something refers to it.
  const text = JSON.stringify([root, $defs])
  const isUsed = (name: string): boolean => whole["$ref"] !== `#/$defs/${name}` || text.includes(`"#/$defs/${name}"`)
  const used = Object.entries($defs ?? {}).filter(([name]) => isUsed(name))
  return used.length === 0 ? root : { ...root, $defs: Object.fromEntries(used) }
}

/** The same schema, shown to a model as this JSON Schema. */
export const shownAs = <A>(schema: Schema.Codec<A>, jsonSchema: object): Schema.Codec<A> =>
  Schema.Any.check(Schema.makeFilter(() => true, { toJsonSchema: () => ({ ...jsonSchema }) })).pipe(
    Schema.decodeTo(schema)
  )
