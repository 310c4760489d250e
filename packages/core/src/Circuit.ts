/**
 * Protects a ledger source that is failing, and keeps to the pace of one that throttles. Each fan-out finds these out for
 * itself unless a layer shares them.
 */
import type * as Duration from "effect/Duration"
import * as Layer from "effect/Layer"
import { defaults } from "./internal/admission/breaker.js"
import * as check from "./internal/definition/check.js"
import { SharedSources, Sources } from "./internal/admission/sources.js"

/** When a circuit opens, and for how long tasks wait at it. */
export interface Options {
  /** How many different tasks must fail on a source, with no answer in between. Default 10. */
  readonly threshold?: number | undefined
  /** How long tasks without a fallback wait in one outage. Default 5 minutes, or 20 seconds if the source never answered. */
  readonly maxWait?: Duration.DurationInput | undefined
}

/**
 * Shares one circuit and one pace per source among everything that it is provided to.
 *
 * A circuit opens when `threshold` tasks fail transiently on a source with no answer in between, or when 3 meet a bad
 * key or an exhausted quota. A failure that belongs to one input, such as `not_found` or `forbidden`, counts as an
 * answer. While it is open, tasks with a fallback go there, and the others wait. One of them at a time is let through
 * as a probe, and any answer closes the circuit.
 *
 * Waiting spends no attempt. A probe spends one if it times out, or if the source has never answered. After `maxWait`
 * and at least two probes, waiting tasks fail with `circuit_open`, and later ones fail at once unless they are a probe.
 *
 * @example
 * ```ts
 * import { Circuit, Fanout, type Task } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const reviews: ReadonlyArray<Task.Task<string>>
 * declare const summaries: ReadonlyArray<Task.Task<string>>
 *
 * const program = Effect.all([Fanout.run(reviews), Fanout.run(summaries)], { concurrency: 2 }).pipe(
 *   Effect.provide(Circuit.layer({ maxWait: "1 minute" }))
 * )
 * ```
 */
export const layer = (options?: Options): Layer.Layer<never> => {
  const threshold = check.count("Circuit.layer", "threshold", options?.threshold) ?? defaults.threshold
  const maxWait = check.duration("Circuit.layer", "maxWait", options?.maxWait)
  const waits = maxWait === undefined ? defaults : { maxWait, maxWaitIfAnswered: maxWait }
  return Layer.sync(SharedSources, () => new Sources({ ...waits, threshold }))
}

/** Turns circuits and pacing off, and with them the pausing of other tasks when a source states a wait. */
export const off: Layer.Layer<never> = Layer.sync(SharedSources, () => new Sources(undefined))
