/** A subagent, its input, and what may be done if it fails. */
import type * as Effect from "effect/Effect"
import type * as Option from "effect/Option"
// The built-in `NoInfer` would stay in the result types, where it keeps `Effect.provide` from removing a service.
import type { NoInfer } from "effect/Types"
import type { Grounding } from "./Attempt.js"
import type { Failure } from "./Failure.js"
import type { Subagent } from "./internal/definition/subagent.js"
import * as internal from "./internal/definition/task.js"
import type { After, Task } from "./internal/definition/task.js"
import type { Outcome } from "./internal/report/outcome.js"

export type { After, Task } from "./internal/definition/task.js"

/** Any task at all. */
export type Any = Task<unknown, unknown>

/** What a task gives. */
export type Output<T> = T extends Task<infer A, unknown> ? A : never

/** What a task or a subagent requires. */
export type Needs<T> = T extends Task<unknown, infer R> ? R : T extends Subagent<never, unknown, infer R> ? R : never

/** What a task may declare. Each recovery is tried at most once. */
export interface Options<I, A, Fallback, RRepair, RSplit> {
  /** How reports and the directive state the task. Default: the input, as text. */
  readonly prompt?: string | undefined
  /** The evidence that the task is to provide, for the coverage note. */
  readonly expects?: string | undefined
  /** Other subagents for the same input, in order of preference. */
  readonly fallbacks?: ReadonlyArray<Fallback> | undefined
  /** Gives a corrected input, or the same one after fixing a precondition. `None` or an error declines. */
  readonly repair?: ((failure: Failure, input: I) => Effect.Effect<Option.Option<I>, unknown, RRepair>) | undefined
  /**
   * Gives up to 1,000 narrower inputs. The runtime joins their arrays, since a user's function could supply a result.
   * No inputs, or only the same one, declines.
   */
  readonly split?:
    | ([A] extends [ReadonlyArray<unknown>]
        ? (input: I, failure: Failure) => ReadonlyArray<I> | Effect.Effect<ReadonlyArray<I>, unknown, RSplit>
        : "split is only for subagents whose output is an array")
    | undefined
}

type MustBeEvidence<G> = [G] extends ["evidence"]
  ? unknown
  : { readonly "Task.make needs an evidence subagent (Subagent.Evidence). For any other, use Task.reasoning": never }

/**
 * Makes a task that needs evidence: it is delivered only on a successful call to the world, and nobody may answer in
 * its place.
 *
 * @example
 * ```ts
 * import { type Subagent, Task } from "@understudy/core"
 *
 * declare const prices: Subagent.Evidence<string, number>
 * declare const mirror: Subagent.Evidence<string, number>
 *
 * const tea = Task.make(prices, "tea", { fallbacks: [mirror], expects: "the list price of tea" })
 * ```
 */
export const make = <
  I,
  A,
  R,
  Fallback extends Subagent<I, A, unknown, "evidence"> = never,
  RRepair = never,
  RSplit = never,
  G extends Grounding = "evidence"
>(
  subagent: Subagent<I, A, R, G> & MustBeEvidence<G>,
  input: NoInfer<I> | After<NoInfer<I>>,
  options?: Options<NoInfer<I>, NoInfer<A>, Fallback, RRepair, RSplit> & {
    readonly answer?: "An evidence task cannot have an answer, which would be a guess. Use Task.reasoning" | undefined
  }
): Task<NoInfer<A>, NoInfer<R | Needs<Fallback> | RRepair | RSplit>> =>
  internal.make("Task.make", "evidence", subagent, input, options)

/**
 * Makes a task that can be done from the prompt alone, so the coordinator may answer it if its subagents cannot.
 *
 * @example
 * ```ts
 * import { type Subagent, Task } from "@understudy/core"
 *
 * declare const writer: Subagent.Subagent<string, string>
 * declare const lead: Subagent.Subagent<string, string>
 *
 * const slogan = Task.reasoning(writer, "Write a slogan for tea", { answer: lead })
 * ```
 */
export const reasoning = <
  I,
  A,
  R,
  Fallback extends Subagent<I, A, unknown, Grounding> = never,
  RAnswer = never,
  RRepair = never,
  RSplit = never
>(
  subagent: Subagent<I, A, R>,
  input: NoInfer<I> | After<NoInfer<I>>,
  options?: Options<NoInfer<I>, NoInfer<A>, Fallback, RRepair, RSplit> & {
    /** The coordinator's own subagent. What it gives is labelled `Answered`, never `Delivered`. */
    readonly answer?: Subagent<NoInfer<I>, NoInfer<A>, RAnswer> | undefined
  }
): Task<NoInfer<A>, NoInfer<R | Needs<Fallback> | RAnswer | RRepair | RSplit>> =>
  internal.make("Task.reasoning", "reasoning", subagent, input, options)

/**
 * Makes a task's input from the values of other tasks of the same fan-out, its upstreams. The task starts when they are
 * delivered; an answered upstream serves only a reasoning task.
 *
 * If one is missing, then once they have all ended the task is a gap (`dependency`) with no attempt, and its `lacks`
 * names them. What `toInput` throws is a defect, unless it is an `invalid_input` failure.
 *
 * @example
 * ```ts
 * import { Fanout, type Subagent, Task } from "@understudy/core"
 *
 * declare const tea: Task.Task<number>
 * declare const writer: Subagent.Subagent<string, string>
 *
 * const input = Task.after({ tea }, ({ tea }) => `Write a line for tea at ${tea}`)
 * const program = Fanout.run({ tea, line: Task.reasoning(writer, input) })
 * ```
 */
export const after = <Upstreams extends Readonly<Record<string, Any>>, I>(
  upstreams: Upstreams,
  toInput: (values: { readonly [Name in keyof Upstreams]: Output<Upstreams[Name]> }) => I
): After<I> => new internal.After("values", upstreams, toInput)

/**
 * Makes a task's input from the outcomes of other tasks of the same fan-out, missing ones too. The task starts when
 * they have all ended, takeovers included, even if none was delivered.
 *
 * Its outcome names the missing ones in `lacks`, however it is itself recovered, and so does that of any task that is
 * made from it. For an evidence task, an answered upstream counts as missing. The missing tasks are still gaps, so the
 * report is not `complete`, and in `Fanout.nested` the parent must waive them.
 *
 * @example
 * ```ts
 * import { Fanout, type Subagent, Task } from "@understudy/core"
 *
 * declare const reviews: Record<string, Task.Task<string>>
 * declare const lead: Subagent.Subagent<string, string>
 *
 * const input = Task.afterSettled(reviews, (outcomes) =>
 *   Object.values(outcomes)
 *     .map((one) => `${one.key}: ${one._tag === "Delivered" ? one.value : "not reviewed"}`)
 *     .join("\n")
 * )
 * const program = Fanout.run({ ...reviews, summary: Task.reasoning(lead, input) })
 * ```
 *
 * @experimental
 */
export const afterSettled = <Upstreams extends Readonly<Record<string, Any>>, I>(
  upstreams: Upstreams,
  toInput: (outcomes: { readonly [Name in keyof Upstreams]: Outcome<Output<Upstreams[Name]>> }) => I
): After<I> => new internal.After("outcomes", upstreams, toInput)

/**
 * Makes a task's input from outcomes that you already have, as in a stream, where `after` cannot be used. If one is
 * missing, the task is a gap with no attempt, or with `partial` it runs and names that one in `lacks`. A durable stream
 * runs the task afresh when the input has changed.
 *
 * @example
 * ```ts
 * import { type Outcome, type Subagent, Task } from "@understudy/core"
 *
 * declare const reviews: ReadonlyArray<Outcome.Outcome<string>>
 * declare const lead: Subagent.Subagent<string, string>
 *
 * const notes = () => reviews.flatMap((one) => (one._tag === "Delivered" ? [one.value] : [])).join("\n")
 * const summary = Task.reasoning(lead, Task.afterOutcomes(reviews, notes, { partial: true }))
 * ```
 *
 * @experimental
 */
export const afterOutcomes = <I>(
  outcomes: ReadonlyArray<Outcome>,
  toInput: () => I,
  options?: { readonly partial?: boolean | undefined }
): After<I> => new internal.After(options?.partial ? "outcomes" : "values", {}, toInput, outcomes)
