// A small grep, so that the demo needs only Node: `node search.mjs TEXT FOLDER`. Like grep, it exits 1 on no match.
import console from "node:console"
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import process from "node:process"

const [text, folder] = process.argv.slice(2)

const matches = readdirSync(folder, { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => join(folder, file))
  .sort()
  .flatMap((file) =>
    readFileSync(file, "utf8")
      .split("\n")
      .flatMap((line, index) => (line.includes(text) ? [`${file}:${index + 1}`] : []))
  )

for (const match of matches) console.log(match)
process.exitCode = matches.length > 0 ? 0 : 1
