/** Only Effect 4 can start commands through another process, and so lose sight of one. */
import * as NodeChildProcessSpawner from "@effect/platform-node/NodeChildProcessSpawner"
import * as NodeServices from "@effect/platform-node/NodeServices"
import * as Command from "@understudy/agents/Command"
import * as Subagent from "@understudy/core/Subagent"
import { Effect, Fiber, Layer, Option, PlatformError, Schedule } from "effect"
import { ChildProcessSpawner } from "effect/process/ChildProcessSpawner"
import { existsSync, readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { isRunning, scratch, until } from "../support/processes.js"

const throughProxy = Effect.provide(Layer.provide(NodeChildProcessSpawner.layerProxyProcess(), NodeServices.layer))

const sh = (script: string, cwd?: string) =>
  Subagent.run(
    Command.make({ name: "sh", command: ["sh", "-c", script], stdin: "{input}", cwd, retry: Schedule.recurs(0) }),
    "tea"
  )

it("a command runs through the proxy process", () =>
  Effect.gen(function* () {
    expect(yield* sh("cat")).toBe("tea")
    expect((yield* Effect.flip(sh("kill -KILL $$"))).message).toBe(`"sh" was killed by SIGKILL`)
  }).pipe(throughProxy, Effect.runPromise))

it("a command whose proxy process dies is a crash, and does not run on", () =>
  Effect.gen(function* () {
    const path = scratch()
    // Its input is written only once the start has been confirmed.
    const script = "cat > /dev/null; echo $$ > leader; touch ready; exec sleep 600"
    const running = yield* Effect.forkChild(Effect.flip(sh(script, path())))
    yield* until(() => existsSync(path("ready")))
    const { currentPid } = yield* NodeChildProcessSpawner.ProxyProcess
    process.kill(Option.getOrThrow(yield* currentPid), "SIGKILL")
    const { category, message } = yield* Fiber.join(running)
    expect([category, message]).toEqual(["crash", expect.stringMatching(/^Its (exit|output) could not be read: /)])
    expect(message).not.toContain("sleep")
    yield* until(() => !isRunning(Number(readFileSync(path("leader"), "utf8"))))
  }).pipe(throughProxy, Effect.runPromise))

it("a command whose proxy process dies before it confirms the start may have run", () =>
  Effect.gen(function* () {
    const spawner = yield* ChildProcessSpawner
    const lost = PlatformError.systemError({ _tag: "Unknown", module: "ChildProcess", method: "spawn" })
    const failure = yield* Effect.flip(sh("true")).pipe(
      Effect.provideService(ChildProcessSpawner, { ...spawner, spawn: () => Effect.fail(lost) })
    )
    expect([failure.category, failure.landed]).toEqual(["crash", undefined])
  }).pipe(Effect.provide(NodeServices.layer), Effect.runPromise))
