/**
 * Makes a schema's JSON mean what it does on Effect 3. Left alone, Effect 4 takes `null` for an optional field and
 * `"NaN"` for a number, shows some checks more loosely than it applies them, and drops some descriptions.
 */
import * as Arr from "effect/Array"
import { memoize } from "effect/Function"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as AST from "effect/SchemaAST"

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

/** Nodes are instances of classes with no public way to copy them. */
const changed = <A extends AST.AST>(ast: A, fields: Partial<A>): A =>
  Object.assign(Object.create(Object.getPrototypeOf(ast) as object) as A, ast, fields)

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

const narrowedParts = (ast: AST.AST): AST.AST => {
  switch (ast._tag) {
    case "Number":
      return changed(ast, { checks: [Schema.isFinite(), ...(ast.checks ?? [])] })
    case "Union":
      return changed(ast, { types: ast.types.map(narrowed) })
    case "Arrays":
      return changed(ast, { elements: ast.elements.map(narrowed), rest: ast.rest.map(narrowed) })
    case "Objects":
      return changed(ast, {
        propertySignatures: ast.propertySignatures.map(
          ({ name, type }) => new AST.PropertySignature(name, narrowed(type))
        ),
        indexSignatures: ast.indexSignatures.map(
          ({ parameter, type }) => new AST.IndexSignature(withChecksShown(parameter), narrowed(type))
        )
      })
    case "Suspend":
      return new AST.Suspend(() => narrowed(ast.thunk()), ast.annotations, undefined, undefined, ast.context)
    case "Declaration":
      return changed(ast, { typeParameters: ast.typeParameters.map(narrowed) })
    default:
      return ast
  }
}

/** A node always gives the same node, which is how Effect sees that a schema is recursive. */
export const narrowed: (ast: AST.AST) => AST.AST = memoize((ast: AST.AST): AST.AST => {
  if (ast.encoding) {
    const last = ({ to, transformation }: AST.Link): AST.Link =>
      new AST.Link(narrowed(described(to, ast)), transformation)
    return changed(ast, { encoding: Arr.modifyLastNonEmpty(ast.encoding, last) })
  }
  const checked = withChecksShown(ast)
  return narrowedParts(AST.isOptional(ast) ? withoutUndefined(checked) : checked)
})
