/** What `spawner.ts` takes and gives, on either line of Effect. */
import type { NonEmptyReadonlyArray } from "effect/Array"
import type * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"

export interface Program {
  readonly command: string
  readonly args: ReadonlyArray<string>
  /** Whether `command` is a line for the system's shell. */
  readonly shell: boolean
}

export const directly = ([command, ...args]: NonEmptyReadonlyArray<string>): Program => ({
  command,
  args,
  shell: false
})

export interface Setting {
  /** All of its variables. */
  readonly env: Readonly<Record<string, string | undefined>>
  readonly cwd?: string | undefined
  /** Standard input is closed after it. Without it, it stays open for `write`. */
  readonly stdin?: string | undefined
}

/** Why a process did not start. The platform's error quotes every argument, so nothing else of it is kept. */
export interface Refusal {
  /** The system's code, such as `ENOENT`. */
  readonly code: unknown
  /** Whether it is about the working directory. */
  readonly isDirectory: boolean
}

/** The platform's reason for losing touch with a process, if it gave one. */
export type Lost = string | undefined

/** A running process, which leads a group of its own. */
export interface Child {
  readonly pid: number
  readonly write: (input: Stream.Stream<Uint8Array>) => Effect.Effect<void, unknown>
  readonly stdout: Stream.Stream<Uint8Array, Lost>
  readonly stderr: Stream.Stream<Uint8Array, Lost>
  readonly exited: Effect.Effect<{ readonly code: number } | { readonly signal: string }, Lost>
  /** Signals the group, and waits without a limit for its leader to exit. */
  readonly kill: (signal: "SIGTERM" | "SIGKILL") => Effect.Effect<void, unknown>
}
