/** Runs the coordinator in `shop/quote.ts`, which has a policy of its own and a second round. */
import { Failure, Ledger, Report, Subagent } from "@understudy/core"
import { Console, Effect } from "effect"
import { Allowance, quote, type Supplier } from "./shop/quote.js"

const supplier = (name: string, prices: Readonly<Record<string, number>>): Supplier =>
  Subagent.make({
    name,
    run: (item: string) =>
      Effect.fromNullable(prices[item]).pipe(
        Effect.mapError(
          () => new Failure.PermanentError({ reason: "not_found", message: `No ${item} at the ${name}` })
        ),
        Ledger.observe(name, item)
      )
  })

const suppliers = {
  list: supplier("list", { tea: 450 }),
  broker: supplier("broker", { gin: 2100, jam: 300 }),
  market: supplier("market", { jam: 380 })
}

// Gin uses up the allowance, so jam waits for the second round. Nobody has rum, and the report says so.
const program = quote(suppliers, ["tea", "gin", "jam", "rum"]).pipe(
  Effect.flatMap((report) => Console.log(Report.toMarkdown(report))),
  Effect.provide(Allowance.layer(1))
)

await Effect.runPromise(program)
