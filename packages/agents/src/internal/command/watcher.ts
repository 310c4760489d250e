/** Ends a child's process group if this process dies first. After a SIGKILL, only another process can do that. */
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import * as Stream from "effect/Stream"
import { directly } from "./program.js"
import { spawn } from "./spawner.js"

/**
 * Reads the ID of a group from standard input, and ends the group once that pipe closes, as it does however we die.
 * Start it in a session of its own, and send it SIGTERM when the group has ended.
 */
export const WATCHER = [
  "/bin/sh",
  "-c",
  'read -r group && [ "$group" -gt 1 ] && { read -r _; kill -TERM "-$group" && { sleep 0.4; kill -KILL "-$group"; }; }',
  "understudy-watcher"
] as const

/**
 * Starts a watcher for the life of the scope, and gives the function that tells it which group is ours. A system
 * without `/bin/sh` still runs the child. On Windows, Node puts children in a job that ends with their parent.
 */
export const watch: Effect.Effect<(group: number) => Effect.Effect<void>, never, CommandExecutor | Scope> = Effect.gen(
  function* () {
    const told = yield* Deferred.make<number>()
    // A kill between the child's start and this line leaves the child running, so the writer is set up beforehand.
    const ready = yield* Deferred.make<void>()
    const setReady = Deferred.succeed(ready, undefined)
    const line = Effect.map(Effect.zipRight(setReady, Deferred.await(told)), (group) => `${group}\n`)
    const input = Stream.concat(Stream.encodeText(Stream.fromEffect(line)), Stream.never)
    yield* spawn(directly(WATCHER), { env: { PATH: process.env["PATH"] } }).pipe(
      Effect.flatMap(({ write }) =>
        write(input).pipe(Effect.ignore, Effect.ensuring(setReady), Effect.interruptible, Effect.forkScoped)
      ),
      Effect.zipRight(Deferred.await(ready)),
      Effect.exit
    )
    return (group) => Effect.asVoid(Deferred.succeed(told, group))
  }
)
