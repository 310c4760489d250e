/** Chooses which of an agent's models takes a turn, and moves on when one fails. */
import type { Failure } from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Retry from "@understudy/core/Retry"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schedule from "effect/Schedule"
import type { Model } from "../../Model.js"
import { movesOn } from "../failover.js"

/** How long a model is retried for while another could take the turn. */
const PATIENCE = Duration.seconds(10)

const isBrief = Duration.lessThanOrEqualTo(PATIENCE)

type Retries<R> = Schedule.Schedule<unknown, Failure, R>

/** A second timeout, a long stated wait or a slow schedule would keep a working backup waiting. */
const briefly = <R>(retry: Retries<R>): Retries<R> =>
  Schedule.delays(retry).pipe(
    Schedule.whileOutput(isBrief),
    Schedule.whileInput(
      ({ reason, retryAfter = Duration.zero }: Failure) => reason !== "timeout" && isBrief(retryAfter)
    ),
    Schedule.upTo(PATIENCE)
  )

/** The models of one attempt. The one that last answered is asked first, and one that cannot recover is left out. */
export class ModelOrder<R> {
  readonly #retry: Retries<R>
  #order: ReadonlyArray<Model<R>>

  constructor(model: Model<R>, retry: Retries<R>) {
    this.#order = model.chain ?? [model]
    this.#retry = retry
  }

  /** Gives the first reply, and whose it is. `send` must record each try under the model's source and `query`. */
  ask<A>(
    query: string,
    send: (model: Model<R>, hasFallback: boolean) => Effect.Effect<A, Failure, R>
  ): Effect.Effect<readonly [A, Model<R>], Failure, R> {
    return Effect.gen(this, function* () {
      let untried = this.#order
      while (true) {
        const [model, ...others] = untried
        if (!model) return yield* Effect.dieMessage("An agent has no model")
        const hasFallback = others.length > 0
        const retry = hasFallback ? briefly(this.#retry) : this.#retry
        const reply = yield* Effect.either(Retry.transient(retry)(send(model, hasFallback)))
        if (Either.isRight(reply)) return [reply.right, model] as const
        const failure = reply.left
        const rest = this.#order.filter((other) => other !== model)
        // If the last backup is of no use at all, the models that were left in a hurry get their full retries.
        untried = hasFallback || failure.isRetryable ? others : rest
        const [next] = untried
        if (!next || !movesOn(failure)) return yield* failure
        this.#order = failure.isRetryable ? [...rest, model] : rest
        yield* Ledger.waive({ source: model.source, query }, `The turn went to ${next.source}`)
      }
    })
  }
}
