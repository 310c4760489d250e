import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { execFile } from "node:child_process"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import { service } from "../packages/agents/test/support/service.js"

const root = join(import.meta.dirname, "..")
const key = "made-up-key-0123"

const example = (...args: Array<string>) =>
  promisify(execFile)(process.execPath, ["--import", "tsx", "examples/telemetry.ts", ...args], { cwd: root, env: {} })

interface Span {
  name: string
  spanId: string
  parentSpanId?: string
}

interface Traces {
  resourceSpans: Array<{ scopeSpans: Array<{ spans: Array<Span> }> }>
}

it.scopedLive("a collector gets the run's spans, metrics and logs, and never the subagent's key", () =>
  Effect.gen(function* () {
    expect(readFileSync(join(root, "examples/telemetry.ts"), "utf8")).toContain(key)
    const { url, seen } = yield* service((response) => response.end("{}"))
    const { stdout, stderr } = yield* Effect.promise(() => example(url))
    const sent = (signal: string) => seen.filter(({ url }) => url === `/v1/${signal}`).map(({ body }) => body)

    const spans = sent("traces")
      .flatMap((body) => (JSON.parse(body) as Traces).resourceSpans)
      .flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans))
    const parentOf = ({ parentSpanId }: Span) => spans.find(({ spanId }) => spanId === parentSpanId)?.name
    expect(spans.map((span) => `${span.name} < ${parentOf(span)}`).sort()).toEqual([
      ...Array<string>(3).fill("execute_tool prices < invoke_agent prices"),
      ...Array<string>(3).fill("invoke_agent prices < invoke_workflow fanout"),
      "invoke_workflow fanout < undefined"
    ])
    expect(sent("metrics").join()).toMatch(/understudy\.retries.*transient\/unavailable/)

    // The shop echoes the key from both the header and the query, so the masks show where it would have been.
    const echo = "[redacted] may not read /gin?api_key=[redacted]"
    expect(sent("traces").join()).toContain(echo)
    expect(sent("logs").join()).toContain(echo)
    expect(JSON.stringify([seen, stdout, stderr])).not.toContain(key)
  })
)

it("without a URL the example prints what its own receiver got", async () => {
  const { stdout } = await example()
  expect(stdout).toMatch(/span +invoke_workflow fanout[^]*metric +understudy\.tasks/)
})

it.scopedLive("a URL that is no collector is an error", () =>
  Effect.gen(function* () {
    const { url } = yield* service((response) => response.writeHead(404).end())
    const error = yield* Effect.flip(Effect.tryPromise(() => example(url)))
    expect(error.cause).toMatchObject({ code: 1, stdout: expect.stringContaining("No OTLP/HTTP collector") as unknown })
  })
)
