/** `npm run pack -- DIR [--effect 4]`: builds from nothing, and writes each package's tarball. */
import { mkdirSync } from "node:fs"
import { join, resolve } from "node:path"
import { parseArgs } from "node:util"
import { build, libraries } from "./effect4/layout.js"
import { packages, rebuild, root, run } from "./workspace.js"

const { values, positionals } = parseArgs({ options: { effect: { type: "string", default: "3" } }, strict: false })
const [folder, ...rest] = positionals
const { effect, ...unknown } = values
if (folder === undefined || rest.length + Object.keys(unknown).length > 0 || (effect !== "3" && effect !== "4")) {
  console.error("Usage: npm run pack -- DIR [--effect 3|4]")
  process.exit(2)
}

// npm starts scripts in the root of the checkout, and says in INIT_CWD where the user was.
const destination = resolve(process.env.INIT_CWD ?? ".", folder)
if (effect === "3") {
  rebuild(root, packages)
  run("npx", "-y", "pnpm@10.34.10", "--recursive", "--loglevel=error", "pack", "--pack-destination", destination)
} else {
  run("npm", "run", "-s", "setup:effect4")
  rebuild(build, libraries)
  mkdirSync(destination, { recursive: true })
  const folders = libraries.map((name) => join(build, "packages", name))
  run("npm", "pack", "--loglevel=error", "--pack-destination", destination, ...folders)
}
