/**
 * Holds the built packages against the snapshots in `api/`, or with `--update` rewrites them. A snapshot has every
 * export of every public module, and the internal declarations that they mention.
 */
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join, relative } from "node:path"
import ts from "typescript"
import { packages, root } from "./workspace.js"

const distOf = (name: string): string => join(root, "packages", name, "dist")
const manifestOf = (name: string): { readonly exports?: Record<string, unknown> } =>
  JSON.parse(readFileSync(join(root, "packages", name, "package.json"), "utf8")) as object

const libraries = packages.filter((name) => manifestOf(name).exports?.["./*"] !== undefined)
const modulesOf = (name: string): ReadonlyArray<string> =>
  readdirSync(distOf(name))
    .filter((file) => file.endsWith(".d.ts"))
    .sort()
    .map((file) => join(distOf(name), file))

const program = ts.createProgram(libraries.flatMap(modulesOf), { module: ts.ModuleKind.NodeNext, types: [] })
const checker = program.getTypeChecker()
const printer = ts.createPrinter({ removeComments: true })

const declarationsOf = (symbol: ts.Symbol | undefined): ReadonlyArray<ts.Declaration> =>
  (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? []

const statementOf = (declaration: ts.Node): ts.Node | undefined =>
  ts.findAncestor(declaration, ({ parent }) => parent !== undefined && ts.isSourceFile(parent))

const snapshotOf = (name: string): string => {
  const reached = new Set<ts.Node>()
  const reach = (symbol: ts.Symbol | undefined): void => {
    for (const statement of declarationsOf(symbol).map(statementOf)) {
      if (!statement?.getSourceFile().fileName.startsWith(distOf(name)) || reached.has(statement)) continue
      reached.add(statement)
      const visit = (node: ts.Node): void =>
        ts.isIdentifier(node) ? reach(checker.getSymbolAtLocation(node)) : ts.forEachChild(node, visit)
      visit(statement)
    }
  }
  const exports = modulesOf(name).map((file) => {
    const source = program.getSourceFile(file)
    const module = source && checker.getSymbolAtLocation(source)
    const symbols = module ? checker.getExportsOfModule(module) : []
    symbols.forEach(reach)
    return `// ${relative(distOf(name), file)} exports ${symbols
      .map((symbol) => symbol.name)
      .sort()
      .join(", ")}`
  })
  const files = [...new Set([...reached].map((node) => node.getSourceFile()))].sort((a, b) =>
    a.fileName < b.fileName ? -1 : 1
  )
  const declarations = files.flatMap((file) => [
    `\n// ${relative(distOf(name), file.fileName)}`,
    ...file.statements
      .filter((node) => reached.has(node))
      .map((node) => printer.printNode(ts.EmitHint.Unspecified, node, file))
  ])
  return [...exports, ...declarations, ""].join("\n")
}

for (const name of libraries) {
  const [file, snapshot] = [join(root, "api", `${name}.txt`), snapshotOf(name)]
  if (process.argv.includes("--update")) writeFileSync(file, snapshot)
  else if (!existsSync(file) || readFileSync(file, "utf8") !== snapshot) {
    console.error(
      `The API of @understudy/${name} has changed. If that breaks no program, run: npm run check:api -- --update`
    )
    process.exitCode = 1
  }
}
