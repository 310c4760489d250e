/** What the scripts know of the checkout. */
import { execFileSync } from "node:child_process"
import { readdirSync, rmSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"

export const root: string = fileURLToPath(new URL("..", import.meta.url))

export const packages: ReadonlyArray<string> = readdirSync(join(root, "packages"))

/** Runs a program in the checkout, with its output on ours. It throws if the program fails. */
export const run = (program: string, ...args: ReadonlyArray<string>): void => {
  execFileSync(program, args, { cwd: root, stdio: "inherit" })
}

export const tool = (name: string): string => join(root, "node_modules/.bin", name)

/** Builds a tree's packages from nothing, because the compiler keeps the output of a source file that has been removed. */
export const rebuild = (tree: string, names: ReadonlyArray<string>): void => {
  const folders = names.map((name) => join(tree, "packages", name))
  for (const folder of folders) rmSync(join(folder, "dist"), { recursive: true, force: true })
  run(tool("tsc"), "-b", "--force", ...folders)
}
