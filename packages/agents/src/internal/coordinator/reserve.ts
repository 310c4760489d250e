/**
 * A coordinator's budget, when a part of it is kept for the parent. The runtime's own budget cannot do this: turns that
 * are running pass a limit, and what specialists overspend would come out of the reserve.
 */
import type { Budget } from "@understudy/core/Budget"
import { BudgetError, type Failure } from "@understudy/core/Failure"
import type { Usage } from "@understudy/core/Usage"
import * as Effect from "effect/Effect"
import type { Account } from "../agent/settings.js"
import { reject } from "../check.js"

const measures = ["tokens", "cost", "turns"] as const

type Measure = (typeof measures)[number]

/** The part of a budget that specialists may not spend. */
export type Reserve = Pick<Budget, Measure>

export class SplitBudget implements Account {
  /** The limits that have no reserve, which the runtime keeps. */
  readonly unsplit: Budget
  readonly #parts: ReadonlyArray<{ readonly measure: Measure; readonly limit: number; readonly kept: number }>
  readonly #spent: Record<Measure, number> = { tokens: 0, cost: 0, turns: 0 }
  readonly #oneAtATime = Effect.unsafeMakeSemaphore(1)

  constructor(where: string, budget: Budget = {}, reserve: Reserve) {
    this.#parts = measures.flatMap((measure) => {
      const [limit, kept] = [budget[measure], reserve[measure]]
      if (kept === undefined) return []
      if (limit === undefined || !(kept > 0 && kept < limit)) {
        return reject(where, `reserve.${measure} must be above 0 and below budget.${measure}, which must be set`)
      }
      return { measure, limit, kept }
    })
    if (this.#parts.length === 0) reject(where, "reserve must have tokens, cost or turns, as in { tokens: 10_000 }")
    this.unsplit = { ...budget, ...Object.fromEntries(this.#parts.map(({ measure }) => [measure, undefined])) }
  }

  /** Counts a turn of the parent. */
  charge({ tokens, inputTokens, outputTokens, cost }: Usage): void {
    this.#spent.tokens += Math.max(tokens, inputTokens + outputTokens)
    this.#spent.cost += cost
    this.#spent.turns += 1
  }

  reached(): Failure | undefined {
    const part = this.#parts.find(({ measure, limit }) => this.#spent[measure] >= limit)
    if (!part) return undefined
    const { measure, limit } = part
    const message = `The coordinator's budget is spent, with its reserve (${measure}: ${this.#spent[measure]} of ${limit})`
    return new BudgetError({ reason: measure, message })
  }

  /** Runs specialists on all that is left but the reserve. Two rounds at once would each be given the whole of it. */
  lend<A extends { readonly usage: Usage }>(round: (budget: Budget) => Effect.Effect<A>): Effect.Effect<A> {
    const lent = Effect.suspend(() => {
      const shares = this.#parts.map(
        ({ measure, limit, kept }) => [measure, Math.max(0, limit - kept - this.#spent[measure])] as const
      )
      return Effect.tap(round(Object.fromEntries(shares)), ({ usage }) =>
        Effect.sync(() => {
          for (const [measure, share] of shares) this.#spent[measure] += Math.min(share, usage[measure])
        })
      )
    })
    return this.#oneAtATime.withPermits(1)(lent)
  }
}
