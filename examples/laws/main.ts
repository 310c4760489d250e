/** Searches six coordinators for bugs. It exits with 0 only if it finds the five that are there, and no other. */
import { Explore } from "@understudy/testing"
import { Console, Effect } from "effect"
import { cases, faults, isExpected } from "./cases.js"

const program = Effect.gen(function* () {
  const surprises: Array<string> = []
  for (const one of cases) {
    const exploration = yield* Explore.run(one.coordinator, { faults, maxFaults: 3 })
    yield* Console.log(`== ${one.name} ==\n${Explore.describe(exploration)}\n`)
    if (!isExpected(one, exploration)) surprises.push(`${one.name}: expected ${one.breaks ?? "every law to hold"}`)
  }
  yield* Console.log(surprises.join("\n") || "Each faulty coordinator was found out, and the correct one passed.")
  return surprises.length === 0 ? 0 : 1
})

process.exitCode = await Effect.runPromise(program)
