import { describe, it } from "@effect/vitest"
import { Effect } from "effect"
import { stores } from "../support/stores.js"
import { survive } from "../support/survive.js"
import { directions, startOn } from "./lines.js"

const PROGRAM = "packages/durable/test/support/program.ts"

for (const { name, fresh } of stores) {
  // On SQLite, a process that is frozen in a transaction holds up all others.
  const faults = name === "SQLite" ? (["SIGKILL"] as const) : (["SIGKILL", "SIGSTOP"] as const)

  describe.each(directions)(`on ${name}, a worker on Effect $to shares the runs with one on Effect $from`, (lines) => {
    for (const fault of faults) {
      it.scopedLive(
        `and finishes each of them once after a ${fault} to the other`,
        () =>
          Effect.flatMap(fresh, (store) =>
            survive(fault, store, [startOn(lines.from, PROGRAM), startOn(lines.to, PROGRAM)])
          ),
        180_000
      )
    }
  })
}
