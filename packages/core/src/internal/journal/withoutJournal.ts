/** Keeps a fan-out that a policy or a stream's input starts out of the record of the run. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { UnsafeJournal } from "../../UnsafeJournal.js"

export const withoutJournal = <A, E>(work: Effect.Effect<A, E>): Effect.Effect<A, E> =>
  Effect.mapInputContext(work, (context: Context.Context<never>) =>
    // Omitting a service that is not there changes nothing.
    Context.omit(UnsafeJournal)(context as Context.Context<UnsafeJournal>)
  )
