/** Something that does one job and may fail: a model, a service, a command, or code of your own. */
import type * as Effect from "effect/Effect"
// The built-in `NoInfer` would stay in the result types, where it keeps `Effect.provide` from removing a service.
import type { NoInfer } from "effect/Types"
import type { Grounding } from "./Attempt.js"
import type { Failure } from "./Failure.js"
import { type PromiseContext, toRun } from "./internal/attempt/promise.js"
import { classifierOf } from "./internal/classify/rejection.js"
import * as check from "./internal/definition/check.js"
import type { Output } from "./internal/definition/output.js"
import * as internal from "./internal/definition/subagent.js"
import type { Options, RunContext, Subagent } from "./internal/definition/subagent.js"
import { runSingle } from "./internal/fanout/single.js"
import type { Ledger } from "./Ledger.js"

export type { PromiseContext } from "./internal/attempt/promise.js"
export type { Output } from "./internal/definition/output.js"
export type { Options, RunContext, Subagent } from "./internal/definition/subagent.js"

/** A subagent that looks at the world, as `Task.make` needs. */
export type Evidence<I, A, R = never> = Subagent<I, A, R, "evidence">

/** With an `output`, the result is what it decodes. */
type Result<Returned, Decoded> = [Decoded] extends [never] ? Returned : Decoded

/** A subagent written as an effect. */
export interface Definition<I, Returned, R, Decoded, ROutput, RRetry> extends Options<RRetry> {
  readonly run: (input: I, context: RunContext) => Effect.Effect<Returned, Failure, R>
  /** Decodes what `run` returns. A value that does not fit is an `invalid_output` failure. */
  readonly output?: Output<Decoded, ROutput> | undefined
}

type MustObserve<R> = [Ledger] extends [R]
  ? unknown
  : {
      readonly "An evidence subagent must call Ledger.observe, perform or gather, or Fanout.nested. If it only thinks, use Subagent.reasoning": never
    }

/**
 * Makes an evidence subagent: one that looks at the world. It compiles only if `run` calls the ledger.
 *
 * @example
 * ```ts
 * import { type Failure, Ledger, Subagent } from "@understudy/core"
 * import { type Effect, Schema } from "effect"
 *
 * declare const fetchPrice: (item: string) => Effect.Effect<unknown, Failure.Failure>
 *
 * const prices = Subagent.make({
 *   name: "prices",
 *   output: Schema.Struct({ pence: Schema.Number }),
 *   timeout: "30 seconds",
 *   run: (item: string) => Ledger.observe("catalogue", item)(fetchPrice(item))
 * })
 * ```
 */
export const make = <I, Returned, R, Decoded = never, ROutput = never, RRetry = never>(
  definition: Definition<I, Returned, R, Decoded, ROutput, RRetry> & MustObserve<NoInfer<R>>
): Subagent<I, NoInfer<Result<Returned, Decoded>>, NoInfer<Exclude<R, Ledger> | ROutput | RRetry>, "evidence"> =>
  internal.make("Subagent.make", "evidence", definition)

/**
 * Makes a subagent that answers from the prompt alone, and so serves only reasoning tasks.
 *
 * @example
 * ```ts
 * import { type Failure, Ledger, Subagent } from "@understudy/core"
 * import type { Effect } from "effect"
 *
 * declare const complete: (prompt: string) => Effect.Effect<string, Failure.Failure>
 *
 * const writer = Subagent.reasoning({
 *   name: "writer",
 *   run: (prompt: string) => Ledger.consult("model", prompt)(complete(prompt))
 * })
 * ```
 */
export const reasoning = <I, Returned, R, Decoded = never, ROutput = never, RRetry = never>(
  definition: Definition<I, Returned, R, Decoded, ROutput, RRetry>
): Subagent<I, NoInfer<Result<Returned, Decoded>>, NoInfer<Exclude<R, Ledger> | ROutput | RRetry>, "reasoning"> =>
  internal.make("Subagent.reasoning", "reasoning", definition)

/** A subagent written as an async function. */
export interface PromiseDefinition<I, Returned, G, Decoded, ROutput, RRetry> extends Options<RRetry> {
  readonly run: (input: I, context: PromiseContext) => PromiseLike<Returned>
  readonly output?: Output<Decoded, ROutput> | undefined
  /** Default `"evidence"`. */
  readonly grounding?: G | undefined
  /** The ledger source, and so the circuit. Default: the name. */
  readonly source?: string | undefined
  /**
   * Whether it changes the world. If so, it may have done that before it failed, so it is not run again unless its
   * failure says `landed: false`. Default false.
   */
  readonly writes?: boolean | "idempotent" | undefined
  /**
   * It makes exactly one request, so a rate limit, a 4xx or a refused connection shows that its write has not landed.
   * Default false.
   */
  readonly singleRequest?: boolean | undefined
  /** How to read what it throws. Default `Classify.error`. */
  readonly classify?: ((error: unknown) => Failure) | undefined
}

/**
 * Makes a subagent from existing async code. The whole function is one ledger call, with the input as its query. Two
 * minutes of silence end it, so a slow one calls `heartbeat` or is given a longer `idleTimeout`. With
 * `grounding: "reasoning"`, blank text is a `no_result` failure.
 *
 * @example
 * ```ts
 * import { Subagent } from "@understudy/core"
 *
 * declare const search: (query: string, signal: AbortSignal) => Promise<ReadonlyArray<string>>
 *
 * const searcher = Subagent.fromPromise({
 *   name: "search",
 *   run: (query: string, { signal }) => search(query, signal)
 * })
 * ```
 */
export const fromPromise = <
  I,
  Returned,
  G extends Grounding = "evidence",
  Decoded = never,
  ROutput = never,
  RRetry = never
>(
  definition: PromiseDefinition<I, Returned, G, Decoded, ROutput, RRetry>
): Subagent<I, NoInfer<Result<Returned, Decoded>>, NoInfer<ROutput | RRetry>, NoInfer<G>> => {
  const where = "Subagent.fromPromise"
  const { name, writes, source = name, grounding = "evidence" as G } = definition // `G`'s own default.
  if (typeof definition.run !== "function") check.reject(where, "run must be a function")
  const run = toRun({
    run: definition.run.bind(definition),
    kind: writes ? "perform" : grounding === "evidence" ? "observe" : "consult",
    source,
    classify: classifierOf(definition),
    idempotent: writes === "idempotent",
    grounding
  })
  return internal.make(where, grounding, { ...definition, run })
}

/**
 * Runs one subagent with its retries and its audit, for those who recover with `Effect.catchTag`. The failure carries
 * what was attempted, the findings, the progress and the usage. Inside another subagent it is a nested task, keyed by
 * its name.
 *
 * @example
 * ```ts
 * import { Subagent } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const prices: Subagent.Evidence<string, number>
 *
 * const price = Subagent.run(prices, "tea").pipe(
 *   Effect.catchTag("PermissionError", ({ attempted }) =>
 *     Effect.logWarning(`No access to ${attempted?.source}`)
 *   )
 * )
 * ```
 */
export const run = <I, A, R>(subagent: Subagent<I, A, R>, input: NoInfer<I>): Effect.Effect<A, Failure, R> =>
  runSingle("Subagent.run", subagent, input)
