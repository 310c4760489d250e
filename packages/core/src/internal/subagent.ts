/** A subagent: checked options behind a sealed value. */
import type * as Duration from "effect/Duration"
import type * as Effect from "effect/Effect"
import type * as Exit from "effect/Exit"
import * as Predicate from "effect/Predicate"
import * as Redacted from "effect/Redacted"
import * as Schedule from "effect/Schedule"
import type * as Types from "effect/Types"
import type { Attempt, Grounding, Via } from "../Attempt.js"
import type { Budget } from "../Budget.js"
import type { Failure } from "../Failure.js"
import type { Secret } from "../Redact.js"
import * as check from "./check.js"
import * as Limiter from "./limiter.js"
import type { Live } from "./live.js"
import { type Allowance, allowance } from "./meter.js"
import { type Decode, decoder } from "./output.js"
import { standard } from "./retry.js"
import { checkSeal, seal } from "./seal.js"
import type { TimeLimits } from "./timer.js"

/** What a subagent's `run` is given beside its input. */
export interface RunContext {
  /**
   * The task's earlier attempts, oldest first. To read one's `findings`, `progress`, `draft` or `checkpoint` is to
   * build on it, so the failed calls that it passed over count against this attempt too.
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
  /** The most attempts at once, across every fan-out. Default: no limit of its own. */
  readonly concurrency?: number | undefined
  /** The most attempts that start in any interval, across every fan-out. */
  readonly rateLimit?: { readonly limit: number; readonly interval: Duration.DurationInput } | undefined
  /** What one task may spend on this subagent, retries included. A `Continue` or a part of a split gets it anew. */
  readonly budget?: Budget | undefined
  /** Credentials to mask wherever they appear, beside those that are recognised by their form. */
  readonly secrets?: ReadonlyArray<Secret> | undefined
}

/** Runs an attempt by callback if it can, and says whether it did. It must end when its timer is stopped. */
export type Shortcut = (
  live: Live,
  input: unknown,
  context: RunContext,
  end: (exit: Exit.Exit<unknown, Failure>) => void
) => boolean

/** Requirements are tracked by `Subagent` and `Task`, and erased inside the runtime. */
export interface Spec extends TimeLimits {
  readonly name: string
  readonly grounding: Grounding
  readonly run: (input: unknown, context: RunContext) => Effect.Effect<unknown, Failure>
  readonly shortcut: Shortcut | undefined
  readonly decode: Decode | undefined
  readonly retry: Schedule.Schedule<unknown, Failure>
  readonly limiter: Limiter.Limiter | undefined
  readonly budget: Allowance | undefined
  readonly secrets: ReadonlyArray<Secret>
}

export let specOf: (where: string, what: string, subagent: unknown) => Spec

/** Turns an `I` into an `A`, given `R`. */
export class Subagent<in I, out A, out R = never, out G extends Grounding = Grounding> {
  readonly #spec: Spec
  readonly name: string
  readonly grounding: G
  /** For the type checker only. */
  declare readonly types?: {
    readonly input: Types.Contravariant<I>
    readonly output: Types.Covariant<A>
    readonly needs: Types.Covariant<R>
  }

  constructor(token: typeof seal, spec: Spec & { readonly grounding: G }) {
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
  options: Options<unknown> & { readonly run: unknown; readonly output?: unknown },
  shortcut?: Shortcut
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
  return new Subagent(seal, {
    name,
    grounding,
    run: options.run as Spec["run"],
    shortcut: options.output === undefined ? shortcut : undefined,
    retry: retry as Spec["retry"],
    decode: options.output === undefined ? undefined : decoder(where, options.output),
    timeout: check.duration(where, "timeout", options.timeout) ?? 15 * 60_000,
    idleTimeout: check.duration(where, "idleTimeout", options.idleTimeout) ?? 2 * 60_000,
    grace: check.duration(where, "grace", options.grace) ?? 100,
    limiter: Limiter.make(check.count(where, "concurrency", options.concurrency), rate),
    budget: allowance(where, options.budget),
    secrets: options.secrets ?? []
  })
}
