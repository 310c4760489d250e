import { describe, expect, it } from "@effect/vitest"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import {
  broken,
  byKey,
  echo,
  folder,
  hostile,
  isAlive,
  pathOf,
  script,
  service,
  unsafe,
  until
} from "./support/command.js"
import { provider } from "./support/provider.js"

const KEY = "made-up-key-4711"

const runPlan = (plan: object, flags = "--json") => folder({ plan }).run(`run plan ${flags}`, { MY_KEY: KEY })

it("runs services, commands and models, with a fallback, an answer and a dependent task", async () => {
  const prices = await service((_, response) => ((response.statusCode = 404), "unknown"))
  const mirror = await service(() => "4.5")
  const lead = await provider(({ messages }) => `Re: ${messages[0]?.text}`, { apiKey: KEY })
  const scout = await provider(({ messages, turn }) => {
    if (messages[0]?.text.includes("name")) return FakeProvider.quotaExhausted
    return turn === 0 ? FakeProvider.call("search", { input: "login" }) : `See ${messages.at(-1)?.text}`
  })
  const plan = `
concurrency: 8
agents:
  prices: { type: http, url: "${prices.url}/price/{input}", timeout: 50 seconds }
  mirror: { type: http, url: "${mirror.url}/price/{input}" }
  search: { type: command, command: [grep, -rn, -e, "{input}", src], okExitCodes: [0, 1] }
  lead:   { type: model, api: openai, baseUrl: "${lead.url}/v1", model: m, apiKeyEnv: MY_KEY }
  scout:  { type: model, api: anthropic, baseUrl: "${scout.url}", model: m, tools: [search], maxTurns: 8, maxOutputTokens: 2000 }
tasks:
  tea:   { agent: prices, input: tea, fallbacks: [mirror], expects: the list price of tea }
  todo:  { agent: scout, input: Where is authentication handled? }
  name:  { agent: scout, input: Suggest a name for the module, grounding: reasoning, answer: lead }
  pitch: { agent: lead, input: "Write a line for tea at {tea}", after: [tea] }
`
  const { run } = folder({ "plan.yaml": plan, "src/auth.ts": "login()" })
  const { code, stdout, stderr } = await run("run --json plan.yaml", { MY_KEY: KEY, ANTHROPIC_API_KEY: "not-named" })
  expect(code).toBe(0)
  expect(Object.values(byKey(stdout))).toMatchObject([
    { key: "tea", status: "delivered", by: "mirror", value: "4.5", expects: "the list price of tea" },
    { key: "todo", status: "delivered", value: expect.stringContaining("src/auth.ts:1:login()") as string },
    { key: "name", status: "answered", by: "lead", answer: "Re: Suggest a name for the module" },
    { key: "pitch", status: "delivered", grounding: "reasoning", value: "Re: Write a line for tea at 4.5" }
  ])
  expect(scout.requests()[0]).toMatchObject({ api: "anthropic", maxOutputTokens: 2000, apiKey: undefined })
  expect(stderr).toContain("pitch: waiting for tea\n")
  expect(stderr).toContain("tea: running mirror, attempt 2 (reroute)\n")
  expect(stdout + stderr).not.toContain(KEY)
})

it("runs Claude Code, Codex and an MCP tool, and ends the MCP server", async () => {
  const cli = { command: [process.execPath, pathOf("support/agentCli.mjs")], model: "m", apiKeyEnv: "MY_KEY" }
  const { stdout } = await runPlan({
    agents: {
      claude: { type: "claude-code", ...cli, maxTurns: 3 },
      codex: { type: "codex", ...cli, args: ["--sandbox", "read-only"] },
      wiki: {
        ...{ type: "mcp", command: [process.execPath, pathOf("support/wiki.mjs")], startTimeout: "50s" },
        ...{ tool: "search", arguments: { query: "on {input}", limit: 3 }, as: "json" }
      }
    },
    tasks: {
      a: { agent: "claude", input: "one" },
      b: { agent: "codex", input: "two" },
      c: { agent: "wiki", input: "tea" }
    }
  })
  const { a, b, c } = byKey(stdout) as Record<string, { value?: unknown }>
  expect(JSON.parse(a!.value as string)).toMatchObject({ hasKey: true, prompt: "one" })
  expect(a!.value).toContain('"--model","m","--max-turns","3"')
  expect(JSON.parse(b!.value as string)).toMatchObject({ hasKey: true, prompt: "two" })
  expect(b!.value).toContain('"--sandbox","read-only"')
  expect(c!.value).toMatchObject({ query: "on tea", limit: 3 })
  expect(isAlive((c!.value as { pid: number }).pid)).toBe(false)
})

it.each([
  [0, ["echo", "echo"], "**Complete:**"],
  [3, ["echo", "broken"], "1 of 2 tasks delivered"],
  [4, ["broken", "broken"], "0 of 2 tasks delivered"]
])("exits %i for %j, with only the Markdown on standard output", async (expected, [a, b], summary) => {
  const tasks = { a: { agent: a, input: "x" }, b: { agent: b, input: "y" } }
  const { code, stdout, stderr } = await runPlan({ agents: { echo, broken }, tasks }, "")
  expect(code).toBe(expected)
  expect(stdout).toMatch(/^# Report\n/)
  expect(stdout).toContain(summary)
  expect(stdout).not.toContain("running")
  expect(stderr).toContain(`a: running ${a}, attempt 1\n`)
})

it("starts a task when its own upstream is delivered, while another is still running", async () => {
  const shop = await service(async ({ url }) => {
    if (url === "/slow") await until(() => shop.requests.some((request) => request.url === "/after-quick"))
    return url.slice(1)
  })
  const { code } = await runPlan({
    agents: { shop: { type: "http", url: `${shop.url}/{input}` } },
    tasks: {
      next: { agent: "shop", input: "after-{quick}", after: ["quick"] },
      slow: { agent: "shop", input: "slow" },
      quick: { agent: "shop", input: "quick" }
    }
  })
  expect(code).toBe(0)
})

it("makes a task a gap, with no attempt, when its upstream is missing", async () => {
  const tasks = { a: { agent: "broken" }, b: { agent: "echo", input: "{a}", after: ["a"] } }
  const { stdout } = await runPlan({ agents: { echo, broken }, tasks })
  expect(byKey(stdout).b).toMatchObject({ status: "gap", attempts: [], failure: { reason: "dependency" } })
})

it("gives a task its agent's fallbacks, unless it names its own", async () => {
  const tasks = { a: { agent: "broken", input: "x" }, b: { agent: "broken", input: "x", fallbacks: [] } }
  const { stdout } = await runPlan({ agents: { echo, broken: { ...broken, fallbacks: ["echo"] } }, tasks })
  expect(byKey(stdout)).toMatchObject({ a: { by: "echo" }, b: { status: "gap" } })
})

describe("limits", () => {
  it("stops giving out tasks when the plan's budget is spent", async () => {
    const model = await provider(() => "fine")
    const { code, stdout } = await runPlan({
      ...{ concurrency: 1, budget: { tokens: 15 } },
      agents: { m: { type: "model", api: "openai", baseUrl: model.url, model: "m" } },
      tasks: { a: { agent: "m", input: "1" }, b: { agent: "m", input: "2" } }
    })
    expect(code).toBe(3)
    expect(byKey(stdout).b).toMatchObject({ failure: { category: "budget", reason: "tokens" } })
    expect(model.requests()).toHaveLength(1)
  })

  it("ends at the deadline", async () => {
    const shop = await service(() => new Promise(() => {}))
    const agents = { shop: { type: "http", url: shop.url } }
    const { stdout } = await runPlan({ deadline: "100ms", agents, tasks: { a: { agent: "shop" } } })
    expect(byKey(stdout).a).toMatchObject({ failure: { reason: "deadline" } })
  })

  it.each([
    [{}, 5],
    [{ method: "POST" }, 1],
    [{ method: "POST", writes: false }, 5]
  ])("retries a 500 from %j up to its attempts, unless it writes", async (more, count) => {
    const shop = await service((_, response) => ((response.statusCode = 500), "down"))
    const agents = { shop: { type: "http", url: shop.url, retry: { attempts: 5, delay: "1ms" }, ...more } }
    await runPlan({ agents, tasks: { a: { agent: "shop", input: "x" } } })
    expect(shop.requests).toHaveLength(count)
  })
})

describe("substituted text stays text", () => {
  const input = `a b/../?c=1&d#"$(touch x)" $& {input}`

  it("in a URL, a query, a body and a form", async () => {
    const shop = await service(() => "ok")
    const form = { "Content-Type": "application/x-www-form-urlencoded" }
    const agents = {
      path: {
        type: "http",
        url: `${shop.url}/p/{input}`,
        query: { q: "{input}", k: { env: "MY_KEY" } },
        apiKeyEnv: "MY_KEY"
      },
      data: { type: "http", url: shop.url, body: { q: ["{input}"], n: 1 } },
      text: { type: "http", url: shop.url, body: '{"q": "{input}"}' },
      form: { type: "http", url: shop.url, body: "q={input}", headers: form },
      bare: { type: "http", url: shop.url, method: "PUT" }
    }
    const tasks = Object.fromEntries(Object.keys(agents).map((agent) => [agent, { agent, input }]))
    const { stdout } = await runPlan({ concurrency: 1, agents, tasks })
    const encoded = encodeURIComponent(input)
    expect(shop.requests.find(({ method }) => method === "GET")).toMatchObject({
      url: `/p/${encoded}?q=${encoded}&k=${KEY}`,
      headers: { authorization: `Bearer ${KEY}` }
    })
    expect(shop.requests.map(({ body }) => body).sort()).toEqual(
      ["", JSON.stringify({ q: [input], n: 1 }), JSON.stringify({ q: input }), `q=${encoded}`, input].sort()
    )
    expect(stdout).not.toContain(KEY)
  })

  it("in an argument, on standard input, and from one task to the next", async () => {
    const { stdout } = await runPlan({
      agents: { echo, cat: { type: "command", command: ["cat"] }, lines: { ...echo, as: "lines" } },
      tasks: {
        a: { agent: "echo", input },
        b: { agent: "cat", input: "{{c}} $&\n" },
        c: { agent: "lines", input: "1\n2" },
        d: { agent: "echo", input: "{b}|{c}|{other}|{{other}}", after: ["b", "c"] }
      }
    })
    expect(byKey(stdout)).toMatchObject({ a: { value: input }, d: { value: '{c} $&|["1","2"]|{other}|{{other}}' } })
  })

  it.each(["", "--json"])("on a terminal, with flags %j", async (flags) => {
    const agents = {
      [hostile]: echo,
      loud: script("console.error(input); process.exit(1)", { retry: { attempts: 1 } })
    }
    const tasks = { [hostile]: { agent: hostile, input: hostile }, b: { agent: "loud", input: hostile } }
    const { code, stdout, stderr } = await runPlan({ agents, tasks }, flags)
    expect(code).toBe(3)
    expect(stdout + stderr).not.toMatch(unsafe)
    if (flags) expect(byKey(stdout)[hostile]).toMatchObject({ value: hostile })
  })
})

it("gives a command only the variables that the plan names, and its folder from the plan's own", async () => {
  const look = script("console.log(process.cwd(), process.env.MODE, process.env.TOKEN, process.env.MY_KEY)", {
    ...{ cwd: "..", env: { MODE: 1, TOKEN: { env: "MY_KEY" } } }
  })
  const { run, cwd } = folder({ "a/b/plan": { agents: { look }, tasks: { a: { agent: "look", input: "" } } } })
  const { stdout } = await run("run a/b/plan --json", { MY_KEY: KEY })
  expect(byKey(stdout).a).toMatchObject({ value: `${cwd}/a 1 [redacted] undefined\n` })
})

describe("flags and files", () => {
  const plan = { agents: { touch: { type: "command", command: ["touch", "ran"] } }, tasks: { a: { agent: "touch" } } }

  it.each(["run plan --json --html out.html", "run --html out.html --json plan", "run --json plan --html=out.html"])(
    "%s gives both forms",
    async (line) => {
      const { run, read } = folder({ plan })
      expect(JSON.parse((await run(line)).stdout)).toMatchObject({ version: 1, complete: true })
      expect(read("out.html")).toMatch(/^<!doctype html>/i)
    }
  )

  it.each([
    ["run plan --html no/such/out.html", /no such file or folder/],
    ["run plan --html .", /it is a folder/],
    ["run plan --html new/", /not a folder/],
    ["run plan --html plan/out.html", /not a folder/],
    ["run plan --html ./plan", /reads from it/],
    ["run plan --html", /Expected a value/],
    ["run plan --html --json", /Expected a value/],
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

  it.each(["--help", "run --help", "run plan --help", "--version"])("%s prints plain text", async (line) => {
    const { run, has } = folder({ plan })
    const { code, stdout } = await run(line)
    expect({ code, ran: has("ran") }).toEqual({ code: 0, ran: false })
    expect(stdout).toMatch(/\d\.\d/)
    expect(stdout).not.toMatch(unsafe)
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
