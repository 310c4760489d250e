/** How long an agent waits for a model that sends nothing, or nothing but keep-alives. */
import * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type { Model, Request, Turn, TurnHooks } from "../../Model.js"
import { SteadyTime } from "../steadyTime.js"

/** A model may think for minutes before its first word. */
export const THINKING_TIMEOUT = 5 * 60_000

/** Keep-alives may come from a model that thinks, or from a gateway whose model is gone. They earn this many timeouts. */
const KEPT_ALIVE_TIMEOUTS = 4

/** In milliseconds. */
export interface Timeouts {
  readonly idleTimeout: number
  /** In place of `idleTimeout`, until the first piece of the reply. */
  readonly firstPieceTimeout: number
}

const timedOut = (what: string, millis: number): Effect.Effect<never, Failure.Failure> =>
  Effect.fail(
    new Failure.TransientError({ reason: "timeout", message: `The model ${what} for ${Duration.format(millis)}` })
  )

/**
 * Applies the timeouts to one turn, and keeps the attempt's own idle timer from firing. That timer would end the whole
 * attempt, which cannot be retried after a write, while a turn is always safe to repeat.
 */
export const watched = <A, R>(
  { idleTimeout, firstPieceTimeout }: Timeouts,
  turn: (alive: Effect.Effect<void>, keptAlive: Effect.Effect<void>) => Effect.Effect<A, Failure.Failure, R>
): Effect.Effect<A, Failure.Failure, R> =>
  Effect.clockWith((clock) => {
    const time = new SteadyTime(clock)
    const longestStall = KEPT_ALIVE_TIMEOUTS * idleTimeout
    let longestSilence = firstPieceTimeout
    let lastPiece = time.now()
    let lastSign = lastPiece
    const keptAlive = Effect.sync(() => void (lastSign = time.now()))
    const alive = Effect.sync(() => {
      lastPiece = lastSign = time.now()
      longestSilence = idleTimeout
    })
    const watch: Effect.Effect<never, Failure.Failure> = Effect.suspend(() => {
      const now = time.now()
      const [silent, stalled] = [lastSign + longestSilence, lastPiece + longestStall]
      if (now >= silent) return timedOut("showed no sign of life", longestSilence)
      if (now >= stalled) return timedOut("sent only keep-alives", longestStall)
      return Ledger.heartbeat.pipe(
        Effect.zipRight(time.sleepUntil(Math.min(silent, stalled, now + idleTimeout / 2))),
        Effect.zipRight(watch)
      )
    })
    return Effect.raceFirst(watch, turn(alive, keptAlive))
  })

export const withIdleTimeout = <R>(
  { model, ...timeouts }: Timeouts & { readonly model: Model<R> },
  request: Request,
  hooks: Omit<TurnHooks, "keptAlive">
): Effect.Effect<Turn, Failure.Failure, R> =>
  watched(timeouts, (alive, keptAlive) => model.turn(request, alive, { ...hooks, keptAlive }))
