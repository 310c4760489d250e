/** Something that does one job and may fail: a model, a service, a command, or code of your own. */
import * as Effect from "effect/Effect"
// The built-in `NoInfer` would stay in the result types, where it keeps `Effect.provide` from removing a service.
import type { NoInfer } from "effect/Types"
import type { Grounding } from "./Attempt.js"
import * as Classify from "./Classify.js"
import type { Failure } from "./Failure.js"

import * as check from "./internal/check.js"
import { Job } from "./internal/job.js"

import type { Output } from "./internal/output.js"
import { type PromiseContext, toRun, toShortcut } from "./internal/promise.js"
import { pursue } from "./internal/pursue.js"
import { Run } from "./internal/run.js"
import * as internal from "./internal/subagent.js"
import type { Options, RunContext, Subagent } from "./internal/subagent.js"
import * as Task from "./internal/task.js"
import { withWork } from "./internal/work.js"
import type { Ledger } from "./Ledger.js"

export type { PromiseContext } from "./internal/promise.js"
export type { Output } from "./internal/output.js"
export type { Options, RunContext, Subagent } from "./internal/subagent.js"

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
 * An evidence subagent: one that looks at the world. It compiles only if `run` calls the ledger.
 *
 * @example
 * Subagent.make({ name: "prices", run: (item: string) => Ledger.observe("catalogue", item)(fetchPrice(item)) })
 */
export const make = <I, Returned, R, Decoded = never, ROutput = never, RRetry = never>(
  definition: Definition<I, Returned, R, Decoded, ROutput, RRetry> & MustObserve<NoInfer<R>>
): Subagent<I, NoInfer<Result<Returned, Decoded>>, NoInfer<Exclude<R, Ledger> | ROutput | RRetry>, "evidence"> =>
  internal.make("Subagent.make", "evidence", definition)

/** A subagent that answers from the prompt alone, and so serves only reasoning tasks. */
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
  /** Whether it changes the world. Default false. */
  readonly writes?: boolean | "idempotent" | undefined
  /** How to read what it throws. Default `Classify.error`. */
  readonly classify?: ((error: unknown) => Failure) | undefined
}

/**
 * A subagent from existing async code. The whole function is one ledger call, with the input as its query.
 *
 * @example
 * Subagent.fromPromise({ name: "search", run: (query: string, { signal }) => client.search(query, { signal }) })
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
  const { name, writes, secrets = [], source = name, grounding = "evidence" as G } = definition // `G`'s own default.
  const classify = definition.classify ?? ((error: unknown) => Classify.error(error, { secrets }))
  const kind = writes ? "perform" : grounding === "evidence" ? "observe" : "consult"
  if (typeof definition.run !== "function") check.reject(where, "run must be a function")
  const async = {
    run: definition.run.bind(definition),
    kind,
    source,
    classify,
    idempotent: writes === "idempotent"
  } as const
  return internal.make(where, grounding, { ...definition, run: toRun(async) }, toShortcut(async))
}

/**
 * Runs one subagent with its retries and its audit, for those who recover with `Effect.catchTag`. The failure carries
 * what was attempted, the findings, the progress and the usage. Inside another subagent it is a nested task, keyed by
 * its name.
 */
export const run = <I, A, R>(subagent: Subagent<I, A, R>, input: NoInfer<I>): Effect.Effect<A, Failure, R> =>
  Effect.withFiberRuntime((fiber) => {
    const where = "Subagent.run"
    const plan = Task.planOf(where, subagent.name, Task.make(where, subagent.grounding, subagent, input))
    const job = new Job(new Run(fiber, {}), subagent.name, plan)
    job.enrol()
    return Effect.onInterrupt(
      Effect.mapBoth(pursue(job, { agent: plan.agent, input, via: "first", hasFallback: false }), {
        onSuccess: ({ subagent: by, draft }) => {
          job.deliver(by, draft)
          return draft as A // The runtime erases the type of the subagent's audited value.
        },
        onFailure: (failure) => {
          job.giveUp(failure)
          return withWork(failure, job.attempts)
        }
      }),
      () => Job.windUp([job])
    )
  })
