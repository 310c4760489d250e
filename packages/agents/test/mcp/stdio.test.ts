import { describe, expect, it, vi } from "@effect/vitest"
import * as Mcp from "@understudy/agents/Mcp"
import { Fanout, Subagent, Task } from "@understudy/core"
import { Effect, Redacted, Schema } from "effect"
import { command, eventually, hosted, kind, once, use } from "./shop.js"

const self = (server: Mcp.Server) => {
  const output = Schema.Struct({ pid: Schema.Number, env: Schema.Unknown })
  return Subagent.run(Mcp.subagent(server, { ...once, tool: "self", as: "json", output }), {})
}

describe("over stdio", () => {
  it.scopedLive("tasks share one child, which sees only its own environment and ends with the scope", () =>
    Effect.gen(function* () {
      vi.stubEnv("UNRELATED", "inherited")
      const { server, first, second } = yield* Effect.scoped(
        Effect.gen(function* () {
          const env = { REGION: "north", PASS: Redacted.make("planted-key") }
          const server = yield* Mcp.server({ command: [...command, "--stubborn"], env })
          const [first, second] = yield* Effect.all([self(server), self(server)], { concurrency: 2 })
          return { server, first, second }
        })
      )
      expect(second.pid).toBe(first.pid)
      expect(first.env).toMatchObject({ REGION: "north", PASS: "[redacted]" })
      expect(first.env).not.toHaveProperty("UNRELATED")
      yield* eventually(() => expect(() => process.kill(first.pid, 0)).toThrow("ESRCH"))
      expect((yield* Effect.flip(self(server))).message).toContain("after its scope had closed")
    })
  )

  it.scopedLive("a server that dies in a call is a crash, and is started again", () =>
    Effect.gen(function* () {
      const server = yield* Mcp.server({ command })
      const before = yield* self(server)
      const failure = yield* Effect.flip(use(server, "exit"))
      expect([kind(failure), failure.message]).toEqual(["crash/exit", expect.stringContaining("Out of memory")])
      expect((yield* self(server)).pid).not.toBe(before.pid)
      expect((yield* Effect.flip(use(server, "large"))).message).toContain("exceeded maximum size")
    })
  )

  it.scopedLive.each([
    [{ command: ["/no/such/server"] }, /ENOENT/],
    [{ command: [process.execPath, "-e", "console.error('Bad', process.env.KEY)"] }, /exited.*Bad \[redacted\]/],
    [{ command: [process.execPath, "-e", "process.stdin.resume()"], startTimeout: 200 }, /No answer in 200ms/]
  ] as const)("a server that does not start is its task's precondition: %j", ([options, message]) =>
    Effect.gen(function* () {
      const broken = yield* Mcp.server({ ...options, env: { KEY: Redacted.make("planted-key") } })
      const { server } = yield* hosted()
      const report = yield* Fanout.run([
        Task.make(Mcp.subagent(broken, { tool: "order" }), {}),
        Task.make(Mcp.subagent(server, { tool: "shop.price" }), { item: "tea" })
      ])
      expect(report.outcomes).toMatchObject([
        { failure: { reason: "precondition", message: expect.stringMatching(message) as unknown } },
        { value: "tea costs 4.5" }
      ])
      expect(report.escalations).toEqual([])
    })
  )
})
