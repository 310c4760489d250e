/** Turns one file's text from Effect 3 to Effect 4. Comments and line numbers stay as they are. */
import ts from "typescript"
import { isEffect } from "./modules.js"

/** A seam cannot rename the members of a value. A member of ours with one of these names fails the Effect 4 build. */
const MEMBERS: ReadonlyMap<string, string> = new Map([
  ["left", "failure"],
  ["right", "success"],
  ["unsafeClose", "closeUnsafe"],
  ["unsafeCurrentTimeMillis", "currentTimeMillisUnsafe"],
  // Effect 3's nanoseconds never jump. Of Effect 4's two, only these do not.
  ["unsafeCurrentTimeNanos", "monotonicTimeNanosUnsafe"],
  ["unsafeMap", "mapUnsafe"],
  ["unsafeOpen", "openUnsafe"],
  // It gives `undefined` in place of `null`.
  ["unsafePoll", "pollUnsafe"]
])

/** Gives the name to import in place of a module of Effect 3. */
export type Resolve = (name: string) => string

/** Tests import from a package's index. Each module is then imported by itself, so that it can have a seam. */
const fromIndex = (index: string, clause: ts.ImportClause, names: ts.NamedImports, resolve: Resolve): string =>
  names.elements
    .map(({ name, propertyName = name, isTypeOnly }) => {
      const start = isTypeOnly || clause.phaseModifier === ts.SyntaxKind.TypeKeyword ? "import type" : "import"
      return /^[A-Z]/.test(propertyName.text)
        ? `${start} * as ${name.text} from "${resolve(`${index}/${propertyName.text}`)}";`
        : `${start} { ${propertyName.text} as ${name.text} } from "${resolve("effect/Function")}";`
    })
    .join(" ")

const isIndex = (name: string): boolean => /^(effect|@effect\/(?!vitest)[\w-]+)$/.test(name)

const isModuleName = ({ parent }: ts.Node): boolean =>
  ts.isImportDeclaration(parent) ||
  ts.isExportDeclaration(parent) ||
  (ts.isCallExpression(parent) && parent.expression.kind === ts.SyntaxKind.ImportKeyword)

/** `left` and `right` are common words, so they count only where they are read from a value. */
const isMember = (name: ts.Identifier): boolean =>
  name.text.startsWith("unsafe") ||
  (ts.isPropertyAccessExpression(name.parent) &&
    name.parent.name === name &&
    name.parent.expression.getText() !== "Either")

const replacementOf = (node: ts.Node, resolve: Resolve): string | undefined => {
  const { parent } = node
  if (ts.isImportDeclaration(node) && ts.isStringLiteral(node.moduleSpecifier) && isIndex(node.moduleSpecifier.text)) {
    const clause = node.importClause
    if (clause?.namedBindings === undefined || !ts.isNamedImports(clause.namedBindings)) return undefined
    const lineBreaks = node.getText().replace(/[^\n]/g, "")
    return fromIndex(node.moduleSpecifier.text, clause, clause.namedBindings, resolve) + lineBreaks
  }
  if (ts.isStringLiteral(node) && isModuleName(node) && isEffect(node.text)) return `"${resolve(node.text)}"`
  if (ts.isIdentifier(node) && isMember(node)) return MEMBERS.get(node.text)
  if (node.kind === ts.SyntaxKind.ThisKeyword && ts.isCallExpression(parent))
    return parent.expression.getText() === "Effect.gen" ? "{ self: this }" : undefined
  return undefined
}

export const rewrite = (text: string, resolve: Resolve): string => {
  let [written, position] = ["", 0]
  const visit = (node: ts.Node): void => {
    const replacement = replacementOf(node, resolve)
    if (replacement === undefined) return ts.forEachChild(node, visit)
    written += text.slice(position, node.getStart()) + replacement
    position = node.end
  }
  ts.forEachChild(ts.createSourceFile("file.ts", text, ts.ScriptTarget.Latest, true), visit)
  return written + text.slice(position)
}
