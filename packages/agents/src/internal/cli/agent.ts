/** An agent CLI as a subagent, given its dialect. */
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import type * as Redact from "@understudy/core/Redact"
import * as Subagent from "@understudy/core/Subagent"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import type { NoInfer } from "effect/Types"
import * as check from "../check.js"
import * as checkProcess from "../command/options.js"
import { type Ending, failureOf } from "../command/endings.js"
import { type Env, environment, type Launch, secretsOf } from "../command/launch.js"
import { Lines } from "../command/lines.js"
import { excerpt } from "../command/output.js"
import * as Process from "../command/process.js"
import { fromEither } from "../fromEither.js"
import { Calls } from "./calls.js"
import type { Dialect, Reader } from "./dialect.js"
import { failureOfKind, recognise } from "./errors.js"
import { allowWrites } from "./tools.js"
import { Checkpoint, Transcript } from "./transcript.js"

/** The options that both CLIs have. */
export interface Options<Decoded, ROutput, RRetry> extends Subagent.Options<RRetry> {
  /** The executable, with any arguments that must come first. Default: the CLI's usual name, found on `PATH`. */
  readonly command?: ReadonlyArray<string> | undefined
  /** More of the CLI's own flags, such as those for permissions. */
  readonly args?: ReadonlyArray<string> | undefined
  /** Default: the CLI's own choice. */
  readonly model?: string | undefined
  /** Default: this process's directory. */
  readonly cwd?: string | undefined
  /** Added to the few variables that are inherited. An API key is not one of them, so give it here. */
  readonly env?: Env | undefined
  /** The longest time without a sign of life. Default 10 minutes, as a CLI says nothing while some replies are made. */
  readonly idleTimeout?: Subagent.Options<RRetry>["idleTimeout"]
  /** The most turns of one attempt. Default: no limit. */
  readonly maxTurns?: number | undefined
  /**
   * Whether it changes the world. Default: it goes by the tools that were really called. With `false` every call is a
   * read, with `true` the run itself is a write, and with `"idempotent"` its writes may be repeated.
   *
   * The report says "made no write" if no call wrote, and either this is `"idempotent"` or it is left out and `args`
   * allow edits, as `acceptEdits` and `--sandbox workspace-write` do. The CLI's settings files are not read.
   */
  readonly writes?: boolean | "idempotent" | undefined
  /** The ledger source of the run as a whole, and so the circuit. Default: the name. */
  readonly source?: string | undefined
  /** Decodes the answer's text, as `Schema.parseJson` does. */
  readonly output?: Subagent.Output<Decoded, ROutput> | undefined
}

/** The agent's answer, or what `output` decodes from it. */
export type Result<Decoded> = NoInfer<[Decoded] extends [never] ? string : Decoded>

type Run<A> = Effect.Effect<A, Failure.Failure, CommandExecutor | Ledger.Ledger>

/** The longest event, in characters. One can hold a whole file or image. */
const MAX_EVENT = 32 * 1024 * 1024

const GO_ON = "Continue from where you stopped, and finish the task."

const checkpointOf = ({ via, previous }: Subagent.RunContext): Checkpoint | undefined =>
  via === "continue"
    ? Option.getOrUndefined(Schema.decodeUnknownOption(Checkpoint)(previous.at(-1)?.checkpoint))
    : undefined

/** Reads the CLI's log from standard error, and lets its other lines through. */
const withoutLog =
  (log: NonNullable<Reader["log"]>, transcript: Transcript): Process.Sift<Ledger.Ledger> =>
  (stderr) => {
    const lines = new Lines()
    const cut = (bytes: Uint8Array): ReadonlyArray<string> =>
      lines.push(bytes).concat(lines.pending > MAX_EVENT ? [lines.flush()] : [])
    const read = (line: string): Effect.Effect<string, never, Ledger.Ledger> => {
      const steps = log(line)
      return Effect.as(
        Effect.forEach(steps ?? [], (step) => transcript.note(step)),
        steps ? "" : line
      )
    }
    return Stream.mapEffect(
      Stream.concat(
        Stream.mapConcat(stderr, cut),
        Stream.sync(() => lines.flush())
      ),
      read
    )
  }

/** Reads events until the process has exited, even after it was told to stop, so that every write is recorded. */
const runAndRead = (launch: Launch, stepsOf: Reader, transcript: Transcript, mayWrite: boolean): Run<Ending> =>
  Effect.suspend(() => {
    const lines = new Lines()
    const readEvents = (events: ReadonlyArray<string>): Effect.Effect<void, never, Ledger.Ledger> =>
      Effect.gen(function* () {
        const now = yield* Clock.currentTimeMillis
        for (const step of events.flatMap((event) => stepsOf(event, now))) yield* transcript.note(step)
      })
    // An event that is too long to read may have been a write.
    const checkSize = Effect.suspend(() => {
      if (lines.pending <= MAX_EVENT) return Effect.void
      const message = `One of its events passed the cap of ${MAX_EVENT} characters`
      return Effect.fail(Failure.make("budget", { reason: "output_truncated", message, landed: mayWrite }))
    })
    const read = (bytes: Uint8Array): Run<void> => Effect.zipRight(readEvents(lines.push(bytes)), checkSize)
    const finish = Effect.suspend(() => readEvents([lines.flush()]))
    const sift = stepsOf.log && withoutLog(stepsOf.log, transcript)
    return Effect.ensuring(Process.run(launch, read, transcript.halted.await, sift), finish)
  })

/** The result in the CLI's final event. If it sent none, the most specific failure that is known. */
const outcomeOf = (
  program: string,
  { result, halt, providerError }: Transcript,
  ending: Ending,
  secrets: ReadonlyArray<Redact.Secret>
): Either.Either<string, Failure.Failure> => {
  if (result && !(halt && Either.isLeft(result))) {
    const empty = (): Failure.Failure => failureOfKind(["validation", "no_result"], "It ended without an answer")
    return Either.filterOrLeft(result, (text) => text.trim() !== "", empty)
  }
  // Standard error is also a log, and its earlier lines may be about something else.
  const fromStderr = ending.code ? recognise(ending.stderr.split("\n").at(-1) ?? "", secrets) : undefined
  const fromExit =
    ending.code === 0
      ? failureOfKind(["crash", "exit"], `"${program}" exited without a final event`)
      : failureOf(program, ending)
  return Either.left(halt ?? providerError ?? fromStderr ?? fromExit)
}

/** For `writes: true`: any failure after the start may have landed, and an answer without a tool call is ungrounded. */
const asWrite = (source: string, prompt: string, calls: Calls, work: Run<string>): Run<string> =>
  Effect.gen(function* () {
    const end = yield* Ledger.witness("perform", source, prompt)
    const ungrounded = (): Failure.Failure =>
      failureOfKind(["validation", "ungrounded"], "It answered without a successful call to any tool")
    const outcome = yield* work.pipe(
      Effect.filterOrFail(() => calls.hasEvidence, ungrounded),
      Effect.mapError((failure) => Failure.copy(failure, { landed: failure.landed ?? true })),
      Effect.either
    )
    yield* end(outcome)
    return yield* fromEither(outcome)
  })

export const make = <Decoded, ROutput, RRetry>(
  maker: string,
  executable: string,
  options: Options<Decoded, ROutput, RRetry>,
  dialectOf: (secrets: ReadonlyArray<Redact.Secret>, isWritable: boolean) => Dialect
): Subagent.Evidence<string, Result<Decoded>, CommandExecutor | ROutput | RRetry> => {
  const { name, cwd, writes, source = name } = options
  const where = `${maker} "${name}"`
  const command = checkProcess.argv(where, options.command ?? [executable])
  if (!checkProcess.isStrings(options.args ?? [])) check.reject(where, "args must be a list of strings")
  check.count(where, "maxTurns", options.maxTurns)
  check.writes(where, writes)
  checkProcess.env(where, options.env)
  const secrets = secretsOf(options)
  const isWritable = allowWrites([...command, ...(options.args ?? [])])
  const dialect = dialectOf(secrets, isWritable)
  // With `writes: true` the run itself is a write, whatever it calls.
  const couldWrite = writes === "idempotent" || (writes === undefined && isWritable)

  const runOnce = (prompt: string, context: Subagent.RunContext): Run<string> => {
    const resumed = checkpointOf(context)
    const transcript = new Transcript(new Calls(writes, secrets), resumed)
    const argv = [...command, ...dialect.args(resumed?.session)] as const
    const reader = dialect.reader()
    const env = environment({ ...options.env, ...dialect.env })
    const launch = { argv, cwd, env, stdin: resumed ? GO_ON : prompt, secrets }
    const work = runAndRead(launch, reader, transcript, writes === undefined || writes === true).pipe(
      Effect.flatMap((ending) => fromEither(outcomeOf(command[0], transcript, ending, secrets))),
      // A run that was cut off may have made a write that it did not announce.
      Effect.tap(() => (couldWrite && !transcript.calls.hasWritten ? Ledger.madeNoWrite : Effect.void))
    )
    const keepUnfinished = Effect.gen(function* () {
      if (transcript.lastText.trim()) yield* Ledger.finding({ unfinished: excerpt(transcript.lastText, secrets) })
      if (transcript.turns > 0) yield* Ledger.usage({ turns: 1 })
    })
    // A run that never started wrote nothing, and one that we stop at its turn limit is resumed rather than repeated.
    const assumeWrite = Effect.suspend(() => {
      const isAtRisk = writes === undefined && transcript.hasOpened && transcript.halt?.reason !== "turns"
      return isAtRisk && !transcript.calls.mayHaveWritten && reader.mayHideWrite?.()
        ? Ledger.witness("perform", "shell", "a command that was not reported")
        : Effect.void
    })
    return (writes === true ? asWrite(source, prompt, transcript.calls, work) : work).pipe(
      Effect.onError(() => Effect.zipRight(keepUnfinished, assumeWrite))
    )
  }

  const run = (prompt: string, context: Subagent.RunContext): Run<string> =>
    typeof prompt !== "string" || prompt.trim() === ""
      ? Effect.fail(failureOfKind(["validation", "invalid_input"], "The prompt must be text that is not empty"))
      : Ledger.consult(source, prompt)(Effect.suspend(() => runOnce(prompt, context)))

  const { grace = Process.GRACE, idleTimeout = "10 minutes" } = options
  return Subagent.make({ ...options, secrets, grace, idleTimeout, run })
}
