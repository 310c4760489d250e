/** A coordinator under test: checked options behind an opaque value. */
import type { AttemptInfo } from "@understudy/core/Interceptor"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as check from "../check.js"
import { Patience } from "../time/patience.js"
import { type Claim, claimsOf, isClaim, isOutcomes, isReport } from "./claims.js"
import type { History } from "./history.js"
import { type RunFacts, type Law, laws } from "./law.js"
import type { CheckedCoordinator } from "./runOnce.js"

/** How a coordinator is run and judged. */
export interface Settings {
  /** The most calls of one subagent for one task. Default 20. */
  readonly maxAttempts?: number | undefined
  /** Laws that this coordinator breaks on purpose. */
  readonly except?: ReadonlyArray<Law> | undefined
  /** Seeds `Random`, and so jitter. Default 1. */
  readonly seed?: number | undefined
  /** The longest real time for which a promise or other real work is awaited. Default 2 seconds. */
  readonly patience?: Duration.DurationInput | undefined
}

/** A coordinator, and how to read its result. */
export interface Definition<A, R> extends Settings {
  /** The tasks that it must account for. A nested one is `parent/child`. */
  readonly tasks: ReadonlyArray<string>
  // Given a bare effect such as `Effect.forEach(...)`, TypeScript could not infer the parameter of `claims`.
  /** Applies the coordinator to `Injected` subagents, once for every run. Provide any layer that has state in here. */
  readonly run: () => Effect.Effect<A, unknown, R>
  /** What the result says of each task. Not needed for a `Report`, or for a chunk or an array of outcomes. */
  readonly claims?: ((result: A) => Iterable<Claim>) | undefined
  /** Whether the result says that nothing is missing, if it has a way to. */
  readonly complete?: ((result: A) => boolean) | undefined
  /**
   * Which task an attempt is for. Default: the one that is its key (under `Subagent.run`, the subagent's name), or is
   * its input, or is a word of its input.
   */
  readonly taskOf?: ((attempt: AttemptInfo) => string | undefined) | undefined
  /**
   * The tasks that may be run once more with the same input after a permanent or validation failure. Default: any, if
   * core runs it again or the failure is a `precondition`. It is needed because a repair that mends the world and
   * leaves the input alone looks like a retry from outside.
   */
  readonly repairs?: ReadonlyArray<string> | undefined
}

const where = "Laws.coordinator"

const read = <A>(
  definition: Definition<A, unknown>,
  result: A,
  history: History
): Pick<RunFacts, "claims" | "complete"> => {
  const report = isReport(result) ? result : undefined
  const claims = Array.from(
    definition.claims?.(result) ??
      (isReport(result) || isOutcomes(result)
        ? claimsOf(definition, history, result)
        : check.reject(where, "the result is not a Report, so claims is needed"))
  )
  for (const claim of claims) {
    if (isClaim(claim)) continue
    check.reject(where, `a claim is { task, status: "delivered" | "answered" | "missing" }, not ${check.show(claim)}`)
  }
  return { claims, complete: definition.complete?.(result) ?? report?.complete }
}

/** @internal */
export let unwrap: <R>(where: string, coordinator: Coordinator<R>) => CheckedCoordinator<R>

/** A coordinator that is ready to be tested, given `R`. */
export class Coordinator<out R = never> {
  readonly #checked: CheckedCoordinator<R>

  /** @internal */
  constructor(checked: CheckedCoordinator<R>) {
    this.#checked = checked
  }

  static {
    unwrap = (where, coordinator) =>
      coordinator instanceof Coordinator
        ? coordinator.#checked
        : check.reject(where, "the first argument must come from Laws.coordinator")
  }
}

const isNames = (tasks: unknown): boolean =>
  Array.isArray(tasks) && tasks.length > 0 && tasks.every((task) => Predicate.isString(task) && task !== "")

export const make = <A, R>(definition: Definition<A, R>): Coordinator<R> => {
  const { tasks, run, taskOf, repairs, except = [], maxAttempts = 20, seed = 1, patience = "2 seconds" } = definition
  if (!isNames(tasks) || new Set(tasks).size < tasks.length) {
    check.reject(where, `tasks must be one or more different names, but is ${check.show(tasks)}`)
  }
  if (!Predicate.isFunction(run)) check.reject(where, "run must be a function that gives an effect")
  for (const law of except) {
    if (!laws.includes(law)) check.reject(where, `${check.show(law)} is not a law. They are ${laws.join(", ")}`)
  }
  return new Coordinator({
    tasks,
    taskOf,
    repairs,
    seed,
    run: Effect.map(Effect.suspend(run), (result) => (history: History) => read(definition, result, history)),
    laws: laws.filter((law) => !except.includes(law)),
    maxAttempts: check.count(where, "maxAttempts", maxAttempts, 1),
    patience: new Patience(check.duration(where, "patience", patience))
  })
}
