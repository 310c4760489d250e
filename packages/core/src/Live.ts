/** What models say and which tools they call, as it happens, for showing to a person. The report is the record. */
import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Mailbox from "effect/Mailbox"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { Dropped, Finished } from "./Event.js"
import { withAttempt } from "./internal/attempt/running.js"
import * as check from "./internal/definition/check.js"
import { CurrentAudience, withAudience } from "./internal/live/audience.js"
import type { LiveEvent } from "./internal/live/events.js"
import { unheard, type Writer } from "./internal/live/writer.js"

export type { Discarded, LiveEvent as Event, Text, ToolCall, ToolResult } from "./internal/live/events.js"
export type { Writer }

/**
 * Gives `listener` the live events of every agent in an effect, nested ones too. What it throws is ignored.
 *
 * @example
 * ```ts
 * import { Fanout, Live, type Task } from "@understudy/core"
 *
 * declare const tasks: Record<string, Task.Task<string>>
 * declare const send: (json: string) => void
 *
 * const program = Fanout.run(tasks).pipe(Live.listen((event) => send(JSON.stringify(event))))
 * ```
 *
 * @experimental
 */
export const listen =
  (listener: (event: LiveEvent) => void) =>
  <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    Effect.mapInputContext(effect, (context: Context.Context<R>) => {
      check.callback("Live.listen", "the listener", listener)
      return withAudience(context, listener)
    })

/** How many unread events are kept. */
const CAPACITY = 32_768

/**
 * Runs an effect, and gives its live events and then its result. The run never waits for the reader, and is interrupted
 * if the reader leaves.
 *
 * @example
 * ```ts
 * import { Fanout, Live, type Task } from "@understudy/core"
 * import { Effect, Stream } from "effect"
 *
 * declare const tasks: Record<string, Task.Task<string>>
 *
 * const program = Live.stream(Fanout.run(tasks)).pipe(
 *   Stream.runForEach((event) => (event._tag === "Text" ? Effect.log(event.text) : Effect.void))
 * )
 * ```
 *
 * @experimental
 */
export const stream = <A, E, R>(
  effect: Effect.Effect<A, E, R>
): Stream.Stream<LiveEvent | Dropped | Finished<A>, E, R> =>
  Stream.unwrapScoped(
    Effect.gen(function* () {
      const mailbox = yield* Mailbox.make<LiveEvent | Dropped | Finished<A>, E>()
      let dropped = 0
      const deliver = (event: LiveEvent | Finished<A>): void => {
        if (dropped > 0) mailbox.unsafeOffer({ _tag: "Dropped", count: dropped })
        dropped = 0
        mailbox.unsafeOffer(event)
      }
      const listener = (event: LiveEvent): void => {
        const hasRoom = Option.exists(mailbox.unsafeSize(), (size) => size < CAPACITY)
        // Without it, the reader would go on showing text that does not stand.
        if (hasRoom || event._tag === "Discarded") deliver(event)
        else dropped++
      }
      yield* effect.pipe(
        listen(listener),
        Effect.map((result) => deliver({ _tag: "Finished", result })),
        Mailbox.into(mailbox),
        Effect.interruptible,
        Effect.forkScoped
      )
      return Mailbox.toStream(mailbox)
    })
  )

/**
 * A writer of live events for the running attempt, for a subagent with a model loop of its own. If the attempt fails,
 * its last turn is discarded for it. Where nobody listens, the writer does nothing.
 *
 * @example
 * ```ts
 * import { Live } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const generate: (prompt: string, onText: (piece: string) => void) => Promise<string>
 *
 * const turn = (prompt: string) =>
 *   Effect.flatMap(Live.writer, (live) => Effect.promise(() => generate(prompt, live.text)))
 * ```
 *
 * @experimental
 */
export const writer: Effect.Effect<Writer> = withAttempt((attempt) =>
  Effect.map(Effect.serviceOption(CurrentAudience), (audience) =>
    attempt && Option.isSome(audience) ? audience.value.writerFor(attempt) : unheard
  )
)
