/** The built command's `--help` beside a bare import of `effect`, in turns. It fails if the ratio is over 1.5. */
import { execFileSync } from "node:child_process"
import { fileURLToPath } from "node:url"

const ROUNDS = 21
const LIMIT = 1.5

const cwd = fileURLToPath(new URL("../../packages/cli", import.meta.url))

const millis = (...args: Array<string>) => {
  const startedAt = performance.now()
  execFileSync(process.execPath, args, { cwd })
  return performance.now() - startedAt
}

const bare = () => millis("--input-type=module", "-e", 'import "effect"')
const help = () => millis("dist/bin.js", "--help")

const median = (values: Array<number>) => values.toSorted((a, b) => a - b)[values.length >> 1]!

// The first round fills the file cache. After it, each goes first in every other round.
const rounds = Array.from({ length: ROUNDS + 1 }, (_, round) =>
  round % 2 === 0 ? { bare: bare(), help: help() } : { help: help(), bare: bare() }
).slice(1)

const ratio = median(rounds.map((round) => round.help / round.bare))
console.log(`import "effect"    ${median(rounds.map((round) => round.bare)).toFixed(0)} ms`)
console.log(`understudy --help  ${median(rounds.map((round) => round.help)).toFixed(0)} ms`)
console.log(`ratio              ${ratio.toFixed(2)} (median of ${ROUNDS} pairs, limit ${LIMIT})`)
process.exitCode = ratio <= LIMIT ? 0 : 1
