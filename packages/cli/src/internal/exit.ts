/** How the command ends. */
import type * as Report from "@understudy/core/Report"
import * as Data from "effect/Data"

export const exitCodes = { ok: 0, failed: 1, refused: 2, partial: 3, nothing: 4, interrupted: 130 } as const

export type ExitCode = (typeof exitCodes)[keyof typeof exitCodes]

/** Ends the command with this code, after these lines on standard error. */
export class Exit extends Data.TaggedError("Exit")<{
  readonly code: ExitCode
  readonly lines: ReadonlyArray<string>
}> {
  override get message(): string {
    return this.lines.join(" ")
  }
}

/** A bad plan, flag or file: nothing has run. */
export const refuse = (...lines: ReadonlyArray<string>): Exit => new Exit({ code: exitCodes.refused, lines })

/** Something outside the plan broke, such as the disk. */
export const fail = (...lines: ReadonlyArray<string>): Exit => new Exit({ code: exitCodes.failed, lines })

export const codeOf = ({ complete, tasks }: Report.Json): ExitCode => {
  if (complete) return exitCodes.ok
  const hasResult = tasks.some(({ status }) => status === "delivered" || status === "answered")
  return hasResult ? exitCodes.partial : exitCodes.nothing
}
