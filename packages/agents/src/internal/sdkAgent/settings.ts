/** The options that the agents of both SDKs take, checked and with their defaults filled in. */
import type { Grounding } from "@understudy/core/Attempt"
import * as Classify from "@understudy/core/Classify"
import type { Failure } from "@understudy/core/Failure"
import type { Secret } from "@understudy/core/Redact"
import * as Retry from "@understudy/core/Retry"
import type * as Subagent from "@understudy/core/Subagent"
import * as Predicate from "effect/Predicate"
import type * as Schedule from "effect/Schedule"
import type { Price } from "../../Model.js"
import { timeoutsOf } from "../agent/settings.js"
import { reject } from "../check.js"
import * as check from "../model/options.js"
import type { Timeouts } from "../model/silence.js"

/**
 * `retry` applies to each turn and each tool call, in place of the SDK's own retries. The model hears of a tool's error
 * only after the last try, in the words that the SDK would have used.
 */
export interface Options<G extends Grounding = Grounding, RRetry = never> extends Subagent.Options<RRetry> {
  /**
   * The names of the tools that change the world. Any other is taken for a read, and may be called again. A name that
   * no tool has is an error before the first turn.
   */
  readonly writes?: ReadonlyArray<string> | undefined
  /**
   * Default: `"evidence"` if the agent has a tool. Give `"reasoning"` to one that may answer without calling any. The
   * compiler assumes `"evidence"`, and an agent whose only tools come from `prepareCall` must state it.
   */
  readonly grounding?: G | undefined
  /** Whether replies are streamed, so that `Live` has their text piece by piece. Default false. */
  readonly stream?: boolean | undefined
  /** For all of the agent's models. Default: every turn costs 0. */
  readonly price?: Price | undefined
  /**
   * The ledger source of its turns, and so their circuit and pace. Default: from the model's name. An OpenAI model that
   * is given as an object does not reveal its name, so give agents that share a rate limit one `source`.
   */
  readonly source?: string | undefined
  /** How to read what a tool throws. Default `Classify.error`. */
  readonly classify?: ((error: unknown) => Failure) | undefined
}

export interface Settings extends Timeouts {
  readonly name: string
  readonly writes: ReadonlyArray<string>
  readonly stream: boolean
  readonly price: Price | undefined
  readonly source: string | undefined
  readonly classify: (error: unknown) => Failure
  readonly retry: Schedule.Schedule<unknown, Failure, unknown>
  readonly secrets: ReadonlyArray<Secret>
}

/** The tools that an agent is known to have before it runs. */
export interface Declared {
  readonly names: ReadonlyArray<string>
  /** It may get others as it runs, so `writes` is checked then. */
  readonly isOpen: boolean
}

/** A misspelt name would leave a write to be retried as a read. */
export const problemWithWrites = (writes: ReadonlyArray<string>, tools: ReadonlyArray<string>): string | undefined => {
  const unknown = writes.find((one) => !tools.includes(one))
  if (unknown === undefined) return undefined
  return `writes has ${JSON.stringify(unknown)}, but the tools are: ${tools.join(", ") || "none"}`
}

export const settingsOf = (where: string, options: Options<Grounding, unknown>, tools: Declared): Settings => {
  const { name, writes = [], stream = false, source, secrets = [], retry = Retry.defaultSchedule } = options
  const isList: boolean = Array.isArray(writes) && writes.every(Predicate.isString)
  if (!isList) reject(where, 'writes must be a list of the names of tools, as in ["order"]')
  const problem = tools.isOpen ? undefined : problemWithWrites(writes, tools.names)
  if (problem !== undefined) reject(where, problem)
  if (![undefined, "evidence", "reasoning"].includes(options.grounding)) {
    reject(where, `grounding must be "evidence" or "reasoning"`)
  }
  if (!Predicate.isBoolean(stream)) reject(where, "stream must be true or false")
  const { classify = (error: unknown) => Classify.error(error, { secrets }) } = options
  if (!Predicate.isFunction(classify)) reject(where, "classify must be a function")
  return {
    name,
    writes,
    stream,
    price: check.price(where, options.price),
    source,
    classify,
    retry,
    secrets,
    ...timeoutsOf(options)
  }
}
