import type { CommandExecutor } from "@effect/platform"
import { NodeContext } from "@effect/platform-node"
import { Fanout, Report, type Subagent, Task } from "@understudy/core"
import { Effect, Schedule, TestClock } from "effect"
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import { onTestFinished } from "vitest"

export const scratch = () => {
  const dir = mkdtempSync(join(tmpdir(), "understudy-"))
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }))
  return (name = "") => join(dir, name)
}

export const noRetry = Schedule.stop

export const retryAtOnce = Schedule.recurs(3)

/** Waits in real time, under any clock. */
export const until = (isSo: () => boolean) =>
  Effect.promise(async (signal) => {
    while (!isSo()) await setTimeout(10, undefined, { signal })
  })

/** Lets a timeout pass once the process has said that it is ready, however slow the machine is. */
export const timeOutWhen = (ready: string, timeout: number) =>
  Effect.fork(
    Effect.zipRight(
      until(() => existsSync(ready)),
      TestClock.adjust(timeout)
    )
  )

/** An orphan stays a zombie where nothing reaps it. */
export const isRunning = (pid: number) => {
  try {
    process.kill(pid, 0)
    return !existsSync("/proc") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"))
  } catch {
    return false
  }
}

/** Runs one task, and gives its outcome with the report. */
export const runTask = <I, A>(
  agent: Subagent.Subagent<I, A, CommandExecutor.CommandExecutor, "evidence">,
  input: NoInfer<I>
) =>
  Fanout.run({ task: Task.make(agent, input) }).pipe(
    Effect.map((report) => ({ outcome: report.outcomes.task, report, json: Report.toJson(report) })),
    Effect.provide(NodeContext.layer)
  )
