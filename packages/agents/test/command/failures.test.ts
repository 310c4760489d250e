import { describe, expect, it } from "@effect/vitest"
import type * as Command from "@understudy/agents/Command"
import { Failure } from "@understudy/core"
import { Effect, Option } from "effect"
import { readFileSync, writeFileSync } from "node:fs"
import { retryAtOnce, runTask, scratch } from "../support/processes.js"
import { failureOf, type Options, sh, valueOf } from "./shell.js"

describe("failures", () => {
  it.effect.each([
    ["exit 3", "crash", "exit", "exited with code 3"],
    ["kill -KILL $$", "crash", "exit", "killed by SIGKILL"],
    ["exit 64", "validation", "invalid_input", "wrong usage"],
    ["exit 75", "transient", "unavailable", "temporary failure"],
    ["exit 77", "permission", "forbidden", "permission denied"],
    ["no-such-program", "permanent", "precondition", "no-such-program"]
  ] as const)("%s is classified, and keeps the output so far", ([script, category, reason, text]) =>
    Effect.gen(function* () {
      const failure = yield* failureOf(sh(`printf 'one\\r\\n\\ntwo\\nthr'; ${script}`))
      expect([failure.category, failure.reason]).toEqual([category, reason])
      expect(failure.message).toContain(text)
      expect(failure.findings).toEqual(["one", "two", "thr"])
    })
  )

  it.effect("a cut in standard error leaves no part of a secret that has spaces", () =>
    Effect.gen(function* () {
      const rest = "y".repeat(3_985)
      const env = { PASSWORD: "correct horse battery staple" }
      const failure = yield* failureOf(sh(`printf '%s %s' "$PASSWORD" "$1" >&2; exit 3`, { env }), rest)
      expect(failure.message).toBe(`"sh" exited with code 3: [redacted] ${rest}`)
    })
  )

  it.effect("a crash is retried once", () =>
    Effect.gen(function* () {
      const { outcome } = yield* runTask(sh("exit 1", { retry: retryAtOnce }), "")
      expect(outcome.attempts).toHaveLength(2)
    })
  )

  it.effect("classify reads an ending before the built-in rules", () =>
    Effect.gen(function* () {
      const classify = ({ code, stderr }: Command.Ending) =>
        code === 9 ? Option.some(new Failure.BusinessError({ reason: "rule", message: stderr })) : Option.none()
      const agent = sh('echo locked >&2; exit "$1"', { classify })
      expect(yield* failureOf(agent, "9")).toMatchObject({ reason: "rule", message: "locked" })
      expect((yield* failureOf(agent, "8")).reason).toBe("exit")
    })
  )

  it.effect("what keeps a program from starting is named", () =>
    Effect.gen(function* () {
      const path = scratch()
      writeFileSync(path("plain"), "")
      const cases: Array<[Options, string, string]> = [
        [{ command: [path("absent")] }, "precondition", "the executable was not found"],
        [{ cwd: path("absent") }, "precondition", `working directory "${path("absent")}" does not exist`],
        [{ cwd: path("plain") }, "precondition", "is not a directory"],
        [{ command: [path("plain")] }, "precondition", "is not executable"],
        [{ command: ["echo", "a\0b"] }, "invalid_input", "NUL"],
        [{ command: ["echo", "x".repeat(3_000_000)] }, "invalid_input", "too long"]
      ]
      for (const [options, reason, text] of cases) {
        const failure = yield* failureOf(sh("true", options))
        expect([failure.reason, failure.message]).toEqual([reason, expect.stringContaining(text)])
      }
    })
  )

  it.effect("the message of a program that did not start quotes no argument", () =>
    Effect.gen(function* () {
      for (const command of [
        ["no-such-program", "planted"],
        ["echo", "planted\0"]
      ]) {
        expect((yield* failureOf(sh("", { command }))).message).toMatch(/^(?!.*planted).*could not be started/s)
      }
    })
  )

  it.effect("endless output stops at the cap, with the lines before it", () =>
    Effect.gen(function* () {
      const failure = yield* failureOf(sh("yes four", { maxBytes: 12 }))
      expect(failure).toMatchObject({ reason: "output_truncated", findings: ["four", "four"] })
      expect(failure.message).toContain("12 bytes")
      expect((yield* failureOf(sh("cat /dev/zero"))).reason).toBe("output_truncated")
      expect(yield* valueOf(sh("printf 1234", { maxBytes: 4 }), "")).toBe("1234")
    })
  )
})

describe("writes", () => {
  it.effect("one that started may have landed, whatever its code, so it runs once and is escalated", () =>
    Effect.gen(function* () {
      const path = scratch()
      const agent = sh("echo ran >> log; exit 64", { cwd: path(), writes: true, retry: retryAtOnce })
      const { outcome, report } = yield* runTask(agent, "")
      expect(outcome).toMatchObject({ failure: { landed: true } })
      expect(report.escalations).toHaveLength(1)
      expect(readFileSync(path("log"), "utf8")).toBe("ran\n")
    })
  )

  it.effect("one that never started has not landed", () =>
    Effect.gen(function* () {
      const { outcome, report } = yield* runTask(sh("", { command: [scratch()("absent")], writes: true }), "")
      expect(outcome.attempts[0]?.failure?.landed).toBe(false)
      expect(report.escalations).toEqual([])
    })
  )

  it.effect("an idempotent one is retried", () =>
    Effect.gen(function* () {
      const options = { cwd: scratch()(), writes: "idempotent", retry: retryAtOnce } as const
      expect(yield* valueOf(sh("[ -e tried ] && echo done || { touch tried; exit 75; }", options), "")).toBe("done\n")
    })
  )
})
