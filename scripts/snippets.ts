/**
 * `npm run check:docs [-- NAME...]`: checks the README, the manual and the hover examples. A name narrows it to a
 * package (`core`) or a page (`README.md`, `docs/cli.md` or `cli.md`).
 */
import { basename } from "node:path"
import { checkDocs } from "./checkDocs.js"
import { pagesOf } from "./manual.js"
import { packages, root } from "./workspace.js"

const pages = pagesOf(root)
const names = process.argv.slice(2).map((name) => basename(name))
const unknown = names.find((name) => ![...packages, ...pages].some((known) => basename(known) === name))
if (unknown !== undefined) {
  console.error(`"${unknown}" is neither a package (${packages.join(", ")}) nor a page, such as docs/cli.md`)
  process.exit(2)
}

const isChosen = (name: string): boolean => names.length === 0 || names.includes(basename(name))
const { blocks, problems } = checkDocs(root, { packages: packages.filter(isChosen), pages: pages.filter(isChosen) })
for (const problem of problems) console.error(problem)
console.log(`Checked ${blocks} blocks. Problems: ${problems.length}`)
process.exitCode = problems.length === 0 ? 0 : 1
