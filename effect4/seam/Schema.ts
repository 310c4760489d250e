import * as Effect from "effect/Effect"
import * as Native from "effect/Schema"
import type * as SchemaAST from "effect/SchemaAST"
import * as SchemaTransformation from "effect/SchemaTransformation"

export * from "effect/Schema"
export {
  BigInt as BigIntFromSelf,
  BigIntFromString as BigInt,
  DateFromString as Date,
  decodeEffect as decode,
  decodeResult as decodeEither,
  decodeUnknownEffect as decodeUnknown,
  decodeUnknownResult as decodeUnknownEither,
  encodeEffect as encode,
  // Effect 4's `NumberFromString` reads any text, as `NaN`.
  FiniteFromString as NumberFromString,
  Natural as NonNegativeInt
} from "effect/Schema"

export type Schema<A, I = A, R = never> = Native.Codec<A, I, R, R>

export declare namespace Schema {
  type Any = Native.Top
  type All = Native.Top
  type AnyNoContext = Native.Codec<unknown, unknown>
  type Type<S> = Native.Schema.Type<S>
  type Encoded<S> = Native.Codec.Encoded<S>
}

export const Defect: Native.Defect = Native.Defect()

type TaggedErrorMaker = (tag: string, ...rest: ReadonlyArray<unknown>) => { readonly prototype: Error }

/** An error's `name` is its tag. Effect 4's is the identifier, which logs and spans would then show. */
export const TaggedError = ((identifier?: string): TaggedErrorMaker =>
  (tag, ...rest) => {
    const made = (Native.TaggedError(identifier) as unknown as TaggedErrorMaker)(tag, ...rest)
    made.prototype.name = tag
    return made
  }) as typeof Native.TaggedError // It passes every argument on, and returns the same class.

/** Effect 4's `Literal` ignores all but its first argument. */
export function Literal<const L extends SchemaAST.LiteralValue>(literal: L): Native.Literal<L>
export function Literal<const L extends ReadonlyArray<SchemaAST.LiteralValue>>(...literals: L): Native.Literals<L>
export function Literal(...literals: ReadonlyArray<SchemaAST.LiteralValue>): Native.Top {
  const [first, ...others] = literals
  return first !== undefined && others.length === 0 ? Native.Literal(first) : Native.Literals(literals)
}

export const Union = <const M extends ReadonlyArray<Native.Top>>(...members: M): Native.Union<M> =>
  Native.Union(members)

export const Tuple = <const E extends ReadonlyArray<Native.Top>>(...elements: E): Native.Tuple<E> =>
  Native.Tuple(elements)

/** As a field it may also be missing, as it is after `JSON.stringify`. Effect 4's own needs the key. */
export const UndefinedOr = <S extends Native.Top>(schema: S): Native.withDecodingDefault<Native.UndefinedOr<S>> =>
  Native.withDecodingDefault<Native.UndefinedOr<S>>(Effect.undefined)(Native.UndefinedOr(schema))

export const Record = <K extends Native.Record.Key, V extends Native.Top>(options: {
  readonly key: K
  readonly value: V
}): Native.$Record<K, V> => Native.Record(options.key, options.value)

export function parseJson(): Native.fromJsonString<Native.Unknown>
export function parseJson<S extends Native.Top>(schema: S): Native.fromJsonString<S>
export function parseJson(schema: Native.Top = Native.Unknown): Native.Top {
  return Native.fromJsonString(schema)
}

export const annotations =
  (given: { readonly identifier?: string; readonly description?: string }) =>
  <S extends Native.Top>(schema: S): S["Rebuild"] =>
    schema.annotate(given)

export const TemplateLiteralParser = <const Parts extends Native.TemplateLiteral.Parts>(
  ...parts: Parts
): Native.TemplateLiteralParser<Parts> => Native.TemplateLiteralParser(parts)

export const transform = <From extends Native.Top, To extends Native.Top>(
  from: From,
  to: To,
  both: {
    readonly decode: (value: From["Type"]) => To["Encoded"]
    readonly encode: (value: To["Encoded"]) => From["Type"]
  }
): Native.decodeTo<To, From> => Native.decodeTo<To, From>(to, SchemaTransformation.transform(both))(from)

export const pattern =
  (regExp: RegExp, options?: { readonly message: () => string }) =>
  <S extends Native.Schema<string>>(schema: S): S["Rebuild"] =>
    schema.check(Native.isPattern(regExp, options && { message: options.message() }))

export const positive =
  () =>
  <S extends Native.Schema<number>>(schema: S): S["Rebuild"] =>
    schema.check(Native.isGreaterThan(0))

export const minItems =
  (least: number) =>
  <S extends Native.Schema<ReadonlyArray<unknown>>>(schema: S): S["Rebuild"] =>
    schema.check(Native.isMinLength(least))

export const maxItems =
  (most: number) =>
  <S extends Native.Schema<ReadonlyArray<unknown>>>(schema: S): S["Rebuild"] =>
    schema.check(Native.isMaxLength(most))
