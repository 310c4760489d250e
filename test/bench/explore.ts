/**
 * `npm run bench:explore`: schedules a second when the built packages explore a three-task coordinator. The baseline is
 * the same fan-out with no faults, no virtual time and no laws, which is about the least that a schedule could cost.
 */
import { Fanout, Ledger, Subagent, Task } from "@understudy/core"
import { Explore, Injected, Laws } from "@understudy/testing"
import { Effect } from "effect"

const TARGET = 1_000
const WARM_UP = 3
const ROUNDS = 7
const BASELINE_RUNS = 3_000

type Supplier = Subagent.Evidence<string, string>

const priceAll = (prices: Supplier, mirror: Supplier) =>
  Fanout.run({
    tea: Task.make(prices, "tea", { fallbacks: [mirror] }),
    gin: Task.make(prices, "gin", { fallbacks: [mirror] }),
    jam: Task.make(prices, "jam")
  })

const plain = (name: string): Supplier =>
  Subagent.make({ name, run: (item: string) => Ledger.observe(name, item)(Effect.succeed(item)) })

const coordinator = Laws.coordinator({
  tasks: ["tea", "gin", "jam"],
  run: () => priceAll(Injected.subagent("prices"), Injected.subagent("mirror"))
})

const exploration = Effect.map(Explore.check(coordinator), ({ tried }) => tried)
const baseline = Effect.as(Effect.repeatN(priceAll(plain("prices"), plain("mirror")), BASELINE_RUNS - 1), BASELINE_RUNS)

interface Rate {
  readonly runs: number
  readonly wall: number
  readonly cpu: number
}

const measure = async (work: Effect.Effect<number, unknown>): Promise<Rate> => {
  const [startedAt, before] = [performance.now(), process.cpuUsage()]
  const runs = await Effect.runPromise(work)
  const { user, system } = process.cpuUsage(before)
  return { runs, wall: (runs * 1e3) / (performance.now() - startedAt), cpu: (runs * 1e6) / (user + system) }
}

const median = (rates: ReadonlyArray<Rate>, key: keyof Rate): number =>
  Math.round(rates.map((rate) => rate[key]).sort((a, b) => a - b)[Math.floor(rates.length / 2)] ?? NaN)

const explored: Array<Rate> = []
const bare: Array<Rate> = []
for (let round = 0; round < WARM_UP + ROUNDS; round++) {
  explored.push(await measure(exploration))
  bare.push(await measure(baseline))
}
// Until the compiler has warmed up, a round is slower. A short test run sees that speed, so the first is shown.
const cold = explored.splice(0, WARM_UP).slice(0, 1)
bare.splice(0, WARM_UP)

const line = (name: string, unit: string, rates: ReadonlyArray<Rate>): string =>
  `${name}: ${median(rates, "wall")} ${unit} a second, ${median(rates, "cpu")} a CPU second (${median(rates, "runs")} a round)`

console.log(`Exploring a three-task coordinator with up to 2 faults; the median of ${ROUNDS} warm rounds.`)
const isMet = median(explored, "wall") >= TARGET
console.log(`${line("Exploration", "schedules", explored)}. It ${isMet ? "meets" : "MISSES"} ${TARGET} a second.`)
console.log(`${line("The first round", "schedules", cold)}.`)
console.log(`${line("Baseline", "fault-free fan-outs", bare)}.`)
console.log(
  `A schedule costs ${(median(bare, "cpu") / median(explored, "cpu")).toFixed(1)} times the baseline in CPU time.`
)
if (!isMet) process.exitCode = 1
