/** Starts a process through the user's service, which differs between the lines of Effect. This is Effect 4's. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { isPlatformError, type PlatformError } from "effect/PlatformError"
import * as ChildProcess from "effect/process/ChildProcess"
import { type ChildProcessHandle, ChildProcessSpawner } from "effect/process/ChildProcessSpawner"
import type { Scope } from "effect/Scope"
import * as Stream from "effect/Stream"
import { field } from "../json.js"
import type { Child, Lost, Program, Refusal, Setting } from "./program.js"

const refusalOf = (cause: Cause.Cause<PlatformError>): Refusal => {
  const error = Cause.squash(cause)
  if (!isPlatformError(error)) return { code: field(error, "code"), isDirectory: false }
  const { _tag, module, cause: thrown, description = "" } = error.reason
  // The spawner finds a NUL before Node does, and gives no code.
  const hasNul = _tag === "BadArgument" && description.includes("NUL")
  return { code: hasNul ? "ERR_INVALID_ARG_VALUE" : field(thrown, "code"), isDirectory: module === "FileSystem" }
}

/** The error's own message quotes every argument. */
const lost = ({ reason: { cause, description } }: PlatformError): Lost =>
  description ?? (cause instanceof Error ? cause.message : undefined)

const childOf = (child: ChildProcessHandle): Child => ({
  pid: child.pid,
  write: (input) => Stream.run(input, child.stdin),
  stdout: Stream.mapError(child.stdout, lost),
  stderr: Stream.mapError(child.stderr, lost),
  exited: Effect.mapBoth(child.exitStatus, {
    onSuccess: (status) => (status._tag === "Exited" ? { code: status.code } : { signal: status.signal }),
    onFailure: lost
  }),
  kill: (killSignal) => child.kill({ killSignal })
})

const inputOf = (text: string | undefined): ChildProcess.CommandInput =>
  text === undefined ? "pipe" : text === "" ? Stream.empty : Stream.encodeText(Stream.succeed(text))

/** Closing the scope waits up to a second for the group to be gone, which takes that long if nothing reaps orphans. */
export const spawn = (
  { command, args, shell }: Program,
  { env, cwd, stdin }: Setting
): Effect.Effect<Child, Refusal, ChildProcessSpawner | Scope> =>
  ChildProcessSpawner.use((spawner) =>
    spawner.spawn(ChildProcess.make(command, args, { shell, env, extendEnv: false, cwd, stdin: inputOf(stdin) }))
  ).pipe(
    Effect.map(childOf),
    Effect.catchCause((cause) => Effect.fail(refusalOf(cause)))
  )
