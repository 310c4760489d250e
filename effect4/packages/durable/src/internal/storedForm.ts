/**
 * The form in which a user's schema writes a value on Effect 4. Many of its schemas, such as `Schema.Date`, give JSON
 * only through `Schema.toCodecJson`. But that also writes `undefined` as `null` and `NaN` as text, which Effect 3 would
 * not read, and which come back as something else in a union.
 */
import { constUndefined, memoize } from "effect/Function"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import * as AST from "effect/SchemaAST"
import * as SchemaGetter from "effect/SchemaGetter"
import { mapEncoded, mapParts } from "./effect4/schemaNodes.js"

type Codec = Schema.Codec<unknown, unknown>

/** The nodes whose values are written as they are, so that JSON leaves them out, or the store refuses them. */
const UNCHANGED: ReadonlySet<AST.AST["_tag"]> = new Set(["Undefined", "Void", "Unknown", "ObjectKeyword", "Number"])

/** Disguises those nodes as `Any`, which `toCodecJson` leaves alone. */
const disguised: (ast: AST.AST) => AST.AST = memoize((ast: AST.AST): AST.AST => {
  if (ast.encoding) return mapEncoded(ast, ast.encoding, disguised)
  if (!UNCHANGED.has(ast._tag)) return mapParts(ast, disguised)
  return new AST.Any(undefined, [Schema.makeFilter(Schema.is(Schema.make<Codec>(ast)))], undefined, ast.context)
})

/** JSON leaves out a field that is `undefined`, and Effect 4 would then miss its key. */
const orMissing = (field: AST.AST): AST.AST => {
  const schema = Schema.make<Codec>(withMissingFields(field))
  const encoded = Schema.toEncoded(Schema.make<Codec>(field))
  if (AST.isOptional(encoded.ast) || !Schema.is(encoded)(undefined)) return schema.ast
  const decode = SchemaGetter.transformOptional(Option.orElseSome(constUndefined))
  return Schema.decodeTo(schema, { decode, encode: SchemaGetter.passthrough() })(Schema.optionalKey(Schema.Any)).ast
}

const withMissingFields: (ast: AST.AST) => AST.AST = memoize((ast: AST.AST): AST.AST =>
  ast.encoding
    ? mapEncoded(ast, ast.encoding, withMissingFields)
    : mapParts(ast, withMissingFields, { field: orMissing })
)

/** Writes what Effect 3's schema of the same name would, except where Effect has changed a type's JSON. */
export const storedForm: (schema: Codec) => Codec = memoize((schema: Codec): Codec => {
  const json = Schema.toCodecJson(Schema.make<Codec>(disguised(schema.ast)))
  return Schema.make<Codec>(withMissingFields(json.ast))
})
