import { Effect } from "effect"
import { spawn } from "node:child_process"
import { once } from "node:events"
import { createInterface } from "node:readline"
import { compiled } from "../../../../test/support/compiled.js"

const program = compiled(new URL("program.ts", import.meta.url))

export const eventually = (isTrue: () => boolean) => Effect.repeat(Effect.sleep(2), { until: isTrue })

/** Starts Node, and kills it when the scope closes. */
export const startNode = (args: ReadonlyArray<string>, cwd?: string) =>
  Effect.acquireRelease(
    Effect.sync(() => {
      const child = spawn(process.execPath, args, { cwd, stdio: ["ignore", "pipe", "inherit"] })
      const lines: Array<string> = []
      createInterface(child.stdout).on("line", (line) => lines.push(line))
      const closed = once(child, "close")
      const exited = Effect.promise(() => closed as Promise<[code: number | null, signal: string | null]>)
      const signal = (name: NodeJS.Signals) => Effect.sync(() => child.kill(name))
      return { lines, exited, signal, kill: Effect.zipRight(signal("SIGKILL"), exited) }
    }),
    ({ kill }) => kill
  )

/** Starts program.ts. */
export const start = (...args: ReadonlyArray<string>) => startNode([program, ...args])
