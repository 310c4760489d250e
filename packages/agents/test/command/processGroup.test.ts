import { describe, expect, it } from "@effect/vitest"
import { Effect, Fiber, TestClock } from "effect"
import { spawn } from "node:child_process"
import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { onTestFinished } from "vitest"
import { isRunning, scratch, timeOutWhen, until } from "../support/processes.js"
import { failureOf, sh, valueOf } from "./shell.js"

const pidIn = (file: string) => Number(readFileSync(file, "utf8"))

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

  it.effect("a timeout ends a command that has left a large input unread", () =>
    Effect.gen(function* () {
      const path = scratch()
      yield* timeOutWhen(path("ready"), 1_000)
      const options = { cwd: path(), timeout: 1_000, stdin: "x".repeat(5_000_000) }
      const failure = yield* failureOf(
        sh("head -c 1 > /dev/null; echo $$ > leader; touch ready; exec sleep 600", options)
      )
      expect(failure.reason).toBe("timeout")
      yield* until(() => !isRunning(pidIn(path("leader"))))
    })
  )

  it.effect("it does not outlive a parent that is killed with SIGKILL", () =>
    Effect.gen(function* () {
      const path = scratch()
      const script = fileURLToPath(new URL("parent.ts", import.meta.url))
      const parent = spawn(process.execPath, ["--import", "tsx", script, path(), stubborn], { stdio: "ignore" })
      onTestFinished(() => void parent.kill("SIGKILL"))
      yield* until(() => existsSync(path("ready")) && existsSync(path("heard")))
      const pids = [pidIn(path("leader")), pidIn(path("child"))]
      expect(pids.map(isRunning)).toEqual([true, true])
      parent.kill("SIGKILL")
      yield* until(() => !pids.some(isRunning))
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
