// Test files take turns in a few processes, since loading Effect and our source costs more than most files' tests.
// This runs before each file, so that none depends on which files came before it.
import { readFileSync } from "node:fs"
import { afterAll, expect, vi } from "vitest"

// Node makes the dispatcher of `fetch` here. Otherwise the undici package would, if it were loaded first.
new Headers()

// A mock reaches only the modules that are loaded after it, and later files must not be given those.
if (readFileSync(expect.getState().testPath!, "utf8").includes("vi.mock(")) {
  vi.resetModules()
  afterAll(() => void vi.resetModules())
}

const globals = ["fetch", "setTimeout", "Date", "console", Symbol.for("undici.globalDispatcher.1")]

const shared = (): Map<string, unknown> =>
  new Map<string, unknown>([
    ["the working directory", process.cwd()],
    ...Object.entries(process.env).map(([name, value]) => [`process.env.${name}`, value] as const),
    ...globals.map((name) => [String(name), Reflect.get(globalThis, name)] as const)
  ])

const before = shared()

afterAll(() => {
  vi.restoreAllMocks().unstubAllEnvs().unstubAllGlobals()
  const after = shared()
  // Only names are shown, since a variable may hold a key.
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (name) => before.get(name) !== after.get(name)
  )
  expect(changed, "A test file must put back what it shares with the next").toEqual([])
})
