/** Takes the `@example` blocks out of the packages' doc comments. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"

export interface HoverExamples {
  /** Each written module, and the source file that it came from. Lines and columns are the source's own. */
  readonly origins: ReadonlyMap<string, string>
  /** A message for each `@example` that is not followed by a fenced `ts` block. */
  readonly problems: ReadonlyArray<string>
}

const exampleTag = /^ *\/?\*.* @example\b/
const commentMargin = /^ *\* ?/

/** The lines of the fenced block that starts at `start`, with spaces in place of the comment's margin. */
const fencedBlock = (lines: ReadonlyArray<string>, start: number): ReadonlyArray<string> | undefined => {
  const end = lines.findIndex((line, at) => at > start && /^ *\*(?: ```$|\/)/.test(line))
  if (lines[start]?.trim() !== "* ```ts" || lines[end]?.trim() !== "* ```") return undefined
  return lines.slice(start + 1, end).map((line) => line.replace(commentMargin, (margin) => " ".repeat(margin.length)))
}

const sourcesOf = (checkout: string, name: string): ReadonlyArray<string> =>
  readdirSync(join(checkout, "packages", name, "src"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => join("packages", name, "src", file))

/** Writes each example in these packages of a checkout to its `.snippets` folder, as a module of its own. */
export const writeHoverExamples = (checkout: string, packages: ReadonlyArray<string>): HoverExamples => {
  const folder = join(checkout, ".snippets")
  mkdirSync(folder, { recursive: true })
  const origins = new Map<string, string>()
  const problems: Array<string> = []
  for (const source of packages.flatMap((name) => sourcesOf(checkout, name))) {
    const lines = readFileSync(join(checkout, source), "utf8").split("\n")
    for (const [at, line] of lines.entries()) {
      if (!exampleTag.test(line)) continue
      const code = fencedBlock(lines, at + 1)
      if (code === undefined) {
        problems.push(`${source}:${at + 1}: @example must be followed, on the next line, by a fenced ts block`)
        continue
      }
      const file = join(folder, `${source.replace(/[\\/]/g, ".")}.${at + 1}.ts`)
      writeFileSync(file, `${"\n".repeat(at + 2)}${code.join("\n")}\nexport {}\n`)
      origins.set(file, source)
    }
  }
  return { origins, problems }
}
