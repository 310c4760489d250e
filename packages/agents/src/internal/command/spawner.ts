/** Starts a process through the user's service, which differs between the lines of Effect. This is Effect 3's. */
import * as Command from "@effect/platform/Command"
import type { CommandExecutor, Process } from "@effect/platform/CommandExecutor"
import type { PlatformError } from "@effect/platform/Error"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { identity } from "effect/Function"
import type { Scope } from "effect/Scope"
import * as Stream from "effect/Stream"
import { field } from "../json.js"
import type { Child, Lost, Program, Refusal, Setting } from "./program.js"

/** Node throws some errors, which makes them defects. */
const refusalOf = (cause: Cause.Cause<PlatformError>): Refusal => {
  const error = Cause.squash(cause)
  return { code: field(field(error, "cause") ?? error, "code"), isDirectory: field(error, "module") === "FileSystem" }
}

const lost = ({ description }: PlatformError): Lost => description

const childOf = (child: Process): Child => ({
  pid: child.pid,
  write: (input) => Stream.run(input, child.stdin),
  stdout: Stream.mapError(child.stdout, lost),
  stderr: Stream.mapError(child.stderr, lost),
  exited: Effect.match(child.exitCode, {
    onSuccess: (code) => ({ code }),
    // Only the text of the platform's error names the signal.
    onFailure: ({ description = "" }) => ({ signal: /SIG[A-Z\d]+$/.exec(description)?.[0] ?? "a signal" })
  }),
  kill: (signal) => child.kill(signal)
})

export const spawn = (
  { command, args, shell }: Program,
  { env, cwd, stdin }: Setting
): Effect.Effect<Child, Refusal, CommandExecutor | Scope> =>
  Command.make(command, ...args).pipe(
    Command.runInShell(shell),
    Command.env(env, { extendEnv: false }),
    cwd === undefined ? identity : Command.workingDirectory(cwd),
    stdin === undefined ? identity : stdin === "" ? Command.stdin(Stream.empty) : Command.feed(stdin),
    Command.start,
    Effect.map(childOf),
    Effect.catchAllCause((cause) => Effect.fail(refusalOf(cause)))
  )
