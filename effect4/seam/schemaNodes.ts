/** Copies of the nodes of Effect 4's schemas, for the code that changes which JSON a schema stands for. */
import * as Arr from "effect/Array"
import { identity } from "effect/Function"
import * as AST from "effect/SchemaAST"

type Change = (ast: AST.AST) => AST.AST

/** Nodes are instances of classes with no public way to copy them. */
export const changed = <A extends AST.AST>(ast: A, fields: Partial<A>): A =>
  Object.assign(Object.create(Object.getPrototypeOf(ast) as object) as A, ast, fields)

/** Changes what a node is encoded as in the end. */
export const mapEncoded = (ast: AST.AST, encoding: AST.Encoding, change: Change): AST.AST =>
  changed(ast, {
    encoding: Arr.modifyLastNonEmpty(encoding, ({ to, transformation }) => new AST.Link(change(to), transformation))
  })

interface Exceptions {
  /** For a struct's fields. Default: the same as for other parts. */
  readonly field?: Change
  /** For a record's keys. Default: they stay as they are. */
  readonly key?: Change
}

/** Changes the nodes that a node is made of, one level down. */
export const mapParts = (
  ast: AST.AST,
  change: Change,
  { field = change, key = identity }: Exceptions = {}
): AST.AST => {
  switch (ast._tag) {
    case "Union":
      return changed(ast, { types: ast.types.map(change) })
    case "Arrays":
      return changed(ast, { elements: ast.elements.map(change), rest: ast.rest.map(change) })
    case "Objects":
      return changed(ast, {
        propertySignatures: ast.propertySignatures.map(
          ({ name, type }) => new AST.PropertySignature(name, field(type))
        ),
        indexSignatures: ast.indexSignatures.map(
          ({ parameter, type }) => new AST.IndexSignature(key(parameter), change(type))
        )
      })
    case "Suspend":
      return new AST.Suspend(() => change(ast.thunk()), ast.annotations, undefined, undefined, ast.context)
    case "Declaration":
      return changed(ast, { typeParameters: ast.typeParameters.map(change) })
    default:
      return ast
  }
}
