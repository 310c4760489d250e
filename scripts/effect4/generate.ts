/** Writes `effect4/build`: a copy of the libraries and their tests that runs on Effect 4. */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs"
import { dirname, join, relative } from "node:path"
import ts from "typescript"
import { root } from "../workspace.js"
import { build, copied, effect3Only, home, libraries } from "./layout.js"
import { type Manifest, manifestOf } from "./manifest.js"
import { isEffect, movedTo, seamOf } from "./modules.js"
import { rewrite } from "./rewrite.js"

/** Contents, by their path in the build. */
type Files = Map<string, Buffer>

/** The files at or under a path of a tree, without what is installed or compiled there. */
const filesIn = (tree: string, path: string): ReadonlyArray<string> => {
  if (!existsSync(join(tree, path))) return []
  if (statSync(join(tree, path)).isFile()) return [path]
  return readdirSync(join(tree, path))
    .filter((name) => name !== "node_modules" && name !== "dist")
    .flatMap((name) => filesIn(tree, join(path, name)))
}

const importOf = (from: string, to: string): string =>
  relative(dirname(from), to)
    .replace(/^(?!\.)/, "./")
    .replace(/\.ts$/, ".js")

/** Copies a file of the seam into a package's source, with those that it imports. */
const ship = (files: Files, source: string, seam: string): string => {
  const path = join(source, "internal/effect4", relative(join(home, "seam"), seam))
  if (files.has(path)) return path
  const content = readFileSync(seam)
  files.set(path, content)
  for (const { fileName } of ts.preProcessFile(content.toString()).importedFiles)
    if (fileName.startsWith(".")) ship(files, source, join(dirname(seam), fileName.replace(/\.js$/, ".ts")))
  return path
}

const convert = (files: Files, path: string): Buffer => {
  const content = readFileSync(join(root, path))
  if (!path.endsWith(".ts")) return content
  // These are compiled, so they need the seam inside their own folder.
  const source = /^(packages\/\w+\/src|test\/bench)\b/.exec(path)?.[0]
  const resolve = (name: string): string => {
    const seam = seamOf(name, source === undefined ? ["test-seam", "seam"] : ["seam"])
    if (seam === undefined) return movedTo(name)
    return importOf(join(build, path), source === undefined ? seam : join(build, ship(files, source, seam)))
  }
  return Buffer.from(rewrite(content.toString(), resolve))
}

/** Reads a file that is written for Effect 4, and ships the files of the seam that it imports. */
const native = (files: Files, path: string): Buffer => {
  const content = readFileSync(join(home, path))
  for (const { fileName } of ts.preProcessFile(content.toString()).importedFiles) {
    const [, source, name] = /^(.+)\/internal\/effect4\/(.+)\.js$/.exec(join(dirname(path), fileName)) ?? []
    if (source !== undefined) ship(files, source, join(home, "seam", `${name}.ts`))
  }
  return content
}

const manifestIn = (name: string): Manifest =>
  JSON.parse(readFileSync(join(root, "packages", name, "package.json"), "utf8")) as Manifest

const json = (value: unknown): Buffer => Buffer.from(`${JSON.stringify(value, null, 2)}\n`)

const contents = (): Files => {
  const files: Files = new Map([["package.json", json({ private: true, type: "module" })]])
  for (const name of libraries) {
    files.set(`packages/${name}/package.json`, json(manifestOf(manifestIn(name))))
    files.set(`packages/${name}/LICENSE`, readFileSync(join(root, "LICENSE")))
  }
  // What is written for Effect 4 is taken as it is, in place of the file with the same path.
  for (const path of [...filesIn(home, "packages"), ...filesIn(home, "test")]) files.set(path, native(files, path))
  for (const path of copied.flatMap((folder) => filesIn(root, folder)))
    if (!files.has(path) && !effect3Only.some((pattern) => pattern.test(path))) files.set(path, convert(files, path))
  return files
}

const link = (path: string, target: string): void => {
  mkdirSync(dirname(join(build, path)), { recursive: true })
  rmSync(join(build, path), { force: true })
  symlinkSync(target, join(build, path), "junction")
}

/** Effect 4 is found in `effect4/node_modules`, and the checkout's tools above that. These are what is left. */
const linkPackages = (): void => {
  for (const name of libraries) {
    link(`node_modules/@understudy/${name}`, join(build, "packages", name))
    const { dependencies, devDependencies } = manifestIn(name)
    for (const other of Object.keys({ ...dependencies, ...devDependencies })) {
      const path = `packages/${name}/node_modules/${other}`
      if (!isEffect(other) && !other.startsWith("@understudy/")) link(path, join(root, path))
    }
  }
}

/** It leaves unchanged files alone, so that the compiler can skip them. */
export const generate = (): void => {
  const files = contents()
  for (const path of filesIn(build, ".")) if (!files.has(path)) rmSync(join(build, path))
  for (const [path, content] of files) {
    const file = join(build, path)
    if (existsSync(file) && content.equals(readFileSync(file))) continue
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, content)
  }
  linkPackages()
}
