/**
 * `npm run test:simulation -- [count] [first seed]`. Each seed's program runs once in Effect's own order, and once
 * shuffled with telemetry, a journal, both or neither, or as a stream. The two must have the same outcomes, unless
 * order rightly matters, as when tasks race for a budget.
 *
 * To see that the checks can fail, take a safeguard out of core and run 50 seeds:
 * - Give the `nested` phase `place: "runs"` in `admission/admission.ts`. `onlyHangsTimeOut` finds it.
 * - Drop `join` from `FiberOwner`'s reference, and have `of` ignore the mark. `ledgersAreOwn` finds it.
 */
import { Effect } from "effect"
import { describe, trySeed } from "./seed.js"

/** Later failures are only counted. */
const MAX_DESCRIBED = 3

const [count = 20_000, first = 1, ...extra] = process.argv.slice(2).map(Number)
if (extra.length > 0 || ![count, first].every((number) => Number.isSafeInteger(number) && number > 0)) {
  console.error("Usage: npm run test:simulation -- [count] [first seed], which are whole numbers from 1")
  process.exit(2)
}

const seconds = (): number => Math.round(performance.now() / 1_000)

const seedsByCheck = new Map<string, Array<number>>()
let failed = 0
for (let seed = first; seed < first + count; seed++) {
  const result = await Effect.runPromise(trySeed(seed))
  if (result.violations.length > 0 && ++failed <= MAX_DESCRIBED) console.log(`${describe(result)}\n`)
  for (const check of new Set(result.violations.map(({ check }) => check))) {
    seedsByCheck.set(check, [...(seedsByCheck.get(check) ?? []), seed])
  }
  if ((seed - first + 1) % 1_000 === 0) console.log(`${seed - first + 1} seeds tried in ${seconds()} s`)
}
for (const [check, seeds] of seedsByCheck) {
  console.log(`${check} fails for ${seeds.length}, starting with the seeds ${seeds.slice(0, 8).join(", ")}`)
}
console.log(`${failed} of ${count} seeds failed, from seed ${first}, in ${seconds()} s`)
process.exitCode = failed > 0 ? 1 : 0
