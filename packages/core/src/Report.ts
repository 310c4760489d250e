/** What a fan-out did and what it could not do. Reports are types only: a fan-out makes them. */
import type * as Sink from "effect/Sink"
import { seal } from "./internal/definition/seal.js"
import { markdown } from "./internal/report/markdown.js"
import * as internal from "./internal/report/merge.js"
import { checkOutcome, type Outcome } from "./internal/report/outcome.js"
import { Report } from "./internal/report/report.js"
import { reportJson } from "./internal/report/reportJson.js"
import type { Json } from "./internal/report/reportSchema.js"
import { type Totals, totals as totalsSink } from "./internal/report/totals.js"

export type { Escalation } from "./internal/report/escalations.js"
export type { Question, Report } from "./internal/report/report.js"
export { Json, type TaskJson } from "./internal/report/reportSchema.js"
export type { Totals } from "./internal/report/totals.js"

/**
 * Gives the report as plain data that fits the `Json` schema. `undefined` is written as `null`, a set or a map as an
 * array, and a `bigint` or a circular reference as text.
 *
 * @example
 * ```ts
 * import { Report } from "@understudy/core"
 *
 * declare const report: Report.Report
 *
 * const saved = JSON.stringify(Report.toJson(report))
 * ```
 */
export const toJson: (report: Report) => Json = reportJson

/**
 * Makes a report of outcomes that you have kept, such as some of a stream's. It is `complete` if none of these is
 * missing.
 *
 * @example
 * ```ts
 * import { type Outcome, Report } from "@understudy/core"
 *
 * declare const kept: ReadonlyArray<Outcome.Outcome>
 *
 * console.log(Report.toMarkdown(Report.fromOutcomes(kept)))
 * ```
 *
 * @experimental
 */
export const fromOutcomes = <A>(outcomes: Iterable<Outcome<A>>): Report<ReadonlyArray<Outcome<A>>> =>
  new Report(
    seal,
    Array.from(outcomes, (outcome) => checkOutcome("Report.fromOutcomes", outcome)),
    true
  )

/**
 * Renders a report, or its saved JSON, for people to read. Text from subagents is put in code spans and blocks.
 *
 * What needs a person comes first, then the missing tasks, then the results. Three or more missing tasks with one cause
 * are shown as a group, which spells out up to 5 different messages and the findings of up to 100 tasks, or of 20 items
 * of an `each` task.
 *
 * @example
 * ```ts
 * import { Report } from "@understudy/core"
 *
 * declare const report: Report.Report
 *
 * console.log(Report.toMarkdown(report))
 * ```
 */
export const toMarkdown = (report: Report | Json): string => markdown("version" in report ? report : reportJson(report))

/**
 * Adds up a stream's outcomes without keeping them. Like any sink, it gives nothing if its stream fails.
 *
 * @example
 * ```ts
 * import { Fanout, Report, type Task } from "@understudy/core"
 * import { Stream } from "effect"
 *
 * declare const tasks: Stream.Stream<readonly [string, Task.Task<string>]>
 *
 * const totals = Stream.run(Fanout.stream(tasks), Report.totals)
 * ```
 *
 * @experimental
 */
export const totals: Sink.Sink<Totals, Outcome> = totalsSink

/** The outcomes of a merged report. */
export type Merged<A, B> = [A, B] extends [readonly [...infer First], readonly [...infer Second]]
  ? readonly [...First, ...Second]
  : {
      readonly [Key in keyof A | keyof B]:
        (Key extends keyof A ? A[Key] : never) | (Key extends keyof B ? B[Key] : never)
    }

/**
 * Joins the reports of successive fan-outs. Two arrays are concatenated. Otherwise a key in both is one task that ran
 * twice: it keeps every attempt and the later outcome, unless that would replace a result with something less. A
 * reasoning task's outcome never replaces an evidence task's.
 *
 * A write of unknown outcome stays escalated, and lack of access does until the later run gets through to that source.
 * A result that was made without a task still `lacks` it after that task is delivered, until the result is made again.
 *
 * @example
 * ```ts
 * import { Fanout, Report, type Subagent, Task } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const prices: Subagent.Evidence<string, number>
 *
 * const program = Effect.gen(function* () {
 *   const first = yield* Fanout.run({ tea: Task.make(prices, "tea") })
 *   const second = yield* Fanout.run({ gin: Task.make(prices, "gin") })
 *   return Report.merge(first, second)
 * })
 * ```
 */
export const merge = <A, B>(first: Report<A>, second: Report<B>): Report<Merged<A, B>> =>
  internal.merge(first, second) as Report<Merged<A, B>> // The runtime erases the shapes.
