/** Takes the TypeScript blocks out of the README and the manual. */
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { basename, join } from "node:path"

export interface Snippets {
  readonly folder: string
  /**
   * Each written module, and the page that it came from. A module is named for its page and its place there:
   * `testing.md.2.ts` is the second block of `docs/testing.md`. A block that starts with a comment such as `// shop.ts`
   * has that name, so that other blocks can import it.
   */
  readonly origins: ReadonlyMap<string, string>
}

/** The README and the manual's pages, as paths from the checkout. */
export const pagesOf = (checkout: string): ReadonlyArray<string> =>
  ["README.md", ...readdirSync(join(checkout, "docs")).map((page) => `docs/${page}`)].filter((page) =>
    page.endsWith(".md")
  )

/** Writes each block of a checkout's pages to its `.snippets` folder, as a module of its own. */
export const writeSnippets = (checkout: string, pages: ReadonlyArray<string> = pagesOf(checkout)): Snippets => {
  const folder = join(checkout, ".snippets")
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder)
  const origins = pages.flatMap((page) => {
    const text = readFileSync(join(checkout, page), "utf8")
    return Array.from(text.matchAll(/^ *```(?:ts|typescript)\n(.*?)^ *```$/gms), ({ 1: code = "", index }, place) => {
      const file = join(folder, /^\/\/ (\w+\.ts)\n/.exec(code)?.[1] ?? `${basename(page)}.${place + 1}.ts`)
      // The blank lines make an error's line number the page's own.
      const padding = text.slice(0, index).replace(/[^\n]/g, "")
      writeFileSync(file, `${padding}\n${code}\nexport {}\n`)
      return [file, page] as const
    })
  })
  return { folder, origins: new Map(origins) }
}
