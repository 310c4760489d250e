/** The bridge from `@effect/schema`. It needs that package, so it is not on the index. */
import * as LegacyJson from "@effect/schema/JSONSchema"
import * as Legacy from "@effect/schema/Schema"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import type * as SchemaAST from "effect/SchemaAST"
import * as Struct from "effect/Struct"

/**
 * Makes an `effect/Schema` that decodes and encodes as the given one does. Its JSON Schema keeps the refinements and
 * descriptions that a cast would silently drop.
 *
 * @example
 * ```ts
 * import * as Legacy from "@effect/schema/Schema"
 * import * as LegacySchema from "@understudy/core/LegacySchema"
 *
 * const output = LegacySchema.from(Legacy.Struct({ pence: Legacy.Number }))
 * ```
 */
export const from = <A, I, R>(legacy: Legacy.Schema<A, I, R>): Schema.Schema<A, unknown, R> => {
  const through =
    <X, Y>(convert: (input: X) => Effect.Effect<Y, { readonly message: string }, R>) =>
    (input: X, _: SchemaAST.ParseOptions, ast: SchemaAST.AST): Effect.Effect<Y, ParseResult.ParseIssue, R> =>
      Effect.mapError(convert(input), ({ message }) => new ParseResult.Type(ast, input, message))
  // Not every schema has a JSON Schema, and checking a value needs none.
  const encoded = Option.match(Option.liftThrowable(() => LegacyJson.make(legacy))(), {
    onNone: () => Schema.Unknown,
    onSome: (json) => Schema.Unknown.annotations({ jsonSchema: Struct.omit(json, "$schema") })
  })
  return Schema.transformOrFail(encoded, Schema.declare(Legacy.is(legacy)), {
    decode: through(Legacy.decodeUnknown(legacy)),
    encode: through(Legacy.encode(legacy))
  })
}
