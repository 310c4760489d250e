/** Runs one process to its end, and leaves nothing of its group behind. */
import * as Command from "@effect/platform/Command"
import type { CommandExecutor, Process } from "@effect/platform/CommandExecutor"
import type { PlatformError } from "@effect/platform/Error"
import * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Scheduler from "effect/Scheduler"
import * as Stream from "effect/Stream"
import { type Ending, notStarted, signalOf } from "./endings.js"
import type { Launch } from "./launch.js"

/** The milliseconds that each step of ending a group may take: the last output, SIGTERM, and SIGKILL. */
const STEP = 400

/** A subagent's `grace` that outlasts those steps, so that its result comes after the kill. */
export const GRACE = "3 seconds"

/** How much of the end of standard error is kept, in characters. */
const STDERR_TAIL = 4_000

/** A process lives in real time, whichever `Clock` the program runs on. */
const realTime = Clock.make()

/**
 * Node discards the output of a child that exits before it has a reader. Effect's own scheduler yields to the event
 * loop when it is busy, and this one never does, so the readers always come first.
 */
const withoutPause = new Scheduler.MixedScheduler(Infinity)

const briefly = (wait: Effect.Effect<unknown, unknown>): Effect.Effect<void> =>
  wait.pipe(Effect.interruptible, Effect.timeout(STEP), Effect.ignore, Effect.withClock(realTime))

/** SIGKILL is always sent, since a descendant can ignore SIGTERM and outlive the leader. */
const endGroup = (child: Process, drained: Effect.Effect<unknown>): Effect.Effect<void> =>
  Effect.forEach(
    ["SIGTERM", "SIGKILL"] as const,
    (signal) => briefly(Effect.zipRight(Effect.ignore(child.kill(signal)), drained)),
    { discard: true }
  )

const toCommand = ({ argv: [program, ...args], stdin, cwd, env }: Launch): Command.Command => {
  const command = Command.make(program, ...args).pipe(
    Command.env(env, { extendEnv: false }),
    stdin === "" ? Command.stdin(Stream.empty) : Command.feed(stdin)
  )
  return cwd === undefined ? command : Command.workingDirectory(command, cwd)
}

const alive = (pipe: Stream.Stream<Uint8Array, PlatformError>): Stream.Stream<Uint8Array, Failure.Failure> =>
  pipe.pipe(
    Stream.tap(() => Ledger.heartbeat),
    Stream.mapError(({ description = "no reason was given" }) =>
      Failure.make("crash", { reason: "exit", message: `Its output could not be read: ${description}` })
    )
  )

/** The line that a cut falls in is dropped, since half a credential would not be recognised. */
const tailOf = (text: string): string =>
  text.length <= STDERR_TAIL ? text : text.slice(-STDERR_TAIL).replace(/^.*\n(?=.)|^\S*/, "")

/**
 * Gives standard output to `read` as it comes, and says how the process ended. If `read` fails, so does the run. Only
 * a process that never started fails with `landed: false`.
 */
export const run = (
  launch: Launch,
  read: (bytes: Uint8Array) => Effect.Effect<void, Failure.Failure>
): Effect.Effect<Ending, Failure.Failure, CommandExecutor> =>
  Effect.gen(function* () {
    let stderr = ""
    const start = Effect.gen(function* () {
      const child = yield* Command.start(toCommand(launch)).pipe(
        Effect.catchAllCause((cause) => Effect.fail(notStarted(launch, cause)))
      )
      const keepTail = (text: string): Effect.Effect<void> => Effect.sync(() => void (stderr = tailOf(stderr + text)))
      const pipes = [
        Stream.runForEach(alive(child.stdout), read),
        Stream.runForEach(Stream.decodeText(alive(child.stderr)), keepTail)
      ]
      // The readers outlive an interruption, to hear what the process says as it is ended.
      const readers = yield* Effect.all(pipes, { concurrency: 2, discard: true }).pipe(
        Effect.either,
        Effect.interruptible,
        Effect.forkScoped
      )
      yield* Effect.addFinalizer(() => endGroup(child, Fiber.await(readers)))
      return { child, drained: Effect.flatten(Effect.flatten(Fiber.await(readers))), readers }
    })

    const supervised = Effect.gen(function* () {
      const { child, drained, readers } = yield* start.pipe(Effect.uninterruptible, Effect.withScheduler(withoutPause))
      const exited = Effect.match(child.exitCode, {
        onSuccess: (code) => ({ code }),
        onFailure: (error) => ({ signal: signalOf(error) })
      })
      const ending = yield* Effect.raceFirst(exited, Effect.zipRight(drained, Effect.never))
      yield* briefly(drained)
      return { ending, readers }
    })

    const { ending, readers } = yield* Effect.scoped(supervised)
    // Readers that a stray descendant kept waiting were interrupted, which is no fault of the command.
    const heard = yield* Fiber.await(readers)
    if (!Exit.isInterrupted(heard)) yield* Effect.flatten(heard)
    return { ...ending, stderr: stderr.trim() }
  })
