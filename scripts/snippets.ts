/**
 * `npm run check:docs [-- NAME...]`: checks the README, the manual and the hover examples. A name narrows it to a
 * package (`core`) or a page (`README.md`, `docs/cli.md` or `cli.md`). With `--effect4`, the hover examples and the
 * pages that hold for that line are compiled, as they are written, against its build.
 */
import { basename } from "node:path"
import { checkDocs } from "./checkDocs.js"
import { build, effect4Page, libraries, sharedPages } from "./effect4/layout.js"
import { pagesOf } from "./manual.js"
import * as workspace from "./workspace.js"

const [tree, packages, pages] = process.argv.includes("--effect4")
  ? [build, libraries, [effect4Page, ...sharedPages]]
  : [workspace.root, workspace.packages, pagesOf(workspace.root).filter((page) => page !== effect4Page)]
const names = process.argv.slice(2).flatMap((name) => (name === "--effect4" ? [] : basename(name)))
const unknown = names.find((name) => ![...packages, ...pages].some((known) => basename(known) === name))
if (unknown !== undefined) {
  console.error(`"${unknown}" is neither a package (${packages.join(", ")}) nor a page, such as docs/cli.md`)
  process.exit(2)
}

const isChosen = (name: string): boolean => names.length === 0 || names.includes(basename(name))
const { blocks, problems } = checkDocs(
  tree,
  { packages: packages.filter(isChosen), pages: pages.filter(isChosen) },
  workspace.root
)
for (const problem of problems) console.error(problem)
console.log(`Checked ${blocks} blocks. Problems: ${problems.length}`)
process.exitCode = problems.length === 0 ? 0 : 1
