/**
 * Makes a schema's JSON mean what it does on Effect 3. Left alone, Effect 4 takes `null` for an optional field and
 * `"NaN"` for a number, shows some checks more loosely than it applies them, and drops some descriptions.
 */
import * as Arr from "effect/Array"
import { memoize } from "effect/Function"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as AST from "effect/SchemaAST"
import { changed, mapEncoded, mapParts } from "./effect4/schemaNodes.js"

type Json = Readonly<Record<string, unknown>>

/** What these checks ask of a string. Effect 4 shows half of a least length, and a pattern only if it has the `u` flag. */
const EXACT: Readonly<Record<string, (payload: Json) => Json>> = {
  "effect/schema/isBetweenLength": ({ minimum }) => ({ minLength: minimum }),
  "effect/schema/isMinLength": ({ minLength }) => ({ minLength }),
  "effect/schema/isPattern": ({ source }) => ({ pattern: source })
}

const shownExactly = (check: AST.Check<unknown>): AST.Check<unknown> => {
  if (check._tag === "FilterGroup") return new AST.FilterGroup(Arr.map(check.checks, shownExactly), check.annotations)
  const { representation, toJsonSchema } = check.annotations ?? {}
  // A check with no JSON Schema would be left out, and the description that it holds with it.
  if (!toJsonSchema) return check.annotate({ toJsonSchema: () => [{}, true] })
  const [exact, payload] = [EXACT[representation?.id ?? ""], representation?.payload]
  if (!exact || !Predicate.isObject(payload)) return check
  return check.annotate({
    toJsonSchema: (input) =>
      input.type === "string"
        ? [{ ...[toJsonSchema(input)].flat().find(Predicate.isObject), ...exact(payload) }, true]
        : toJsonSchema(input)
  })
}

const withChecksShown = (ast: AST.AST): AST.AST =>
  ast.checks ? changed(ast, { checks: Arr.map(ast.checks, shownExactly) }) : ast

const withoutUndefined = (ast: AST.AST): AST.AST =>
  AST.isUnion(ast) && !ast.encoding
    ? changed(ast, { types: ast.types.filter((one) => !AST.isUndefined(one) || one.encoding).map(withoutUndefined) })
    : ast

const descriptionOf = (ast: AST.AST): unknown =>
  ast.context?.annotations?.description ?? AST.resolveDescription(ast) ?? ast.annotations?.description

/** Effect's words for what an encoded value must be. It has none for some strings, such as that of a `DateTimeUtc`. */
const expected = (encoded: AST.AST, decoded: AST.AST): unknown => {
  const name = AST.isDeclaration(decoded) && decoded.typeParameters.length === 0 && decoded.annotations?.["expected"]
  const isNamed = AST.isString(encoded) && Predicate.isString(name)
  return encoded.annotations?.["expected"] ?? (isNamed ? `a string that will be decoded as a ${name}` : undefined)
}

/** Only the encoded side is shown, so it takes the description. */
const described = (encoded: AST.AST, decoded: AST.AST): AST.AST => {
  const description = descriptionOf(decoded) ?? descriptionOf(encoded) ?? expected(encoded, decoded)
  return Predicate.isString(description) ? Schema.make<Schema.Top>(encoded).annotate({ description }).ast : encoded
}

const narrowedParts = (ast: AST.AST): AST.AST =>
  AST.isNumber(ast)
    ? changed(ast, { checks: [Schema.isFinite(), ...(ast.checks ?? [])] })
    : mapParts(ast, narrowed, { key: withChecksShown })

/** A node always gives the same node, which is how Effect sees that a schema is recursive. */
export const narrowed: (ast: AST.AST) => AST.AST = memoize((ast: AST.AST): AST.AST => {
  if (ast.encoding) return mapEncoded(ast, ast.encoding, (to) => narrowed(described(to, ast)))
  const checked = withChecksShown(ast)
  return narrowedParts(AST.isOptional(ast) ? withoutUndefined(checked) : checked)
})
