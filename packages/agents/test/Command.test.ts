import { NodeContext } from "@effect/platform-node"
import { describe, expect, it } from "@effect/vitest"
import * as Command from "@understudy/agents/Command"
import { Failure, Fanout, Subagent, Task } from "@understudy/core"
import { Effect, Fiber, Option, Redacted, Schema, TestClock } from "effect"
import { existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs"
import { vi } from "vitest"
import { isRunning, noRetry, retryAtOnce, runTask, scratch, timeOutWhen, until } from "./support/processes.js"

type Options = Partial<Command.Options>

const sh = (script: string, options?: Options) =>
  Command.make({ name: "sh", command: ["sh", "-c", script, "sh", "{input}"], retry: noRetry, ...options })

const valueOf = <I, A>(agent: Subagent.Subagent<I, A, NodeContext.NodeContext>, input: I) =>
  Effect.provide(Subagent.run(agent, input), NodeContext.layer)

const failureOf = <A>(agent: Subagent.Subagent<string, A, NodeContext.NodeContext>, input = "") =>
  Effect.flip(valueOf(agent, input))

const pidIn = (file: string) => Number(readFileSync(file, "utf8"))

describe("arguments and values", () => {
  it.effect("the input stays one argument, whatever it holds", () =>
    Effect.gen(function* () {
      const input = `a b; echo "$(id)" $& {input} '`
      const agent = Command.make({ name: "print", command: ["printf", "[%s]", "x={input}"] })
      expect(yield* valueOf(agent, input)).toBe(`[x=${input}]`)
    })
  )

  it.effect("functions build the command and stdin from a typed input, and output decodes the JSON", () =>
    Effect.gen(function* () {
      const agent = Command.make({
        name: "cat",
        command: (_: { price: number }) => ["cat"],
        stdin: (input) => JSON.stringify(input),
        as: "json",
        output: Schema.Struct({ price: Schema.Number })
      })
      expect((yield* valueOf(agent, { price: 4.5 })).price).toBe(4.5)
    })
  )

  it.effect("stdin is closed when there is none, and need not be read", () =>
    Effect.gen(function* () {
      expect(yield* valueOf(sh("cat; echo done"), "")).toBe("done\n")
      expect(yield* valueOf(sh("echo done", { stdin: "x".repeat(5_000_000) }), "")).toBe("done\n")
    })
  )

  it.effect.each([
    ["text", ""],
    ["lines", []],
    ["json", null]
  ] as const)("no output with an accepted code found nothing, as %s", ([as, value]) =>
    Effect.gen(function* () {
      const agent = Command.make({ name: "grep", command: ["grep", "{input}"], okExitCodes: [0, 1], as })
      const { outcome } = yield* runTask(agent, "green tea")
      expect(outcome).toMatchObject({ _tag: "Delivered", value })
      expect(outcome.attempts[0]?.calls).toEqual([
        { kind: "observe", source: "grep", query: "grep 'green tea'", status: "ok", empty: true }
      ])
    })
  )

  it.effect("a character that is split between two writes arrives whole", () =>
    Effect.gen(function* () {
      expect(yield* valueOf(sh(String.raw`printf '\342\202'; sleep 0.1; printf '\254'`), "")).toBe("€")
    })
  )

  it.effect("a flood on stderr neither blocks the command nor fills the message", () =>
    Effect.gen(function* () {
      const { message } = yield* failureOf(sh("yes noise | head -c 2000000 >&2; echo the cause >&2; exit 1"))
      expect(message).toMatch(/the cause$/)
      expect(message.length).toBeLessThan(4_100)
    })
  )

  it.effect("quick commands lose no output while other work holds up the event loop", () =>
    Effect.gen(function* () {
      // Effect pauses every 2,048 rounds, so each turn of the event loop outlasts the wait for a pipe to close.
      const block = Effect.sync(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.2))
      yield* Effect.fork(Effect.forever(block))
      const echo = Command.make({ name: "echo", command: ["printf", "{input}"] })
      const inputs = Array.from({ length: 4 }, (_, index) => `${index}`)
      const report = yield* Fanout.run(inputs.map((input) => Task.make(echo, input)))
      expect(report.outcomes.map((outcome) => outcome._tag === "Delivered" && outcome.value)).toEqual(inputs)
    }).pipe(Effect.provide(NodeContext.layer))
  )

  it.each<[Options, string]>([
    [{ command: [] }, "command must be a list"],
    [{ command: "ls -l" as never }, "command must be a list"],
    [{ maxBytes: 0 }, "maxBytes must be"],
    [{ writes: "false" as never }, "writes must be"],
    [{ okExitCodes: [] }, "okExitCodes must be"],
    [{ env: { PORT: 80 as never } }, "env.PORT must be"],
    [{ as: "xml" as never }, "as must be"]
  ])("%j is rejected before anything runs", (options, message) => {
    expect(() => sh("true", options)).toThrow(message)
  })
})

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

describe("the process group", () => {
  const stubborn = `trap '' TERM; sleep 600 & echo $! > child; echo $$ > leader; printf 'one\\ntw'; touch ready; wait`

  it.effect("a timeout ends a group that ignores SIGTERM, and keeps an unfinished line", () =>
    Effect.gen(function* () {
      const path = scratch()
      yield* timeOutWhen(path("ready"), 1_000)
      const failure = yield* failureOf(sh(stubborn, { cwd: path(), timeout: 1_000 }))
      expect(failure).toMatchObject({ reason: "timeout", findings: ["one", "tw"] })
      yield* until(() => !isRunning(pidIn(path("leader"))) && !isRunning(pidIn(path("child"))))
    })
  )

  it.effect("an interruption ends it too", () =>
    Effect.gen(function* () {
      const path = scratch()
      const fiber = yield* Effect.fork(valueOf(sh(stubborn, { cwd: path() }), ""))
      yield* until(() => existsSync(path("ready")))
      yield* Fiber.interrupt(fiber)
      yield* until(() => !isRunning(pidIn(path("leader"))) && !isRunning(pidIn(path("child"))))
    })
  )

  it.effect("a descendant that holds stdout neither delays the result nor outlives it", () =>
    Effect.gen(function* () {
      const pid = Number(yield* valueOf(sh("trap '' TERM; sleep 600 & echo $!"), ""))
      expect(pid).toBeGreaterThan(0)
      yield* until(() => !isRunning(pid))
    })
  )

  it.effect("output on either pipe is a sign of life", () =>
    Effect.gen(function* () {
      const path = scratch()
      // More than a pipe holds, so that some of it has been read by the time the file appears.
      const step = (n: number, to: string) =>
        `head -c 2000000 /dev/zero ${to}; touch said${n}; until [ -e go${n} ]; do sleep 0.02; done`
      const script = [step(0, ""), step(1, ">&2"), step(2, ""), step(3, "")].join("; ")
      const fiber = yield* Effect.fork(valueOf(sh(script, { cwd: path(), idleTimeout: 1_000 }), ""))
      for (const n of [0, 1, 2, 3]) {
        yield* until(() => existsSync(path(`said${n}`)))
        yield* TestClock.adjust(900)
        writeFileSync(path(`go${n}`), "")
      }
      expect((yield* Fiber.join(fiber)).length).toBe(6_000_000)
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

describe("the environment", () => {
  it.effect("the child gets a few variables and its own, and runs in cwd", () =>
    Effect.gen(function* () {
      vi.stubEnv("OURS", "private")
      const cwd = realpathSync(scratch()())
      const agent = sh('echo "$OURS|$HOME|$MINE|$PATH|$(pwd)"', { cwd, env: { MINE: "given", HOME: undefined } })
      expect(yield* valueOf(agent, "")).toBe(`||given|${process.env.PATH}|${cwd}\n`)
      vi.unstubAllEnvs()
    })
  )

  it.effect("secrets are masked in the value, the findings and the failure", () =>
    Effect.gen(function* () {
      const env = { A: Redacted.make("plum-one\nplum-two"), MY_TOKEN: "plum-three" }
      const agent = sh(`echo "$A $MY_TOKEN $2" | tee out; cat out >&2; exit $1`, { env, cwd: scratch()() })
      expect(yield* valueOf(agent, "0")).toBe("[redacted] [redacted] \n")
      const { outcome, json } = yield* runTask(agent, "1")
      expect(outcome).toMatchObject({ findings: ["[redacted]", "[redacted] [redacted] "] })
      expect(JSON.stringify(json)).not.toContain("plum")
    })
  )
})
