/** A subagent: checked options behind a sealed value. */
import type * as Duration from "effect/Duration"
import type * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Redacted from "effect/Redacted"
import * as Schedule from "effect/Schedule"
import type * as Types from "effect/Types"
import type { Attempt, Grounding, Via } from "../../Attempt.js"
import type { Budget } from "../../Budget.js"
import type { Failure } from "../../Failure.js"
import type { Secret } from "../../Redact.js"
import * as check from "./check.js"
import { Limits } from "../admission/limits.js"
import { type Allowance, allowance } from "../admission/meter.js"
import { type Decode, decoder } from "./output.js"
import { standard } from "../recovery/retry.js"
import { checkSeal, seal } from "./seal.js"
import type { TimeLimits } from "../attempt/timer.js"

/** What a subagent's `run` is given beside its input. */
export interface RunContext {
  /**
   * The task's earlier attempts, oldest first, each with the findings that it made itself.
   *
   * If you read one's `findings`, `progress`, `draft`, `checkpoint` or `children`, its failed calls count against this
   * attempt too. Logging or serialising one leaves those out, but a spread or a clone reads them.
   *
   * A retry must then repeat the call that ended that attempt, unless all its work came from inside that call. For a
   * fallback or a repaired input, any successful read or write makes up for it. Evidence and progress carry over only
   * to the same subagent, and progress also with a draft.
   *
   * @example
   * ```ts
   * import type { Subagent } from "@understudy/core"
   *
   * const foundSoFar = ({ previous }: Subagent.RunContext) => previous.flatMap(({ findings }) => findings)
   * ```
   */
  readonly previous: ReadonlyArray<Attempt>
  /** Why this attempt is being made. */
  readonly via: Via
}

/** The options that every kind of subagent has. */
export interface Options<RS = never> {
  /** Names the subagent in reports. Subagents of one name share a fan-out's slots as one. */
  readonly name: string
  /** When to retry what can recover, up to 100 attempts. Default: three attempts, exponential from 500 ms, jittered. */
  readonly retry?: Schedule.Schedule<unknown, Failure, RS> | undefined
  /** The longest attempt. Default 15 minutes. */
  readonly timeout?: Duration.DurationInput | undefined
  /** The longest time without a sign of life. Default 2 minutes. */
  readonly idleTimeout?: Duration.DurationInput | undefined
  /** How long interrupted work gets to clean up before the result goes on without it. Default 100 ms. */
  readonly grace?: Duration.DurationInput | undefined
  /** The most attempts at once, across every fan-out. A parent lends its place to nested tasks. Default: no limit. */
  readonly concurrency?: number | undefined
  /** The most attempts that start in any interval, across every fan-out. */
  readonly rateLimit?: { readonly limit: number; readonly interval: Duration.DurationInput } | undefined
  /** What one task may spend on this subagent, retries included. A `Continue` or a part of a split gets it anew. */
  readonly budget?: Budget | undefined
  /** Credentials to mask wherever they appear, beside those that are recognised by their form. */
  readonly secrets?: ReadonlyArray<Secret> | undefined
}

/** Requirements are tracked by `Subagent` and `Task`, and erased inside the runtime. */
export interface SubagentSpec extends TimeLimits {
  readonly name: string
  readonly grounding: Grounding
  readonly run: (input: unknown, context: RunContext) => Effect.Effect<unknown, Failure>
  readonly decode: Decode | undefined
  readonly retry: Schedule.Schedule<unknown, Failure>
  readonly limits: Limits | undefined
  readonly budget: Allowance | undefined
  readonly secrets: ReadonlyArray<Secret>
}

export let specOf: (where: string, what: string, subagent: unknown) => SubagentSpec

/** Turns an `I` into an `A`, given `R`. */
export class Subagent<in I, out A, out R = never, out G extends Grounding = Grounding> {
  readonly #spec: SubagentSpec
  readonly name: string
  readonly grounding: G
  /** For the type checker only. */
  declare readonly types?: {
    readonly input: Types.Contravariant<I>
    readonly output: Types.Covariant<A>
    readonly needs: Types.Covariant<R>
  }

  /** @internal */
  constructor(token: typeof seal, spec: SubagentSpec & { readonly grounding: G }) {
    checkSeal(token, "A subagent")
    this.#spec = spec
    this.name = spec.name
    this.grounding = spec.grounding
    Object.freeze(this)
  }

  static {
    specOf = (where, what, subagent) =>
      Predicate.isObject(subagent) && #spec in subagent
        ? subagent.#spec
        : check.reject(where, `${what} must be a subagent, such as one from Subagent.make`)
  }
}

export const make = <G extends Grounding>(
  maker: string,
  grounding: G,
  options: Options<unknown> & { readonly run: unknown; readonly output?: unknown }
): Subagent<unknown, never, never, G> => {
  const name = check.text(maker, "name", options.name)
  const where = `${maker} "${name}"`
  const { retry = standard, rateLimit } = options
  if (!Predicate.isFunction(options.run)) check.reject(where, "run must be a function")
  if (!Schedule.isSchedule(retry)) check.reject(where, "retry must be a Schedule, such as Schedule.recurs(2)")
  if (
    options.secrets?.some(
      (secret) => !Predicate.isString(Redacted.isRedacted(secret) ? Redacted.value(secret) : secret)
    )
  ) {
    check.reject(where, "each of secrets must be a string or a Redacted one. Is a variable unset?")
  }
  const rate = rateLimit && {
    limit: check.count(where, "rateLimit.limit", rateLimit.limit ?? NaN),
    interval:
      check.duration(where, "rateLimit.interval", rateLimit.interval) ??
      check.reject(where, "rateLimit needs an interval")
  }
  const concurrency = check.count(where, "concurrency", options.concurrency)
  return new Subagent(seal, {
    name,
    grounding,
    run: options.run as SubagentSpec["run"],
    retry: retry as SubagentSpec["retry"],
    decode: options.output === undefined ? undefined : decoder(where, options.output),
    timeout: check.duration(where, "timeout", options.timeout) ?? 15 * 60_000,
    idleTimeout: check.duration(where, "idleTimeout", options.idleTimeout) ?? 2 * 60_000,
    grace: check.duration(where, "grace", options.grace) ?? 100,
    limits: concurrency !== undefined || rate ? new Limits(concurrency, rate) : undefined,
    budget: allowance(where, options.budget),
    secrets: options.secrets ?? []
  })
}
