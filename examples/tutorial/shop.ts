// shop.ts
import { Failure, Ledger, Subagent } from "@understudy/core"
import { Effect } from "effect"

const seller = (name: string, stock: string, pence: number) =>
  Subagent.make({
    name,
    run: (item: string) =>
      Effect.gen(function* () {
        if (item === stock) return pence
        return yield* new Failure.PermanentError({ reason: "not_found", message: `No ${item} here` })
      }).pipe(Ledger.observe(name, item))
  })

export const shop = seller("shop", "tea", 450)
export const market = seller("market", "gin", 2100)
