/** Ten laws of recovery, which compare what a coordinator claims with what its injected subagents recorded. */
import type { Outcome } from "@understudy/core/Outcome"
import type { Report } from "@understudy/core/Report"
import type { Chunk } from "effect/Chunk"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import type { NoInfer } from "effect/Types"
import { count, reject, show } from "./internal/check.js"
import * as internal from "./internal/laws/coordinator.js"
import type { Coordinator, Definition } from "./internal/laws/coordinator.js"
import { runOnce } from "./internal/laws/runOnce.js"
import * as verdicts from "./internal/laws/verdict.js"
import type { Faults, Verdict } from "./internal/laws/verdict.js"
import { parse } from "./internal/script/parse.js"

export type { Claim } from "./internal/laws/claims.js"
export type { Coordinator, Definition, Settings } from "./internal/laws/coordinator.js"
export { type Law, statements } from "./internal/laws/law.js"
export type { Violation } from "./internal/laws/runOnce.js"
export type { Call, Faults, Verdict } from "./internal/laws/verdict.js"

/** A law was broken. The message says which, what happened, and how to reproduce it. */
export class BrokenLaw extends Data.TaggedError("BrokenLaw")<{
  readonly message: string
  readonly verdict: Verdict
}> {}

type ClaimsUnlessReport<A> = [A] extends [Report | Chunk<Outcome> | ReadonlyArray<Outcome>]
  ? unknown
  : { readonly claims: unknown }

/**
 * Describes a coordinator for `check` and `Explore`.
 *
 * @example
 * ```ts
 * import { Fanout, Task } from "@understudy/core"
 * import { Injected, Laws } from "@understudy/testing"
 *
 * const prices = Injected.subagent("prices")
 *
 * const coordinator = Laws.coordinator({
 *   tasks: ["tea", "gin"],
 *   run: () => Fanout.run({ tea: Task.make(prices, "tea"), gin: Task.make(prices, "gin") })
 * })
 * ```
 */
export const coordinator: <A, R>(definition: Definition<A, R> & ClaimsUnlessReport<NoInfer<A>>) => Coordinator<R> =
  internal.make

/** How one run is made. */
export interface RunOptions {
  /**
   * Shuffles the order of fibers: which ready one runs next, which sleepers wake of those that are due together, and
   * between which Effect operations a fiber yields. Promise callbacks keep JavaScript's order.
   *
   * It is a seed: the same whole number gives the same order, while the coordinator, Understudy and Effect are
   * unchanged. Default: no shuffle.
   */
  readonly shuffle?: number | undefined
}

/**
 * Runs a coordinator once on virtual time, and says which laws it broke. To fail, die or never end is to break one.
 *
 * A run counts as never ending after 3 million Effect operations (a jump of the clock counts as 300), after ten times
 * `patience` of real work, or when nothing wakes it within `patience`.
 *
 * @example
 * ```ts
 * import { Laws } from "@understudy/testing"
 * import { Effect } from "effect"
 *
 * declare const coordinator: Laws.Coordinator
 *
 * const { violations, calls, claims } = await Effect.runPromise(
 *   Laws.run(coordinator, { "prices#tea": "503, 401" })
 * )
 * ```
 */
export const run = <R>(
  coordinator: Coordinator<R>,
  faults: Faults = {},
  { shuffle }: RunOptions = {}
): Effect.Effect<Verdict, never, R> =>
  Effect.suspend(() => {
    const checked = internal.unwrap("Laws", coordinator)
    if (shuffle !== undefined) count("Laws", "shuffle", shuffle, 0)
    const roots = checked.tasks.map((task) => task.split("/")[0])
    const scripts = Object.entries(faults).map(([scriptKey, script]) => {
      if (!roots.some((root) => scriptKey.endsWith(`#${root}`) || scriptKey.includes(`#${root}/`))) {
        reject("Laws", `${show(scriptKey)} must be subagent#task, for one of the tasks ${show(checked.tasks)}`)
      }
      return [scriptKey, parse(`Laws, at ${show(scriptKey)}`, script)] as const
    })
    return Effect.map(runOnce(checked, new Map(scripts), shuffle), (checkedRun) =>
      verdicts.verdictOf(faults, shuffle, checkedRun)
    )
  })

/**
 * Gives the broken laws, the calls, and a line to paste into a test.
 *
 * @example
 * ```ts
 * import { Laws } from "@understudy/testing"
 * import { Effect } from "effect"
 *
 * declare const coordinator: Laws.Coordinator
 *
 * console.log(Laws.describe(await Effect.runPromise(Laws.run(coordinator, { "prices#tea": "hang" }))))
 * ```
 */
export const describe: (verdict: Verdict) => string = verdicts.describe

/**
 * Runs a coordinator once under these faults, and fails if a law is broken. It gives nothing, since FastCheck takes any
 * other value for a failure.
 *
 * @example
 * ```ts
 * import { Laws } from "@understudy/testing"
 * import { Effect } from "effect"
 *
 * declare const coordinator: Laws.Coordinator
 *
 * await Effect.runPromise(Laws.check(coordinator, { "prices#tea": "503, 401" }))
 * ```
 */
export const check = <R>(
  coordinator: Coordinator<R>,
  faults?: Faults,
  options?: RunOptions
): Effect.Effect<void, BrokenLaw, R> =>
  Effect.flatMap(run(coordinator, faults, options), (verdict) =>
    verdict.violations.length === 0 ? Effect.void : Effect.fail(new BrokenLaw({ message: describe(verdict), verdict }))
  )
