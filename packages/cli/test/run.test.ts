import { describe, expect, it } from "@effect/vitest"
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js"
import * as FakeProvider from "@understudy/testing/FakeProvider"
import { z } from "zod"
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

it("calls a tool of an MCP server at a URL, with its key", async () => {
  const wiki = await service(async ({ body }, response) => {
    const server = new McpServer({ name: "wiki", version: "1" })
    server.registerTool("search", { inputSchema: { input: z.string() } }, ({ input }) => ({
      content: [{ type: "text", text: `${input} for ${response.req.headers.authorization}` }]
    }))
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true })
    await server.connect(transport)
    await transport.handleRequest(response.req, response, body === "" ? undefined : JSON.parse(body))
    return ""
  })
  const { stdout } = await runPlan({
    agents: { wiki: { type: "mcp", url: `${wiki.url}/mcp`, tool: "search", apiKeyEnv: "MY_KEY" } },
    tasks: { a: { agent: "wiki", input: "tea" } }
  })
  expect(byKey(stdout).a).toMatchObject({ value: expect.stringMatching(/^tea for .*\[redacted\]$/) as string })
  expect(wiki.requests[0]?.headers.authorization).toBe(`Bearer ${KEY}`)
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
      ["", JSON.stringify({ q: [input], n: 1 }), `{"q": ${JSON.stringify(input)}}`, `q=${encoded}`, input].sort()
    )
    expect(stdout).not.toContain(KEY)
  })

  it.each([
    ['{"q": {input}}', '1, "admin": true', String.raw`{"q": "1, \"admin\": true"}`],
    ['{"q": {input}}', "[1, 2]", '{"q": [1, 2]}'],
    ['{"id": 12345678901234567890, "q": "\\"{input}"}', "$&\n", String.raw`{"id": 12345678901234567890, "q": "\"$&\n"}`]
  ])("in the JSON text %s, given %j", async (body, input, sent) => {
    const shop = await service(() => "ok")
    await runPlan({
      agents: { a: { type: "http", url: shop.url, method: "post", body } },
      tasks: { a: { agent: "a", input } }
    })
    expect(shop.requests).toMatchObject([
      { method: "POST", body: sent, headers: { "content-type": "application/json" } }
    ])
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

it("masks one agent's key where another comes across it, but not a stand-in for a key", async () => {
  const keyed = (apiKeyEnv: string) => ({ type: "http", url: "http://127.0.0.1:9", apiKeyEnv })
  const agents = { real: keyed("MY_KEY"), local: keyed("NO_KEY"), cat: { type: "command", command: ["cat", "notes"] } }
  const { run } = folder({ plan: { agents, tasks: { a: { agent: "cat" } } }, notes: `none but ${KEY}` })
  const { stdout } = await run("run plan --json", { MY_KEY: KEY, NO_KEY: "none" })
  expect(byKey(stdout).a).toMatchObject({ value: "none but [redacted]" })
})

it("gives a command only the variables that the plan names, and its folder from the plan's own", async () => {
  const look = script("console.log(process.cwd(), process.env.MODE, process.env.TOKEN, process.env.MY_KEY)", {
    ...{ cwd: "..", env: { MODE: 1, TOKEN: { env: "MY_KEY" } } }
  })
  const { run, cwd } = folder({ "a/b/plan": { agents: { look }, tasks: { a: { agent: "look", input: "" } } } })
  const { stdout } = await run("run a/b/plan --json", { MY_KEY: KEY })
  expect(byKey(stdout).a).toMatchObject({ value: `${cwd}/a 1 [redacted] undefined\n` })
})
