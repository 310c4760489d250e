import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { checkDocs, type Selection } from "../scripts/checkDocs.js"

const check = (files: Record<string, Array<string>>, selection: Partial<Selection>) => {
  const checkout = mkdtempSync(join(tmpdir(), "understudy-docs-"))
  onTestFinished(() => rmSync(checkout, { recursive: true }))
  const config = JSON.stringify({ compilerOptions: { strict: true, lib: ["ES5"], types: [] } })
  for (const [name, lines] of Object.entries({ "tsconfig.json": [config], ...files })) {
    mkdirSync(dirname(join(checkout, name)), { recursive: true })
    writeFileSync(join(checkout, name), lines.join("\n"))
  }
  return checkDocs(checkout, { packages: [], pages: [], ...selection })
}

it("names the source line of an example that is wrong, unfenced or missing", () => {
  const example = (code) => ["/**", " * @example", " * ```ts", ` * ${code}`, " * ```", " */"]
  const files = {
    "packages/a/src/Maths.ts": [
      ...example("const n: number = 1"),
      "export const good = () => 1",
      ...example("const n: number = true"),
      "export const wrong = () => 1",
      "/** @example unfenced() */",
      "export const unfenced = () => 1",
      "export const notAFunction = 1",
      'export { bare } from "./internal/bare.js"'
    ],
    "packages/a/src/internal/bare.ts": ["export const hidden = () => 1", "export const bare = () => 1"]
  }
  expect(check(files, { packages: ["a"] })).toEqual({
    blocks: 2,
    problems: [
      "packages/a/src/internal/bare.ts:2: bare, exported by packages/a/src/Maths.ts, has no @example",
      "packages/a/src/Maths.ts:15: @example must be followed, on the next line, by a fenced ts block",
      "packages/a/src/Maths.ts:11: Type 'boolean' is not assignable to type 'number'."
    ]
  })
})

it("names the line of a page's broken link or wrong block", () => {
  const files = {
    "README.md": [
      "# Top",
      "[a](docs/a.md#the-run-command-1) [top](#top) [web](https://example.com/no) `[code](no.md)`",
      "[b](docs/b.md) [a](docs/a.md#comment)",
      "```ts",
      "const n: number = true",
      "```"
    ],
    "docs/a.md": ["## The `run` command", "## The `run` command", "```sh", "# comment", "```"]
  }
  expect(check(files, { pages: ["README.md"] }).problems).toEqual([
    "README.md:3: there is no file docs/b.md",
    "README.md:3: docs/a.md has no heading #comment",
    "README.md:5: Type 'boolean' is not assignable to type 'number'."
  ])
})
