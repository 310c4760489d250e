import { describe, expect, it } from "@effect/vitest"
import { folder, unsafe } from "./support/command.js"

describe("flags and files", () => {
  const plan = { agents: { touch: { type: "command", command: ["touch", "ran"] } }, tasks: { a: { agent: "touch" } } }

  it.each([
    "run plan --json --html out.html",
    "run --html out.html --json plan",
    "run --json plan --html=out.html",
    "--html out.html --json run plan"
  ])("%s gives both forms", async (line) => {
    const { run, read } = folder({ plan })
    expect(JSON.parse((await run(line)).stdout)).toMatchObject({ version: 1, complete: true })
    expect(read("out.html")).toMatch(/^<!doctype html>/i)
  })

  it.each([
    ["run plan --html no/such/out.html", /no such file or folder/],
    ["run plan --html .", /it is a folder/],
    ["run plan --html new/", /not a folder/],
    ["run plan --html plan/out.html", /not a folder/],
    ["run plan --html ./plan", /reads from it/],
    ["run plan --html", /Expected a value/],
    ["run plan --html --json", /Expected a value/],
    ["run plan --html -", /Expected a value/],
    ["worker --store runs.db --max-runs 0", /--max-runs must be at least 1/],
    ["answer a maybe --store runs.db --run-id a", /yes or no/],
    ["run plan --html=", /Expected a value/],
    ["run plan postgres://user:hunter2@127.0.0.1:9/db", /:\/\/\[redacted\]@/],
    ["run plan --jsno", /--jsno/],
    ["run --verbose plan", /--verbose/],
    ["run plan --store runs.db", /go together/],
    ["run plan --run-id a", /go together/],
    ["run plan plan", /unknown argument/],
    ["run missing", /Cannot read missing/],
    ["run", /Missing argument/],
    ["rnu plan", /'run'/],
    ["", /Name a command/]
  ])("%j exits 2 before anything runs", async (line, message) => {
    const { run, has } = folder({ plan })
    const { code, stdout, stderr } = await run(line)
    expect(stderr).toMatch(message)
    expect({ code, stdout, ran: has("ran") }).toEqual({ code: 2, stdout: "", ran: false })
  })

  it.each(["--help", "run --help", "run plan --help", "help", "help run", "--help run", "--version"])(
    "%s prints plain text",
    async (line) => {
      const { run, has } = folder({ plan })
      const { code, stdout } = await run(line)
      expect({ code, ran: has("ran") }).toEqual({ code: 0, ran: false })
      expect(stdout).toMatch(/\d\.\d/)
      expect(stdout).not.toMatch(unsafe)
      expect(stdout).not.toContain("user-defined")
    }
  )

  it.each([
    ["check --help", "check"],
    ["mcp plan --help", "mcp"],
    ["help worker", "worker"],
    ["answer --store runs.db -h", "answer"],
    ["--help init", "init"]
  ])("%s shows the help of %s", async (line, command) => {
    expect((await folder().run(line)).stdout).toContain(`$ ${command} `)
  })

  it("still prints the report if the page's folder goes away during the run", async () => {
    const agents = { clean: { type: "command", command: ["rm", "-r", "out"] } }
    const { run } = folder({ plan: { agents, tasks: { a: { agent: "clean" } } }, "out/keep": "" })
    const { code, stdout, stderr } = await run("run plan --html out/page.html")
    expect(code).toBe(1)
    expect(stdout).toContain("**Complete:**")
    expect(stderr).toContain("Cannot write out/page.html")
  })

  it("shows a saved report as the run showed it", async () => {
    const { run, write, read } = folder({ plan })
    const { stdout } = await run("run plan --json --html first.html")
    write("saved.json", `\ufeff${stdout}`)
    expect((await run("report saved.json --html again.html")).stdout).toMatch(/^# Report/)
    expect(read("again.html")).toBe(read("first.html"))
    expect(JSON.parse((await run("report saved.json --json")).stdout)).toEqual(JSON.parse(stdout))
  })

  it.each([
    ["# Report", /not JSON/],
    [{ version: 2 }, /version 2. Update/],
    [{ version: 1, complete: true }, /tasks is missing/]
  ])("refuses %j as a saved report, and writes no page", async (saved, message) => {
    const { run, has } = folder({ saved })
    const { code, stderr } = await run("report saved --html out.html")
    expect(stderr).toMatch(message)
    expect({ code, wrote: has("out.html") }).toEqual({ code: 2, wrote: false })
  })
})
