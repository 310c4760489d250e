import { describe, expect, it } from "@effect/vitest"
import { spawn } from "node:child_process"
import { once } from "node:events"
import { readdirSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { text } from "node:stream/consumers"
import { programsOf, withoutPorts } from "./support/manual.js"

const root = join(import.meta.dirname, "..")
const read = (path: string) => readFileSync(join(root, path), "utf8")

const run = async (args: ReadonlyArray<string>, exitCode = 0) => {
  const child = spawn(process.execPath, ["--import", "tsx", ...args], {
    cwd: root,
    env: { PATH: dirname(process.execPath) },
    stdio: ["ignore", "pipe", "pipe"]
  })
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")])
  expect(child.exitCode, stdout + stderr).toBe(exitCode)
  return stdout
}

describe("the example", { timeout: 180_000 }, () => {
  it("in the README is review.ts, and prints the report that is shown", async () => {
    const output = withoutPorts(await run(["examples/review.ts"]))
    expect(programsOf("README.md")).toEqual([{ name: "review.ts", code: read("examples/review.ts"), output }])
  })

  it("in the tutorial is examples/tutorial, and each step prints what is shown", async () => {
    const outputs = {
      "shop.ts": undefined,
      "fanout.ts": await run(["examples/tutorial/fanout.ts"]),
      "fallback.ts": await run(["examples/tutorial/fallback.ts"]),
      "takeover.ts": await run(["examples/tutorial/takeover.ts"]),
      "laws.ts": await run(["examples/tutorial/laws.ts"])
    }
    expect(programsOf("docs/tutorial.md")).toEqual(
      Object.entries(outputs).map(([name, output]) => ({
        name,
        code: read(`examples/tutorial/${name}`),
        output: output?.trim()
      }))
    )
  })

  it("of an existing application retries its busy service, and states the item that it lacks", async () => {
    const output = await run(["examples/existing-app.ts"])
    expect(output).toMatch(/`gin` is a gap: `permanent\/not_found`, `We do not list gin`/)
    expect(output).toMatch(/`transient\/overloaded`; `prices` \(retry\) succeeded/)
    expect(output).toContain("Two tins of tea cost 900p.")
  })

  it("of an AI SDK agent adds at most 10 lines and no Effect, and no longer passes a guess on", async () => {
    expect(await run(["examples/ai-sdk-agent/before.ts"])).toContain("gin: It costs about 999p.")
    const output = await run(["examples/ai-sdk-agent/after.ts"])
    expect(output).toMatch(/tea: It costs 450p\.\n.*gin: PermissionError: .*needs a licence/)

    const linesOf = (name: string) => read(`examples/ai-sdk-agent/${name}`).split("\n")
    const before = linesOf("before.ts")
    expect(linesOf("after.ts").filter((line) => !before.includes(line)).length).toBeLessThanOrEqual(10)
    for (const file of filesIn("examples/ai-sdk-agent", false)) expect(read(file)).not.toMatch(/from "@?effect/)
  })

  it("of a custom coordinator pays for one reroute, and merges a second round", async () => {
    const output = await run(["examples/custom-coordinator.ts"])
    expect(output.match(/`\w+`, delivered by .*/g)).toEqual([
      "`tea`, delivered by `list`: `450`",
      "`gin`, delivered by `broker`: `2100`",
      "`jam`, delivered by `market`: `380`"
    ])
    expect(output).toMatch(/`rum` is a gap[^]*Attempts: `list` failed with \S+; `market` failed/)
  })

  it("of a property test searches that coordinator, and holds it to its allowance", async () => {
    const output = await run(["examples/property-test.ts"])
    expect(output).toMatch(/Tried \d{3} schedules, which is every one of up to 2 faults\. Every law held\./)
    expect(output).toContain("Under 200 random sets of faults, every law held")
  })

  it("of a property test holds Coordinator.run to its promises, with faults in the parent's model too", async () => {
    const output = await run(["examples/coordinator-property.ts"])
    expect(output).toMatch(/The parent answered [1-9]\d* questions and failed [1-9]\d*\. Every property held\./)
  })

  it("of a research service streams, takes a follow-up, asks before a write, and stops when the client leaves", async () => {
    const output = await run(["examples/research/main.ts"])
    const [first, followUp, no, yes, left, back] = output.split(/^> /m).slice(1)
    expect(first).toMatch(/coordinator calls delegate[^]*task-1 calls search[^]*task-1 says[^]*coordinator says/)
    expect(first!.match(/coordinator says/g)!.length).toBeGreaterThan(1)
    expect(followUp).toMatch(/coordinator takes back[^]*answer: At least 2,000 years ago\.[^]*following up `Find where/)
    expect(followUp).not.toContain("calls search")
    expect(no).toMatch(/asks, with 0 notes saved[^]*1 of 1 [^]*was not approved: `save_note`[^]*The notebook: \[\]/)
    expect(yes).toMatch(/asks, with 0 notes saved[^]*The notebook: \["Tea was first grown in China"\]/)
    expect(left).toContain("No request is open, and 0 followed")
    expect(back).toMatch(/answer: Tea was first grown in China\.[^]*earlier in the conversation/)
  })

  it("of a durable run reads each page once", async () => {
    const output = await run(["examples/durable.ts"])
    const [first, second] = output.split("The store has: leaflet delivered, novel incomplete")
    expect(first!.match(/novel, page \d/g)).toEqual([1, 2, 3].map((page) => `novel, page ${page}`))
    expect(second!.match(/\w+, page \d/g)).toEqual(["novel, page 4", "novel, page 5"])
    expect(second).toContain("Complete: true")
  })

  it("of an extraction is killed under a rate limit, and resumes to write each row once", async () => {
    const output = await run(["examples/extract/main.ts", "240"])
    const numbers = (pattern: RegExp) => pattern.exec(output)!.slice(1).map(Number)
    expect(numbers(/Killed with (\d+) of/)[0]).toBeLessThan(240)
    expect(output).toMatch(/Delivered: 240,.*\n240 rows, 240 of them different, such as .*"order":\{"item":/)
    // Only the attempts that the kill cut off are made twice.
    expect(numbers(/answered (\d+) requests/)[0]).toBeLessThanOrEqual(240 + 8)
  })

  it("of the laws gives a counterexample for five faulty coordinators, and passes the sixth", async () => {
    const searches = (await run(["examples/laws/main.ts"])).split(/^== .* ==$/m).slice(1)
    expect(searches).toHaveLength(6)
    expect(searches.pop()).toContain("every one of up to 3 faults. Every law held.")
    for (const search of searches) expect(search).toMatch(/has [123] faults?\.\nBroken law: [^]*yield\* Laws\.check/)
  })

  it("of an offline plan adds two prices, and exits with 3 for the one that is missing", async () => {
    const output = await run(["packages/cli/src/bin.ts", "run", "examples/plans/offline.yaml"], 3)
    expect(output).toMatch(/`rum` is a gap[^]*`gin`, delivered by `mirror`[^]*`total`, delivered by `add`: `25\.5`/)
  })
})

/** These plans need a key or an agent program, so the command's own tests check them or run them against a mock. */
const notRunnable = ["examples/plans/mcp.yaml", "examples/plans/review-files.yaml", "examples/plans/review.yaml"]

const filesIn = (folder: string, recursive: boolean) =>
  readdirSync(join(root, folder), { recursive, encoding: "utf8" }).map((name) => join(folder, name))

it("every file in examples/ is run by a test, or used by an example that is", () => {
  const tests = filesIn("test", false).filter((file) => file.endsWith(".test.ts"))
  const files = filesIn("examples", true).filter((file) => /\.(m?[jt]s|ya?ml)$/.test(file))
  // A program is run when its path stands in a list of arguments, after `tsx` or `run` or as the first.
  const reached = new Set(
    tests.flatMap((test) =>
      Array.from(read(test).matchAll(/(?:"tsx", |"run", |run\(\[)"(examples\/[^"]+)"/g), ([, file]) => file!)
    )
  )
  for (const file of reached) {
    const source = read(file)
    for (const [, name] of source.matchAll(/from "(\.[^"]+)\.js"/g)) reached.add(join(dirname(file), `${name}.ts`))
    for (const [, script] of source.matchAll(/"(examples\/[^"]+\.(?:mjs|ts))"/g)) reached.add(script!)
  }
  expect(files.filter((file) => !reached.has(file)).sort()).toEqual(notRunnable)
})
