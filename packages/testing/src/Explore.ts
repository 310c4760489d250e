/** Tries every combination of a few faults over a coordinator's calls, and gives the smallest that breaks a law. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import { count, reject, show } from "./internal/check.js"
import { unwrap } from "./internal/laws/coordinator.js"
import { extensions, openPlaces, type Place, toFaults, type Tried } from "./internal/laws/schedule.js"
import { runOnce } from "./internal/laws/runOnce.js"
import { verdictOf } from "./internal/laws/verdict.js"
import type { Scripts } from "./internal/laws/recording.js"
import { parse, type Step } from "./internal/script/parse.js"
import * as Laws from "./Laws.js"

/** One fault for each way in which recovery can differ, the plainest first. */
export const defaultFaults: ReadonlyArray<string> = [
  "503",
  "401",
  "404",
  "400",
  "429 retry after 5s",
  "429 retry after 10m",
  "refused",
  "context_overflow",
  "turns",
  "die",
  "find 2 items and hang",
  "take 30s and succeed",
  "503 forever"
]

/** How far to search. */
export interface Options {
  /** The most faults in one schedule. `503 forever` counts as one. Default 2. */
  readonly maxFaults?: number | undefined
  /** What can go wrong at each call, as single steps of a script. Default `defaultFaults`. */
  readonly faults?: ReadonlyArray<string> | undefined
  /** The search is cut short after this many. Default 50,000. */
  readonly maxSchedules?: number | undefined
  /**
   * Each schedule is also run in this many shuffled orders of fibers, with the seeds from 1. `tried` and `maxSchedules`
   * still count schedules. Default 0.
   */
  readonly shuffles?: number | undefined
}

/** How a search ended. It had come to schedules of `faultCount` faults, and tried every smaller one. */
export type Exploration = { readonly tried: number; readonly faultCount: number } & (
  | { readonly _tag: "Passed" }
  | { readonly _tag: "CutShort" }
  | { readonly _tag: "Broken"; readonly verdict: Laws.Verdict }
)

/** A limit ended the search before it had tried everything that was asked for. */
export class CutShort extends Data.TaggedError("CutShort")<{ readonly message: string; readonly tried: number }> {}

const where = "Explore"

const faultOf = (text: string): Step => {
  const [step, ...more] = parse(where, text)
  return step && more.length === 0 ? step : reject(where, `each fault must be one step, but one is ${show(text)}`)
}

/**
 * Searches by number of faults, so the first schedule that breaks a law is a smallest one. A schedule is one choice of
 * faults. A fault can go into any call that the smaller run made, so retries and fallbacks get faults too.
 *
 * @example
 * ```ts
 * import { Explore, type Laws } from "@understudy/testing"
 * import { Effect } from "effect"
 *
 * declare const coordinator: Laws.Coordinator
 *
 * const exploration = await Effect.runPromise(
 *   Explore.run(coordinator, { maxFaults: 3, faults: ["503", "401"] })
 * )
 * console.log(exploration._tag, exploration.tried)
 * ```
 */
export const run = <R>(coordinator: Laws.Coordinator<R>, options: Options = {}): Effect.Effect<Exploration, never, R> =>
  Effect.gen(function* () {
    const checked = unwrap(where, coordinator)
    const maxFaults = count(where, "maxFaults", options.maxFaults ?? 2, 0)
    const maxSchedules = count(where, "maxSchedules", options.maxSchedules ?? 50_000, 1)
    const shuffles = count(where, "shuffles", options.shuffles ?? 0, 0)
    const steps = (options.faults ?? defaultFaults).map(faultOf)
    if (steps.length === 0) reject(where, "faults must name at least one fault")

    let tried = 0
    let schedules: Iterable<Scripts> = [new Map()]
    for (let faultCount = 0; faultCount <= maxFaults; faultCount++) {
      const level: Array<Tried> = []
      for (const scripts of schedules) {
        if (tried === maxSchedules) return { _tag: "CutShort", tried, faultCount }
        tried++
        // Another order can lead to other calls, and so to other places for a fault.
        const open = new Map<string, Place>()
        for (let order = 0; order <= shuffles; order++) {
          const shuffle = order === 0 ? undefined : order
          const checkedRun = yield* runOnce(checked, scripts, shuffle)
          if (checkedRun.violations.length > 0) {
            return { _tag: "Broken", tried, faultCount, verdict: verdictOf(toFaults(scripts), shuffle, checkedRun) }
          }
          if (faultCount === 0 && order === 0 && !checkedRun.calls.some(({ reached }) => reached)) {
            reject(where, "the coordinator called no Injected subagent, so there is nowhere to put a fault")
          }
          if (faultCount < maxFaults)
            for (const place of openPlaces(scripts, checkedRun.calls)) open.set(place.join(" "), place)
        }
        if (faultCount < maxFaults) level.push({ scripts, open: [...open.values()] })
      }
      if (level.length === 0) break
      schedules = extensions(level, steps)
    }
    return { _tag: "Passed", tried, faultCount: maxFaults }
  })

const plural = (amount: number, noun: string): string =>
  `${amount.toLocaleString("en-US")} ${noun}${amount === 1 ? "" : "s"}`

/**
 * Says how many schedules were tried and whether that was all of them, and gives any counterexample as a line to paste.
 *
 * @example
 * ```ts
 * import { Explore, type Laws } from "@understudy/testing"
 * import { Effect } from "effect"
 *
 * declare const coordinator: Laws.Coordinator
 *
 * console.log(Explore.describe(await Effect.runPromise(Explore.run(coordinator))))
 * ```
 */
export const describe = (exploration: Exploration): string => {
  const tried = `Tried ${plural(exploration.tried, "schedule")}`
  const faults = plural(exploration.faultCount, "fault")
  switch (exploration._tag) {
    case "Passed":
      return `${tried}, which is every one of up to ${faults}. Every law held.`
    case "CutShort":
      return `${tried}, and then maxSchedules cut the search short. No law broke, but not every schedule of ${faults} was tried.`
    case "Broken":
      return `${tried}. The smallest that breaks a law has ${faults}.\n${Laws.describe(exploration.verdict)}`
  }
}

/**
 * Searches as `run` does, and fails if a law is broken. It fails if the search is cut short too, or a test would pass
 * on part of it.
 *
 * @example
 * ```ts
 * import { Fanout, Task } from "@understudy/core"
 * import { Explore, Injected, Laws } from "@understudy/testing"
 * import { Effect } from "effect"
 *
 * const prices = Injected.subagent("prices")
 * const coordinator = Laws.coordinator({
 *   tasks: ["tea"],
 *   run: () => Fanout.run({ tea: Task.make(prices, "tea") })
 * })
 *
 * await Effect.runPromise(Explore.check(coordinator))
 * ```
 */
export const check = <R>(
  coordinator: Laws.Coordinator<R>,
  options?: Options
): Effect.Effect<Exploration, Laws.BrokenLaw | CutShort, R> =>
  Effect.tap(run(coordinator, options), (exploration): Effect.Effect<void, Laws.BrokenLaw | CutShort> => {
    if (exploration._tag === "Passed") return Effect.void
    const message = describe(exploration)
    return exploration._tag === "Broken"
      ? Effect.fail(new Laws.BrokenLaw({ message, verdict: exploration.verdict }))
      : Effect.fail(new CutShort({ message, tried: exploration.tried }))
  })
