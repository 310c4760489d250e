// Stands in for an agent CLI: notes how it was called, and plays the next run of a script.
import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"

const [dir, ...args] = process.argv.slice(2)
const log = join(dir, "calls.json")
const calls = existsSync(log) ? JSON.parse(readFileSync(log, "utf8")) : []
const runs = JSON.parse(readFileSync(join(dir, "runs.json"), "utf8"))
const { events = [], raw = "", stderr = "", end = 0, onTerm = [] } = runs[calls.length] ?? runs.at(-1)
writeFileSync(log, JSON.stringify([...calls, { args, stdin: readFileSync(0, "utf8") }]))

const print = (text) => new Promise((resolve) => process.stdout.write(text, resolve))
const lines = (list) => list.map((event) => `${JSON.stringify(event)}\n`).join("")

process.on("SIGTERM", () => print(lines(onTerm)).then(() => process.exit(143)))
process.stderr.write(stderr)
await print(raw + lines(events))
writeFileSync(join(dir, "ready"), "")
if (end === "hang") setInterval(() => {}, 1_000)
else if (end === "die") process.kill(process.pid, "SIGKILL")
else process.exitCode = end
