/**
 * Builds the libraries and holds them against the snapshots in `api/`, or with `--update` rewrites them. `--effect4`
 * does so for that line. A snapshot has every export of every public module, and the internal declarations that they
 * mention.
 */
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join, relative } from "node:path"
import ts from "typescript"
import { build, libraries } from "./effect4/layout.js"
import { rebuild, root } from "./workspace.js"

const [tree, suffix] = process.argv.includes("--effect4") ? [build, ".effect4.txt"] : [root, ".txt"]
rebuild(tree, libraries)

const distOf = (name: string): string => join(tree, "packages", name, "dist")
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
  const [file, snapshot] = [join(root, "api", `${name}${suffix}`), snapshotOf(name)]
  if (process.argv.includes("--update")) writeFileSync(file, snapshot)
  else if (!existsSync(file) || readFileSync(file, "utf8") !== snapshot) {
    console.error(
      `The API of @understudy/${name} has changed. If that breaks no program, run this again with: -- --update`
    )
    process.exitCode = 1
  }
}
