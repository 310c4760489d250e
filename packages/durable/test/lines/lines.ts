import { expect } from "@effect/vitest"
import { Effect } from "effect"
import { join } from "node:path"
import { startNode } from "../support/processes.js"

export type Line = 3 | 4

/** The tests of this folder run in `effect4/build`, which is two folders below the checkout. */
const build = join(import.meta.dirname, "../../../..")
const trees = { 3: join(build, "../.."), 4: build }

export const directions = [
  { from: 3, to: 4 },
  { from: 4, to: 3 }
] as const

/** Starts a program of one line's tree, on that line's Effect. */
export const startOn =
  (line: Line, program: string) =>
  (...args: ReadonlyArray<string>) =>
    startNode(["--import", "tsx", program, ...args], trees[line])

/** What a program printed. It must succeed. */
const output = (line: Line, program: string, args: ReadonlyArray<string>) =>
  Effect.gen(function* () {
    const { exited, lines } = yield* startOn(line, program)(...args)
    expect(yield* exited).toEqual([0, null])
    return lines.join("\n")
  })

/** What each of these steps of peer.ts gave, by its name. */
export const peer = (line: Line, store: string, ...steps: ReadonlyArray<string>) =>
  Effect.map(output(line, "packages/durable/test/lines/peer.ts", [store, ...steps]), (text) => {
    const results = JSON.parse(text) as Record<string, unknown>
    expect(results.line).toBe(line)
    return results
  })

/** The command is on Effect 3 only. */
export const command = (...args: ReadonlyArray<string>) => output(3, "packages/cli/src/bin.ts", args)
