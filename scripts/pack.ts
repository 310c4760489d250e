/** `npm run pack -- DIR`: builds from nothing, and writes each package's tarball. */
import { rmSync } from "node:fs"
import { join, resolve } from "node:path"
import { packages, root, run, tool } from "./workspace.js"

const [folder, ...rest] = process.argv.slice(2)
if (folder === undefined || rest.length > 0) {
  console.error("Usage: npm run pack -- DIR")
  process.exit(2)
}

// npm starts scripts in the root of the checkout, and says in INIT_CWD where the user was.
const destination = resolve(process.env.INIT_CWD ?? ".", folder)
// The compiler leaves the output of a source file that has been removed.
for (const name of packages) rmSync(join(root, "packages", name, "dist"), { recursive: true, force: true })
run(tool("tsc"), "-b", "--force", ...packages.map((name) => `packages/${name}`))
run("npx", "-y", "pnpm@10.34.10", "--recursive", "--loglevel=error", "pack", "--pack-destination", destination)
