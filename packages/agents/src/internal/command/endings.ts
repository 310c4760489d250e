/** Names the failure behind a process that did not start, or did not end well. */
import * as Failure from "@understudy/core/Failure"
import type { Launch } from "./launch.js"
import type { Lost, Refusal } from "./program.js"
import * as Stderr from "./stderr.js"

/** How a process ended: with an exit code, or by a signal. */
export interface Ending {
  readonly code?: number | undefined
  readonly signal?: string | undefined
  /** The last 4,000 characters of standard error. */
  readonly stderr: string
}

export type Kind = readonly [Failure.Category, reason: string]

const precondition: Kind = ["permanent", "precondition"]
const invalidInput: Kind = ["validation", "invalid_input"]
const unavailable: Kind = ["transient", "unavailable"]

const startErrors = new Map<unknown, readonly [Kind, why: string]>([
  ["ENOENT", [precondition, "the executable was not found. Install it, or give its full path"]],
  ["EACCES", [precondition, "it is not executable, or its working directory may not be entered"]],
  ["ENOTDIR", [precondition, "its working directory, or a part of its path, is not a directory"]],
  ["E2BIG", [invalidInput, "its arguments are too long. Pass long text through stdin"]],
  ["ERR_INVALID_ARG_VALUE", [invalidInput, "an argument or a variable holds a NUL character"]],
  ["EAGAIN", [unavailable, "there are too many processes"]],
  ["EMFILE", [unavailable, "there are too many open files"]],
  ["ENFILE", [unavailable, "there are too many open files"]],
  ["ENOMEM", [unavailable, "there is not enough memory"]]
])

/** The codes whose meaning is a convention: those of sysexits.h, `timeout` and the shell. */
const exitCodes = new Map<number | undefined, readonly [Kind, meaning: string]>([
  [64, [invalidInput, "wrong usage"]],
  [65, [invalidInput, "bad data"]],
  [66, [["permanent", "not_found"], "no such input"]],
  [69, [unavailable, "service unavailable"]],
  [75, [unavailable, "temporary failure"]],
  [77, [["permission", "forbidden"], "permission denied"]],
  [78, [precondition, "bad configuration"]],
  [124, [["transient", "timeout"], "timed out"]],
  [126, [precondition, "a command is not executable"]],
  [127, [precondition, "a command was not found"]]
])

export const notStarted = ({ argv: [program], cwd }: Launch, { code, isDirectory }: Refusal): Failure.Failure => {
  // Only the system's own refusal shows that nothing ran.
  if (code === undefined && !isDirectory) return unreadable("exit")(`the platform failed while it started "${program}"`)
  const [[category, reason], why] = isDirectory
    ? [precondition, `its working directory "${cwd}" does not exist, or may not be entered`]
    : (startErrors.get(code) ?? [precondition, `the system refused it (${String(code)})`])
  return Failure.make(category, { reason, message: `"${program}" could not be started: ${why}`, landed: false })
}

/** The failure when the platform can no longer give a process's output or its exit. */
export const unreadable =
  (what: "output" | "exit") =>
  (why: Lost = "no reason was given"): Failure.Failure =>
    Failure.make("crash", { reason: "exit", message: `Its ${what} could not be read: ${why}` })

/** The failure that a bad ending stands for: by a conventional code, or else by what the program said last. */
export const failureOf = (program: string, { code, signal, stderr }: Ending): Failure.Failure => {
  const [byCode, meaning] = exitCodes.get(code) ?? []
  const [category, reason] = byCode ?? (signal ? undefined : Stderr.diagnose(stderr)) ?? ["crash", "exit"]
  const how = signal ? `was killed by ${signal}` : `exited with code ${code}${meaning ? ` (${meaning})` : ""}`
  return Failure.make(category, { reason, message: `"${program}" ${how}${stderr && `: ${stderr}`}` })
}

/** Codes from here up come from the shell or from a signal. */
const FIRST_RESERVED_CODE = 124

/** As `failureOf`, with advice if the program may be one that reports findings by its exit code, as a linter does. */
export const failureOfCommand = (program: string, ending: Ending, stdout: string): Failure.Failure => {
  const failure = failureOf(program, ending)
  const { code = FIRST_RESERVED_CODE, stderr } = ending
  const mayBeFindings = stdout.trim() !== "" || stderr === "" || Stderr.hasFindings(stderr)
  if (failure.category !== "crash" || code >= FIRST_RESERVED_CODE || !mayBeFindings) return failure
  const advice = `If "${program}" reports findings by exiting with ${code}, as a linter does, add ${code} to okExitCodes`
  return Failure.copy(failure, { alternatives: [advice] })
}
