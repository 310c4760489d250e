/** What a piece of work cost. */
import * as Schema from "effect/Schema"

/** Totals that add up the tree of subagents, failed attempts included. */
export const Usage = Schema.Struct({
  /** All tokens, in and out. */
  tokens: Schema.Number,
  /** Includes cached tokens. */
  inputTokens: Schema.Number,
  outputTokens: Schema.Number,
  /** In whichever currency you report it. */
  cost: Schema.Number,
  turns: Schema.Number
})

export type Usage = typeof Usage.Type

/** Nothing spent. */
export const zero: Usage = Object.freeze({ tokens: 0, inputTokens: 0, outputTokens: 0, cost: 0, turns: 0 })

/**
 * Adds two totals.
 *
 * @example
 * ```ts
 * import { type Report, Usage } from "@understudy/core"
 *
 * declare const reports: ReadonlyArray<Report.Report>
 *
 * const { tokens, cost } = reports.map(({ usage }) => usage).reduce(Usage.sum, Usage.zero)
 * ```
 */
export const sum = (a: Usage, b: Usage): Usage =>
  b === zero
    ? a
    : Object.freeze({
        tokens: a.tokens + b.tokens,
        inputTokens: a.inputTokens + b.inputTokens,
        outputTokens: a.outputTokens + b.outputTokens,
        cost: a.cost + b.cost,
        turns: a.turns + b.turns
      })
