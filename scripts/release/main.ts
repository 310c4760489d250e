/** `npm run check:release`: each release's examples, snippets and type tests still work with today's built packages. */
import { rmSync } from "node:fs"
import { join } from "node:path"
import { writeSnippets } from "../manual.js"
import { packages, rebuild, root } from "../workspace.js"
import { checkOut, hasCommit } from "./checkout.js"
import { compiles } from "./compile.js"
import { snippetsWork, testsPass } from "./execute.js"
import { type Release, releases } from "./releases.js"

const checkout = join(root, ".release")
const removeCheckout = (): void => rmSync(checkout, { recursive: true, force: true })

/** Runs every step, even after one has failed, and names those that failed. */
const failedSteps = (release: Release): ReadonlyArray<string> => {
  removeCheckout()
  try {
    checkOut(release, checkout)
    const { folder, origins } = writeSnippets(checkout)
    const passed = {
      "compiling its examples and snippets": compiles(checkout, [...origins.keys()]),
      "running its example tests and type tests": testsPass(checkout, release.tests),
      "running its snippets": snippetsWork(folder, release.snippets)
    }
    return Object.entries(passed).flatMap(([step, hasPassed]) => (hasPassed ? [] : [step]))
  } finally {
    removeCheckout()
  }
}

const absent = releases.find((release) => !hasCommit(release))
if (absent !== undefined) {
  console.error(
    `Release ${absent.version} is taken from commit ${absent.commit}, which git cannot find here. ` +
      "Use a full clone, or in a shallow one run: git fetch --unshallow"
  )
  process.exit(1)
}

rebuild(root, packages)
for (const release of releases) {
  const failed = failedSteps(release)
  if (failed.length === 0) console.log(`The programs of release ${release.version} still work`)
  else {
    console.error(`Today's packages break release ${release.version}. These steps failed: ${failed.join("; ")}.`)
    process.exitCode = 1
  }
}
