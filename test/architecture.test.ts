import { readdirSync, readFileSync } from "node:fs"
import { dirname, join, relative } from "node:path"
import { expect, it } from "@effect/vitest"
import ts from "typescript"
import { packages, root } from "../scripts/workspace.js"

const imports = new Map(
  packages.flatMap((name) =>
    readdirSync(join(root, "packages", name, "src"), { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".ts"))
      .map((file) => join("packages", name, "src", file))
      .map(
        (file) =>
          [
            file,
            ts.preProcessFile(readFileSync(join(root, file), "utf8")).importedFiles.map(({ fileName }) => fileName)
          ] as const
      )
  )
)

const importedBy = (name: string) =>
  [...imports].flatMap(([file, names]) => (relative("packages", file).startsWith(`${name}/`) ? names : []))

it("no file imports itself, even through others or for a type", () => {
  const cycles: Array<string> = []
  const cleared = new Set<string>()
  const visit = (file: string, path: ReadonlyArray<string>) => {
    if (path.includes(file)) return void cycles.push([...path.slice(path.indexOf(file)), file].join(" → "))
    if (cleared.has(file)) return
    for (const name of imports.get(file) ?? []) {
      if (name.startsWith(".")) visit(join(dirname(file), name).replace(/\.js$/, ".ts"), [...path, file])
    }
    cleared.add(file)
  }
  for (const file of imports.keys()) visit(file, [])
  expect(cycles).toEqual([])
})

it("core needs only effect, apart from the bridge", () => {
  const outside = new Set(importedBy("core").filter((name) => !/^(\.|effect\/)/.test(name)))
  expect([...outside].sort()).toEqual(["@effect/schema/JSONSchema", "@effect/schema/Schema"])
})

it("imports between packages run one way", () => {
  const siblings = (name: string) =>
    [...new Set(importedBy(name).flatMap((module) => /^@understudy\/(\w+)/.exec(module)?.[1] ?? []))].sort()
  expect(Object.fromEntries(packages.map((name) => [name, siblings(name)]))).toEqual({
    core: [],
    agents: ["core"],
    testing: ["core"],
    durable: ["core"],
    cli: ["agents", "core", "durable"]
  })
})
