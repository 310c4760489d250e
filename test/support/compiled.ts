import { buildSync } from "esbuild"
import { renameSync } from "node:fs"
import { join, relative, sep } from "node:path"
import { fileURLToPath } from "node:url"

const root = join(import.meta.dirname, "../..")

/**
 * Compiles a test's program and the source that it imports into one file, and gives its path. Node starts that in less
 * than half the time that tsx takes. Dependencies are loaded as they are installed.
 */
export const compiled = (source: URL): string => {
  const program = fileURLToPath(source)
  const [first, name = ""] = relative(root, program).split(sep)
  // From here, Node finds the dependencies of the program's own package.
  const owner = first === "packages" ? join(root, first, name) : root
  const file = join(owner, "node_modules/.cache/programs", `${relative(owner, program).replaceAll(sep, "-")}.mjs`)
  // Another worker may be starting the program, so it is replaced in one step.
  const outfile = `${file}.${process.pid}`
  buildSync({
    entryPoints: [program],
    outfile,
    tsconfig: join(root, "tsconfig.json"),
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm"
  })
  renameSync(outfile, file)
  return file
}
