/** What `npm run check:docs` checks, as a function of a checkout's folder. */
import { readdirSync, rmSync } from "node:fs"
import { join, relative } from "node:path"
import ts from "typescript"
import { writeHoverExamples } from "./hover.js"
import { brokenLinks } from "./links.js"
import { writeSnippets } from "./manual.js"

export interface Selection {
  /** Folders under `packages/`. */
  readonly packages: ReadonlyArray<string>
  /** Paths from the checkout, such as `docs/cli.md`. */
  readonly pages: ReadonlyArray<string>
}

export interface Checked {
  /** How many blocks were compiled. */
  readonly blocks: number
  /** Each starts with the file and line to correct. */
  readonly problems: ReadonlyArray<string>
}

/** A package's modules that a user can import: the capitalised files at the top of its `src`. */
const publicModules = (checkout: string, name: string): ReadonlyArray<string> => {
  const folder = join(checkout, "packages", name, "src")
  return readdirSync(folder)
    .filter((file) => /^[A-Z].*\.ts$/.test(file))
    .map((file) => join(folder, file))
}

const placeOf = (name: string, file: ts.SourceFile, position: number): string =>
  `${name}:${file.getLineAndCharacterOfPosition(position).line + 1}`

const compileErrors = (program: ts.Program, block: string, origin: string): ReadonlyArray<string> => {
  const file = program.getSourceFile(block)
  if (file === undefined) return [`${origin}: the compiler did not read ${block}`]
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
    ({ messageText, start = 0 }) =>
      `${placeOf(origin, file, start)}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`
  )
}

/** Follows a re-export to its declaration, whose comment is the one that an editor shows. */
const functionsWithoutExample = (checkout: string, program: ts.Program, path: string): ReadonlyArray<string> => {
  const checker = program.getTypeChecker()
  const source = program.getSourceFile(path)
  const module = source && checker.getSymbolAtLocation(source)
  return (module ? checker.getExportsOfModule(module) : []).flatMap((exported) => {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported
    const declaration = symbol.valueDeclaration
    if (declaration === undefined || checker.getTypeOfSymbol(symbol).getCallSignatures().length === 0) return []
    if (symbol.getJsDocTags(checker).some(({ name }) => name === "example" || name === "internal")) return []
    const file = declaration.getSourceFile()
    const place = placeOf(relative(checkout, file.fileName), file, declaration.getStart())
    return [`${place}: ${exported.name}, exported by ${relative(checkout, path)}, has no @example`]
  })
}

/**
 * Compiles the pages' TypeScript blocks and the packages' hover examples under the checkout's `tsconfig.json`, and
 * looks for broken links and for public functions that have no example. A partial copy's links are looked for in its
 * `original`.
 */
export const checkDocs = (checkout: string, { packages, pages }: Selection, original: string = checkout): Checked => {
  const snippets = writeSnippets(checkout, pages)
  try {
    const hover = writeHoverExamples(checkout, packages)
    const origins = [...snippets.origins, ...hover.origins]
    const modules = packages.flatMap((name) => publicModules(checkout, name))
    const config = { extends: "./tsconfig.json", files: [], include: [] }
    const { errors, options } = ts.parseJsonConfigFileContent(config, ts.sys, checkout)
    const program = ts.createProgram([...origins.map(([block]) => block), ...modules], options)
    const problems = [
      ...errors.map(({ messageText }) => `tsconfig.json:1: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`),
      ...pages.flatMap((page) => brokenLinks(original, page)),
      ...modules.flatMap((module) => functionsWithoutExample(checkout, program, module)),
      ...hover.problems,
      ...origins.flatMap(([block, origin]) => compileErrors(program, block, origin))
    ]
    return { blocks: origins.length, problems }
  } finally {
    rmSync(snippets.folder, { recursive: true })
  }
}
