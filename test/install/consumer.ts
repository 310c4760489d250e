import { execFile } from "node:child_process"
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"
import { afterAll, expect } from "vitest"
import { root } from "../../scripts/workspace.js"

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

  const runsFirstProgram = async () => {
    write("first.ts", /```ts\n(.*?)```/s.exec(readFileSync(join(root, "README.md"), "utf8"))![1]!)
    const output = await sh(join(folder, "node_modules/.bin/tsx"), ["first.ts"])
    expect(output).toContain("1 of 2 tasks delivered")
    expect(output).toContain("`changes` is a gap")
  }

  const runsPlan = async () => {
    const understudy = join(folder, "node_modules/.bin/understudy")
    await sh(understudy, ["init", "plan.yaml"])
    for (const flags of [[], ["--store", "runs.db", "--run-id", "first"]]) {
      expect(JSON.parse(await sh(understudy, ["run", "plan.yaml", "--json", ...flags]))).toMatchObject({
        complete: true
      })
    }
  }

  return { folder, write, sh, runsFirstProgram, runsPlan }
}
