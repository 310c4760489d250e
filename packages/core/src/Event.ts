/** A run as a `Stream`, for progress displays and for taking each outcome as soon as it exists. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Mailbox from "effect/Mailbox"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { CurrentListener, type RunEvent, type Listener } from "./internal/fanout/events.js"

export type {
  CircuitChanged,
  Progress,
  Retrying,
  Settled,
  Started,
  TakenOver,
  Waiting
} from "./internal/fanout/events.js"

/** The listener fell behind, and this many events were left out. */
export interface Dropped {
  readonly _tag: "Dropped"
  readonly count: number
}

/** The last event, with what the effect returned. */
export interface Finished<A> {
  readonly _tag: "Finished"
  readonly result: A
}

/** Anything that the stream can give. */
export type Event<A = unknown> = RunEvent | Dropped | Finished<A>

/** How many unread events are kept. The outcomes that an outermost report holds anyway are all kept. */
const CAPACITY = 4_096

/**
 * Runs an effect and gives the events of every fan-out and subagent in it. The run never waits for the listener, and is
 * interrupted if the listener leaves.
 *
 * @example
 * ```ts
 * import { Event, Fanout, type Task } from "@understudy/core"
 * import { Effect, Stream } from "effect"
 *
 * declare const tasks: Record<string, Task.Task<string>>
 *
 * const program = Event.stream(Fanout.run(tasks)).pipe(Stream.runForEach((event) => Effect.log(event._tag)))
 * ```
 */
export const stream = <A, E, R>(effect: Effect.Effect<A, E, R>): Stream.Stream<Event<A>, E, R> =>
  Stream.unwrapScoped(
    Effect.gen(function* () {
      const mailbox = yield* Mailbox.make<Event<A>, E>()
      const outer = Option.getOrUndefined(Context.getOption(yield* Effect.context<never>(), CurrentListener))
      let dropped = 0
      const deliver = (event: Event<A>): void => {
        if (dropped > 0) mailbox.unsafeOffer({ _tag: "Dropped", count: dropped })
        dropped = 0
        mailbox.unsafeOffer(event)
      }
      const listener: Listener = (event, isHeld) => {
        outer?.(event, isHeld)
        const hasRoom = Option.exists(mailbox.unsafeSize(), (size) => size < CAPACITY)
        if (hasRoom || isHeld) deliver(event)
        else dropped++
      }
      yield* effect.pipe(
        Effect.provideService(CurrentListener, listener),
        Effect.map((result) => deliver({ _tag: "Finished", result })),
        Mailbox.into(mailbox),
        Effect.interruptible,
        Effect.forkScoped
      )
      return Mailbox.toStream(mailbox)
    })
  )
