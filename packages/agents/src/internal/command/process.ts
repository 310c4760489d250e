/** Runs one process to its end, and leaves nothing of its group behind. */
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import type * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Redact from "@understudy/core/Redact"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Either from "effect/Either"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import type { Scope } from "effect/Scope"
import * as Stream from "effect/Stream"
import { fromEither } from "../fromEither.js"
import { declare } from "../secret.js"
import { type Ending, notStarted, unreadable } from "./endings.js"
import { type Launch, proxyPasswords } from "./launch.js"
import { type Child, directly, type Lost, type Refusal } from "./program.js"
import { spawn } from "./spawner.js"
import { watch } from "./watcher.js"
import { onWindows } from "./windows.js"

/** The milliseconds that each step of ending a group may take: the last output, SIGTERM, and SIGKILL. */
const STEP = 400

/** A subagent's `grace` that outlasts those steps, so that its result comes after the kill. */
export const GRACE = "3 seconds"

/** More output than this in one step is taken as the command's own unread output, and not a descendant's. */
const BACKLOG_BYTES = 16 * 1024

/** How much of the end of standard error is kept, in characters. */
const STDERR_TAIL = 4_000

/** A process lives in real time, whichever `Clock` the program runs on. */
const realTime = Clock.make()

/** On a busy event loop timers can fire one after another with no I/O between them, so a step also waits for a poll. */
const step = Effect.zipRight(
  Effect.withClock(Effect.sleep(STEP), realTime),
  Effect.async<void>((resume) => void setImmediate(() => resume(Effect.void)))
)

/** This runs in finalizers, where the loser must be interruptible and the race itself must not be. */
const waitOneStep = (wait: Effect.Effect<unknown, unknown>): Effect.Effect<void> =>
  Effect.raceFirst(Effect.interruptible(Effect.ignore(wait)), Effect.interruptible(step))

/** SIGKILL is always sent, since a descendant can ignore SIGTERM and outlive the leader. */
const endGroup = (child: Child, drained: Effect.Effect<unknown>): Effect.Effect<void> =>
  Effect.forEach(
    ["SIGTERM", "SIGKILL"] as const,
    (signal) => waitOneStep(Effect.zipRight(Effect.ignore(child.kill(signal)), drained)),
    { discard: true }
  )

const spawnWatched = (launch: Launch): Effect.Effect<Child, Refusal, CommandExecutor | Scope> =>
  Effect.gen(function* () {
    const program = process.platform === "win32" ? yield* onWindows(launch) : directly(launch.argv)
    // The watcher starts first, so that it is ready at once and is the last to be ended.
    const watchGroup = yield* watch
    const child = yield* spawn(program, launch)
    yield* watchGroup(child.pid)
    return child
  })

const withHeartbeat = (pipe: Stream.Stream<Uint8Array, Lost>): Stream.Stream<Uint8Array, Failure.Failure> =>
  pipe.pipe(
    Stream.tap(() => Ledger.heartbeat),
    Stream.mapError(unreadable("output"))
  )

/** Half a credential would not be recognised, so secrets are masked first, and the line or word that is cut is dropped. */
const tailOf = (text: string, secrets: Launch["secrets"]): string => {
  const masked = text.length <= STDERR_TAIL ? text : Redact.known(text, secrets)
  return masked.length <= STDERR_TAIL ? masked : masked.slice(-STDERR_TAIL).replace(/^.*\n(?=.)|^\S*/, "")
}

interface Running {
  readonly child: Child
  /** Ends when both pipes have closed, or `read` has failed. */
  readonly readers: Fiber.Fiber<Either.Either<void, Failure.Failure>>
  readonly stderr: () => string
  /** Whether `read` is at work, or has been given a backlog since this was last asked. */
  readonly isBehind: () => boolean
}

type Read<R> = (bytes: Uint8Array) => Effect.Effect<void, Failure.Failure, R>

/** Turns standard error into the text whose end is kept. */
export type Sift<R> = (stderr: Stream.Stream<Uint8Array, Failure.Failure>) => Stream.Stream<string, Failure.Failure, R>

/**
 * Nothing may wait between the start and the readers, as Node discards the output of a child that exits without one.
 * They belong to the scope and not to the caller, so they still read what the process prints while it is killed.
 */
const start = <R>(
  launch: Launch,
  read: Read<R>,
  sift: Sift<R>
): Effect.Effect<Running, Failure.Failure, CommandExecutor | Scope | R> =>
  Effect.gen(function* () {
    // The inherited variables may have changed since the subagent was made.
    yield* declare(proxyPasswords(launch.env))
    const child = yield* Effect.mapError(spawnWatched(launch), (refusal) => notStarted(launch, refusal))
    let stderr = ""
    const keepTail = (text: string): Effect.Effect<void> =>
      Effect.sync(() => void (stderr = tailOf(stderr + text, launch.secrets)))
    let isReading = false
    let heard = 0
    const readOutput: Read<R> = (bytes) => {
      isReading = true
      heard += bytes.length
      return Effect.ensuring(
        read(bytes),
        Effect.sync(() => (isReading = false))
      )
    }
    const isBehind = (): boolean => {
      const wasBusy = isReading || heard > BACKLOG_BYTES
      heard = 0
      return wasBusy
    }
    const pipes = [
      Stream.runForEach(withHeartbeat(child.stdout), readOutput),
      Stream.runForEach(sift(withHeartbeat(child.stderr)), keepTail)
    ]
    const readers = yield* Effect.all(pipes, { concurrency: 2, discard: true }).pipe(
      Effect.either,
      Effect.interruptible,
      Effect.forkScoped
    )
    yield* Effect.addFinalizer(() => endGroup(child, Fiber.await(readers)))
    return { child, readers, stderr: () => stderr.trim(), isBehind }
  }).pipe(Effect.uninterruptible)

/**
 * Gives standard output to `read` as it comes, and says how the process ended. It is ended early if `read` fails or
 * `halt` completes. Only a process that never started fails with `landed: false`.
 */
export const run = <R>(
  launch: Launch,
  read: Read<R>,
  halt: Effect.Effect<void> = Effect.never,
  sift: Sift<R> = Stream.decodeText()
): Effect.Effect<Ending, Failure.Failure, Exclude<CommandExecutor | R, Scope>> =>
  Effect.gen(function* () {
    const { child, readers, stderr, isBehind } = yield* start(launch, read, sift)
    const drained = Effect.flatMap(Effect.flatten(Fiber.await(readers)), fromEither)
    const exited = Effect.mapError(child.exited, unreadable("exit"))
    // The wait is short because a descendant may hold a pipe open, but our own slowness must not cost any output.
    const caughtUp = Effect.repeat(waitOneStep(drained), { while: () => isBehind() })
    const ending = yield* Effect.zipLeft(exited, caughtUp).pipe(
      Effect.raceFirst(Effect.as(halt, { signal: "SIGTERM" })),
      Effect.raceFirst(Effect.zipRight(drained, Effect.never))
    )
    return { ending, readers, stderr }
  }).pipe(
    Effect.scoped,
    Effect.flatMap(({ ending, readers, stderr }) =>
      // Readers that a stray descendant kept waiting were interrupted, which is no fault of the command.
      Effect.flatMap(Fiber.await(readers), (heard) =>
        Effect.as(Exit.isInterrupted(heard) ? Effect.void : Effect.flatMap(heard, fromEither), {
          ...ending,
          stderr: stderr()
        })
      )
    )
  )
