/** Compiles every TypeScript block of the README and the manual, each as a module of its own. */
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { basename, join } from "node:path"
import { root, run, tool } from "./workspace.js"

const folder = join(root, ".snippets")
const pages = ["README.md", ...readdirSync(join(root, "docs")).map((page) => `docs/${page}`)].filter((page) =>
  page.endsWith(".md")
)

rmSync(folder, { recursive: true, force: true })
mkdirSync(folder)
writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ extends: "../tsconfig.json", include: ["*.ts"] }))
let count = 0
for (const page of pages) {
  const text = readFileSync(join(root, page), "utf8")
  for (const { 1: code = "", index } of text.matchAll(/^ *```(?:ts|typescript)\n(.*?)^ *```$/gms)) {
    // The blank lines make an error's line number the page's own.
    const padding = text.slice(0, index).replace(/[^\n]/g, "")
    writeFileSync(join(folder, `${basename(page)}.${++count}.ts`), `${padding}\n${code}\nexport {}\n`)
  }
}
try {
  run(tool("tsc"), "-p", folder)
  console.log(`${count} snippets compile`)
} finally {
  rmSync(folder, { recursive: true })
}
