import { readdirSync } from "node:fs"
import { join } from "node:path"
import { beforeAll, describe, expect, it } from "vitest"
import { effect4Page, libraries } from "../../scripts/effect4/layout.js"
import { root, tool } from "../../scripts/workspace.js"
import { consumer } from "./consumer.js"

const packed = consumer()
const tarball = (name: string) => join(packed.folder, `understudy-${name}-4.1.0.tgz`)
const install = ["install", "--no-audit", "--no-fund", "tsx"]

beforeAll(() => packed.sh("npm", ["run", "pack", "--", packed.folder, "--effect", "4"], root))

it.each(libraries)("the tarball of %s passes publint and attw", async (name) => {
  await packed.sh(tool("publint"), ["run", tarball(name), "--strict"])
  await packed.sh(tool("attw"), [tarball(name), "--profile", "esm-only"])
})

describe("core alone", () => {
  const { sh, runsFirstProgram } = consumer()
  beforeAll(() => sh("npm", [...install, tarball("core")]))

  it("brings Effect 4, and runs the tutorial's first program", async () => {
    expect(await sh("node", ["-p", 'require("effect/package.json").version'])).toMatch(/^4\./)
    await runsFirstProgram()
  })
})

describe.each([
  ["oldest", "effect@4.2.1"],
  ["newest", "effect@4.2"]
])("every package, with the %s Effect that it allows", (_, effect) => {
  const { sh, follows, folder } = consumer()
  beforeAll(() => sh("npm", [...install, effect, "openai@6", "@types/node@20", ...libraries.map(tarball)]))

  it("brings no package of Effect 3", async () => {
    expect(readdirSync(join(folder, "node_modules/@effect"))).toEqual(["sql-libsql", "sql-pg"])
    expect((await sh("npm", ["ls", "effect", "--parseable"])).trim().split("\n")).toHaveLength(1)
  })

  it("runs and compiles a native program with a model agent, a durable run and a law check", async () => {
    await follows(effect4Page, "native.ts")
    await sh(tool("tsc"), "--noEmit --strict --skipLibCheck --module nodenext --types node native.ts".split(" "))
  })

  it("runs the README's first program", () => follows("README.md", "review.ts"))

  it("runs the tutorial", () => follows("docs/tutorial.md", "fanout.ts", "fallback.ts", "takeover.ts", "laws.ts"))
})
