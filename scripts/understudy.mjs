// Runs the command from a checkout, after installing and building if that is needed. It is plain JavaScript with no
// dependency, because it runs before anything is installed. Standard input and output are the command's alone.
import { spawnSync } from "node:child_process"
import { createHash } from "node:crypto"
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import { fileURLToPath, pathToFileURL } from "node:url"

const root = fileURLToPath(new URL("..", import.meta.url))
const packages = ["core", "agents", "durable", "cli"].map((name) => join(root, "packages", name))
const cache = join(root, "node_modules/.cache/understudy")
const lock = join(cache, "lock")

const read = (file) => (existsSync(file) ? readFileSync(file, "utf8") : "")
const digest = (text) => createHash("sha256").update(text).digest("hex")
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name))

const sources = () =>
  packages
    .flatMap((folder) => [join(folder, "package.json"), join(folder, "tsconfig.json"), ...filesIn(join(folder, "src"))])
    .concat(join(root, "tsconfig.base.json"))
    .map((file) => `${file} ${statSync(file).mtimeMs}`)

const isBuilt = () => packages.every((folder) => existsSync(join(folder, "dist")))
const tsc = join(root, "node_modules/typescript/bin/tsc")

const steps = [
  {
    name: "install",
    state: () => digest(read(join(root, "pnpm-lock.yaml"))),
    isDone: (state) => existsSync(tsc) && state === read(join(cache, "install")),
    command: () => ["npm", "run", "-s", "setup"]
  },
  {
    name: "build",
    state: () => digest(sources().join("\n")),
    isDone: (state) => isBuilt() && state === read(join(cache, "build")),
    // `tsc -b` trusts its own records, even when `dist` has been deleted. Types are checked elsewhere.
    command: () => [process.execPath, tsc, "-b", "packages/cli", "--noCheck", ...(isBuilt() ? [] : ["--force"])]
  }
]

const isAlive = (pid) => {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/** Commands that start together, as workers do, take turns, so that none reads a file that another is writing. */
const acquire = async () => {
  for (;;) {
    mkdirSync(cache, { recursive: true })
    try {
      return writeFileSync(lock, String(process.pid), { flag: "wx" })
    } catch (error) {
      if (error.code !== "EEXIST") throw error
      await setTimeout(250)
      if (!isAlive(Number(read(lock)) || NaN)) rmSync(lock, { force: true })
    }
  }
}

const perform = ({ name, state, isDone, command }) => {
  const now = state()
  if (isDone(now)) return true
  const [program, ...args] = command()
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd: root, stdio: ["ignore", "pipe", "pipe"] })
  if (status === 0) {
    mkdirSync(cache, { recursive: true })
    writeFileSync(join(cache, name), now)
  } else {
    process.stderr.write(`${stdout ?? ""}${stderr ?? ""}The ${name} failed. ${error?.message ?? ""}\n`)
  }
  return status === 0
}

if (!steps.every(({ state, isDone }) => isDone(state()))) {
  await acquire()
  const isReady = steps.every(perform)
  rmSync(lock, { force: true })
  if (!isReady) process.exit(1)
}

// npm starts scripts in the root of the checkout, and says here where the user was.
process.chdir(process.env.INIT_CWD ?? ".")
await import(pathToFileURL(join(root, "packages/cli/dist/bin.js")).href)
