import { expect, it } from "@effect/vitest"
import { execFile } from "node:child_process"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"

const root = join(import.meta.dirname, "..")
const read = (path: string) => readFileSync(join(root, path), "utf8")

it("the demo researches the checkout with nothing but Node, and says what is missing", async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ["--import", "tsx", "examples/demo/main.ts"], {
    cwd: root,
    env: { PATH: "" }
  })
  const [, run = "", report = "", directive = ""] = stdout.split(/^===== .* =====$/m)
  const { version, license } = JSON.parse(read("packages/core/package.json")) as Record<string, string>

  expect(run).toMatch(/version +retrying after: HTTP 503[^]*version +delivered by registry/)
  expect(run).toMatch(/licence +taken over by local-files/)
  expect(run).not.toMatch(/advisories +retrying/)

  const [, file = "", line] = /(packages\/core\/src\/[\w/]+\.ts):(\d+)/.exec(report) ?? []
  expect(read(file).split("\n")[Number(line) - 1]).toContain("Schedule.exponential")
  expect(report).toContain("4 of 7 tasks delivered")
  expect(report).toContain(`"version":"${version}"`)
  expect(report).toContain(`delivered by \`local-files\`: \`${license}\``)
  expect(report).toMatch(/eval\(.*found nothing/)
  expect(report).toMatch(/`modules` is incomplete, at 3 of 5/)
  expect(report.match(/"package":"core"/g)).toHaveLength(1)
  expect(report).toMatch(/Needs a person[^#]*HTTP 403/)

  const entries = directive.split(/^\d+\. /m).slice(1)
  expect(entries).toEqual([
    expect.stringMatching(/census#modules[^]*3 of 5[^]*never estimate/),
    expect.stringMatching(/advisories#advisories[^]*a person must fix access/),
    expect.stringMatching(/writer#tagline[^]*Answer this yourself/)
  ])
})
