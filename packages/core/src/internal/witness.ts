/** A ledger call that is made elsewhere: it has begun already, so it is recorded and never held back. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { Failure } from "../Failure.js"
import { isEmpty, type Request, Visit } from "./call.js"
import { mayHaveLanded } from "./failures.js"
import { announceWrite, type Live } from "./live.js"

type End = (outcome: Either.Either<unknown, Failure>) => Effect.Effect<void>

export const witnessed = (live: Live, request: Request<never>): Effect.Effect<End> => {
  const { ledger } = live
  const { kind } = request
  const visit = new Visit(live, request)
  const { source, query, isGuarded } = visit
  const entry = visit.begin()
  const begun = entry.call

  const fail = (raised: Failure): void => {
    const landed = isGuarded && mayHaveLanded(raised)
    const changes = { attempted: { source, query }, ...(kind === "perform" && { landed }) }
    ledger.fail(entry, "failed", visit.safe(raised, changes))
    if (isGuarded) live.markWrite(entry, landed)
  }

  const end: End = (outcome) =>
    Effect.sync(() => {
      if (entry.call.status === "ok") return
      // A waiver of the failure that is being corrected does not cover the new one.
      entry.call = begun
      if (Either.isLeft(outcome)) fail(outcome.left)
      else ledger.succeed(entry, true, kind === "observe" && isEmpty(outcome.right))
      if (isGuarded && Either.isRight(outcome)) live.markWrite(entry, true)
      live.changed()
    })

  live.changed()
  return isGuarded ? Effect.as(announceWrite(live, entry), end) : Effect.succeed(end)
}
