import { execFile } from "node:child_process"
import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"
import { afterAll, expect } from "vitest"
import { programsOf, withoutPorts } from "../support/manual.js"

/** A project of a user's, outside the checkout, that inherits nothing from `npm run`. */
export const consumer = () => {
  const folder = mkdtempSync(join(tmpdir(), "understudy-consumer-"))
  afterAll(() => rmSync(folder, { recursive: true, force: true }), 120_000)
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_local)|INIT_CWD|NODE_PATH)/.test(name)
    )
  )
  const write = (file: string, text: string) => writeFileSync(join(folder, file), text)
  const sh = (program: string, args: ReadonlyArray<string>, cwd = folder) =>
    promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 }).then(
      ({ stdout }) => stdout,
      (error: Error & { stdout: string }) => expect.fail(`${error.message}\n${error.stdout}`)
    )
  write("package.json", JSON.stringify({ private: true, type: "module" }))

  /** Saves a page's programs, runs these, and compares what each prints with what the page shows. */
  const follows = async (page: string, ...names: ReadonlyArray<string>) => {
    const programs = programsOf(page)
    for (const { name, code } of programs) write(name, code)
    for (const name of names) {
      const output = await sh(join(folder, "node_modules/.bin/tsx"), [name])
      expect(withoutPorts(output)).toBe(programs.find((program) => program.name === name)?.output)
    }
  }
  const runsFirstProgram = () => follows("docs/tutorial.md", "fanout.ts")

  const runsPlan = async () => {
    const understudy = join(folder, "node_modules/.bin/understudy")
    await sh(understudy, ["init", "plan.yaml"])
    for (const flags of [[], ["--store", "runs.db", "--run-id", "first"]]) {
      expect(JSON.parse(await sh(understudy, ["run", "plan.yaml", "--json", ...flags]))).toMatchObject({
        complete: true
      })
    }
  }

  return { folder, write, sh, follows, runsFirstProgram, runsPlan }
}
