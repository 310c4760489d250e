/** One turn of the model: recorded, bounded, retried by itself, and judged by how it ended. */
import * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Redact from "@understudy/core/Redact"
import * as Retry from "@understudy/core/Retry"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type { Request, Turn } from "../../Model.js"
import type { Exchange } from "./conversation.js"
import { clip } from "../text.js"
import type { Plan } from "./plan.js"

/**
 * Times a turn's silence in place of the attempt's own timer. That one would end the whole attempt, which is never
 * retried after a write, while a turn is always safe to repeat.
 */
const watched = <R>({ model, idleTimeout }: Plan<R>, request: Request): Effect.Effect<Turn, Failure.Failure, R> =>
  Effect.clockWith((clock) => {
    let lastSign = clock.unsafeCurrentTimeMillis()
    const alive = Effect.sync(() => void (lastSign = clock.unsafeCurrentTimeMillis()))
    const watch: Effect.Effect<never, Failure.Failure> = Effect.suspend(() => {
      const left = lastSign + idleTimeout - clock.unsafeCurrentTimeMillis()
      if (left > 0) {
        return Ledger.heartbeat.pipe(
          Effect.zipRight(Effect.sleep(Math.min(left, idleTimeout / 2))),
          Effect.zipRight(watch)
        )
      }
      const message = `The model showed no sign of life for ${Duration.format(idleTimeout)}`
      return Effect.fail(new Failure.TransientError({ reason: "timeout", message }))
    })
    return Effect.raceFirst(watch, model.turn(request, alive))
  })

const faultOf = ({ finish, text, toolCalls }: Turn): Failure.Failure | undefined => {
  switch (finish) {
    case "truncated":
      return new Failure.BudgetError({
        reason: "output_truncated",
        message: "The reply was cut off at the output limit"
      })
    case "context_full":
      return new Failure.BudgetError({ reason: "context_overflow", message: "The reply was cut off by a full context" })
    case "refused":
      return new Failure.BusinessError({
        reason: "refused",
        message: text.trim() === "" ? "The model refused" : `The model refused: ${clip(text, 2_000)}`
      })
    default:
      return toolCalls.length === 0 && text.trim() === ""
        ? new Failure.ValidationError({ reason: "no_result", message: "The model ended its turn without a word" })
        : undefined
  }
}

/** Takes turn number `number`, and gives it to `keep` if it is of use. */
export const take = <R>(
  plan: Plan<R>,
  request: Request,
  number: number,
  keep: (exchange: Exchange) => Effect.Effect<void>
): Effect.Effect<void, Failure.Failure, R> =>
  Effect.gen(function* () {
    const attempted = { source: plan.model.source, query: `turn ${number}` }
    const reply = yield* watched(plan, request).pipe(
      Ledger.consult(attempted.source, attempted.query),
      Retry.transient(plan.retry)
    )
    const turn = { ...reply, text: Redact.known(reply.text, plan.secrets) }
    const fault = faultOf(turn)
    if (!fault) yield* keep({ text: turn.text, calls: turn.toolCalls })
    else if (fault.category === "budget" && turn.text.trim() !== "") yield* Ledger.finding(turn.text)
    // This comes last since a spent budget stops the attempt here. `consult` has counted the turn.
    yield* Ledger.usage({ ...turn.usage, turns: 0 })
    if (fault) return yield* Failure.copy(fault, { attempted })
  })
