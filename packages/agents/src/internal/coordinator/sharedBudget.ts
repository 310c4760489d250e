/** One budget for all the calls of a delegation. */
import type { Budget } from "@understudy/core/Budget"
import * as Usage from "@understudy/core/Usage"
import * as Effect from "effect/Effect"
import type { SplitBudget } from "./reserve.js"

/** Calls run one at a time, since two at once would each be given all that is left. */
export const shared = (budget: Budget): Pick<SplitBudget, "lend"> => {
  const oneAtATime = Effect.unsafeMakeSemaphore(1)
  let spent = Usage.zero
  const left = (measure: "tokens" | "cost" | "turns"): number | undefined => {
    const limit = budget[measure]
    return limit === undefined || spent[measure] === 0 ? limit : Math.max(0, limit - spent[measure])
  }
  return {
    lend: (round) =>
      Effect.suspend(() => round({ ...budget, tokens: left("tokens"), cost: left("cost"), turns: left("turns") })).pipe(
        Effect.tap(({ usage }) => Effect.sync(() => (spent = Usage.sum(spent, usage)))),
        oneAtATime.withPermits(1)
      )
  }
}
