import { execFileSync } from "node:child_process"
import { pathToFileURL } from "node:url"
import { beforeAll, describe, it } from "vitest"
import { root } from "../../scripts/workspace.js"
import { consumer } from "./consumer.js"

// These install the last commit, not the working tree.
const url = `git+${pathToFileURL(root).href.replace(/\/$/, "")}`
const head = execFileSync("git", ["rev-parse", "HEAD"], { cwd: root, encoding: "utf8" }).trim()

describe("with npm, core", () => {
  const project = consumer()
  beforeAll(() => project.sh("npm", ["install", "effect@3", "tsx", `${url}#${head}::path:packages/core`]))

  it("runs the tutorial's first program", project.runsFirstProgram)
})

describe("with pnpm, the command and its siblings", () => {
  const project = consumer()
  beforeAll(async () => {
    const names = ["core", "agents", "durable", "cli"]
    const spec = (name: string) => `${url}#${head}&path:packages/${name}`
    project.write(
      "pnpm-workspace.yaml",
      JSON.stringify({ onlyBuiltDependencies: names.map((name) => `@understudy/${name}@${spec(name)}`) })
    )
    await project.sh("npx", ["-y", "pnpm@10.34.10", "add", "effect@3", "tsx", ...names.map(spec)])
  })

  it("runs the tutorial's first program", project.runsFirstProgram)
  it("runs a plan, in memory and on a store", project.runsPlan)
})
