/** This shows what would be started. It runs on any system, and starts nothing. */
import { expect, it } from "@effect/vitest"
import { Effect, Exit } from "effect"
import { writeFileSync } from "node:fs"
import { createRequire } from "node:module"
import { onTestFinished, vi } from "vitest"
import { onWindows } from "../../src/internal/command/windows.js"
import { scratch } from "../support/processes.js"

// The real package reads the platform as it loads, so this file takes a copy that no other file sees.
vi.mock("#cross-spawn", () => {
  const require = createRequire(import.meta.url)
  const others = { ...require.cache }
  const forget = () => Object.keys(require.cache).forEach((path) => Reflect.deleteProperty(require.cache, path))
  forget()
  try {
    return { default: require("#cross-spawn") as unknown }
  } finally {
    forget()
    Object.assign(require.cache, others)
  }
})

it.effect("on Windows only a .cmd file goes through the shell, with its arguments quoted", () =>
  Effect.gen(function* () {
    const { platform } = process
    Object.defineProperty(process, "platform", { value: "win32" })
    onTestFinished(() => void Object.defineProperty(process, "platform", { value: platform }))
    const path = scratch()
    for (const name of ["shim.cmd", "real.exe"]) writeFileSync(path(name), "")
    const env = { PATH: path(), PATHEXT: ".exe;.cmd" }
    const commandOf = (...argv: [string, string]) => onWindows({ argv, env, stdin: "", cwd: undefined, secrets: [] })

    const line = `"${path("shim.cmd")}" "tea & ""gin"""`
    expect(yield* commandOf("shim", 'tea & "gin"')).toMatchObject({ command: line, args: [], shell: true })
    for (const command of ["real", "missing"]) {
      expect(yield* commandOf(command, "a & b")).toMatchObject({ command, args: ["a & b"], shell: false })
    }
    expect(Exit.isFailure(yield* Effect.exit(commandOf("shim", "one\ntwo")))).toBe(true)
  })
)
