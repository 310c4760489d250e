import { mkdirSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { beforeAll, describe, expect, it } from "vitest"
import { packages, root, tool } from "../../scripts/workspace.js"
import { consumer } from "./consumer.js"

const packed = consumer()
const tarball = (name: string) => join(packed.folder, `understudy-${name}-0.1.0.tgz`)
const install = ["install", "--no-audit", "--no-fund", "effect@3", "tsx"]

beforeAll(() => packed.sh("npm", ["run", "pack", "--", packed.folder], root))

it.each(packages)("the tarball of %s passes publint and attw", async (name) => {
  await packed.sh(tool("publint"), ["run", tarball(name), "--strict"])
  const modules = readdirSync(join(root, "packages", name, "src")).filter((file) => /^[A-Z]\w+\.ts$/.test(file))
  const entrypoints = modules.length === 0 ? [] : ["--include-entrypoints", ...modules.map((file) => file.slice(0, -3))]
  await packed.sh(tool("attw"), [tarball(name), "--profile", "esm-only", ...entrypoints])
})

describe("core alone", () => {
  const { sh, runsFirstProgram, folder } = consumer()
  beforeAll(() => sh("npm", [...install, tarball("core")]))

  it("runs the tutorial's first program", runsFirstProgram)

  it("brings no Effect package but effect, and exports nothing internal", async () => {
    expect(readdirSync(join(folder, "node_modules"))).not.toContain("@effect")
    const load = 'import("@understudy/core/internal/definition/seal").catch((error) => console.log(error.code))'
    expect(await sh("node", ["-e", load])).toContain("ERR_PACKAGE_PATH_NOT_EXPORTED")
  })
})

describe("every package", () => {
  const { sh, follows, runsPlan, write, folder } = consumer()
  beforeAll(() => sh("npm", [...install, ...packages.map(tarball)]))

  it("runs the README's first program", () => follows("README.md", "review.ts"))

  it("runs the tutorial", () => follows("docs/tutorial.md", "fanout.ts", "fallback.ts", "takeover.ts", "laws.ts"))

  it("runs a plan, in memory and on a store", runsPlan)

  it("installs a hook that reports a subagent which gave nothing", async () => {
    await sh(join(folder, "node_modules/.bin/understudy"), ["hook", "--install"])
    const settings = readFileSync(join(folder, ".claude/settings.local.json"), "utf8")
    const command = JSON.parse(/"command": (".*")/.exec(settings)![1]!) as string
    const tool_response = { status: "completed", agentId: "a", content: [] }
    const event = { hook_event_name: "PostToolUse", transcript_path: "s.jsonl", tool_name: "Agent", tool_response }
    mkdirSync(join(folder, "s/subagents"), { recursive: true })
    write("s/subagents/agent-a.jsonl", JSON.stringify({ type: "user", message: { content: "Price the tea" } }))
    write("event.json", JSON.stringify(event))
    expect(await sh("sh", ["-c", `${command} < event.json`])).toContain("TAKEOVER DIRECTIVE")
  })

  it("lets a user's library name every type that it infers", async () => {
    write(
      "library.ts",
      `import { Agent, ClaudeCode, Codex, Command, Http, type Model } from "@understudy/agents"
      import { Fanout, Ledger, Subagent, Task } from "@understudy/core"
      import { Effect } from "effect"
      declare const model: Model.Model
      export const own = Subagent.make({ name: "own", run: (input: string) => Ledger.observe("db", input)(Effect.void) })
      export const agents = [Agent.make({ name: "a", model }), ClaudeCode.make({ name: "b" }), Codex.make({ name: "c" })] as const
      export const tools = [Command.make({ name: "d", command: ["ls"] }), Http.make({ name: "e", url: "http://127.0.0.1/" })] as const
      export const task = Task.make(own, "x")
      export const outcome = Effect.map(Fanout.run({ task }), ({ outcomes }) => outcomes.task)
      export const partition = Effect.map(Fanout.partition([task]), ({ takeovers, settle }) => ({ takeovers, settle }))`
    )
    await sh(tool("tsc"), [
      "--declaration",
      "--emitDeclarationOnly",
      "--skipLibCheck",
      "--strict",
      "--module",
      "nodenext",
      "library.ts"
    ])
    expect(readFileSync(join(folder, "library.d.ts"), "utf8")).not.toMatch(/\/internal\/|node_modules/)
  })

  it("loads each index", async () => {
    const load = (name: string) => `console.log(Object.keys(await import("@understudy/${name}")).length > 0)`
    expect(
      await sh("node", ["--input-type=module", "-e", ["core", "agents", "testing", "durable"].map(load).join(";")])
    ).toBe("true\n".repeat(4))
  })
})
