/** Runs a coordinator once under given faults, and judges it. */
import { type AttemptInfo, type Hooks, Interceptor } from "@understudy/core/Interceptor"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Predicate from "effect/Predicate"
import { reject, show } from "../check.js"
import type { Patience } from "../time/patience.js"
import { Shuffle } from "../time/shuffle.js"
import { type Ending, simulate } from "../time/simulate.js"
import type { TaskNames } from "./attribution.js"
import type { Claim } from "./claims.js"
import * as behaviourLaws from "./behaviourLaws.js"
import { History } from "./history.js"
import type { RunFacts, LawCheck, Law } from "./law.js"
import * as resultLaws from "./resultLaws.js"
import { type Call, type Scripts, Recording } from "./recording.js"

type ReadResult = (history: History) => Pick<RunFacts, "claims" | "complete">

/** A coordinator with its options checked and the type of its result erased. */
export interface CheckedCoordinator<R> extends TaskNames {
  /**
   * Gives a function that reads the result. It is called after the run, so that a throw in `claims` is not blamed on
   * the coordinator.
   */
  readonly run: Effect.Effect<ReadResult, unknown, R>
  readonly laws: ReadonlyArray<Law>
  readonly maxAttempts: number
  readonly repairs: ReadonlyArray<string> | undefined
  readonly seed: number
  readonly patience: Patience
}

/** One way in which a law was broken. */
export interface Violation {
  readonly law: Law
  readonly message: string
}

export interface CheckedRun {
  readonly violations: ReadonlyArray<Violation>
  readonly claims: ReadonlyArray<Claim>
  readonly calls: ReadonlyArray<Call>
}

const checks: Readonly<Record<Law, LawCheck>> = {
  "accounted-once": resultLaws.accountedOnce,
  "no-success-lost": resultLaws.noSuccessLost,
  "values-are-real": resultLaws.valuesAreReal,
  "no-futile-retry": behaviourLaws.noFutileRetry,
  "attempts-bounded": behaviourLaws.attemptsBounded,
  "waits-respected": behaviourLaws.waitsRespected,
  "no-needless-takeover": behaviourLaws.noNeedlessTakeover,
  "gaps-stated": resultLaws.gapsStated,
  "no-repeated-write": behaviourLaws.noRepeatedWrite,
  "nothing-left-running": behaviourLaws.nothingLeftRunning
}

/** The most violations that are listed for one law. */
const MAX_VIOLATIONS = 3

const whyNoResult = (ending: Ending<unknown>): string | undefined => {
  if (ending._tag !== "ended") {
    return ending._tag === "endless" ? "never ended" : "waited for what never came (if it is real work, raise patience)"
  }
  if (Exit.isSuccess(ending.exit)) return undefined
  const { cause } = ending.exit
  if (Cause.isInterruptedOnly(cause)) return "was interrupted"
  const error = Cause.squash(cause)
  const text = Predicate.isError(error) ? `${error.name} ${show(error.message)}` : show(error)
  return `${Cause.isFailure(cause) ? "failed" : "died"} with ${text}`
}

const rejectUnattributed = ({ tasks }: TaskNames, { key, subagent, prompt }: AttemptInfo): never =>
  reject(
    "Laws",
    `${show(subagent)} ran with the key ${show(key)} and the input ${show(prompt)}, which name none of the tasks ` +
      `${show(tasks)}. Add it to tasks, or say which it is with taskOf`
  )

const checkLaws = <R>(checked: CheckedCoordinator<R>, recording: Recording, ending: Ending<ReadResult>): CheckedRun => {
  if (recording.unattributed) return rejectUnattributed(checked, recording.unattributed)
  const ended = ending._tag === "ended" ? ending : undefined
  const { calls } = recording
  const history = new History(calls)
  const said = ended && Exit.isSuccess(ended.exit) ? ended.exit.value(history) : { claims: [], complete: undefined }
  const facts: RunFacts = {
    tasks: checked.tasks,
    maxAttempts: checked.maxAttempts,
    repairs: checked.repairs,
    claims: said.claims,
    complete: said.complete,
    history,
    noResult: whyNoResult(ending),
    unfinished: ended?.unfinished
  }
  const violations: Array<Violation> = []
  for (const law of checked.laws) {
    const limit = violations.length + MAX_VIOLATIONS
    for (const message of checks[law](facts)) if (violations.push({ law, message }) === limit) break
  }
  return { violations, claims: said.claims, calls }
}

export const runOnce = <R>(
  checked: CheckedCoordinator<R>,
  scripts: Scripts,
  shuffle: number | undefined
): Effect.Effect<CheckedRun, never, R> =>
  Effect.flatMap(Interceptor, (outer) => {
    const recording = new Recording(checked, scripts)
    const hooks: Hooks = {
      call: outer.call,
      attempt: (info, work) => recording.watch(info, outer.attempt?.(info, work) ?? work)
    }
    const { seed, patience } = checked
    return simulate(checked.run, {
      clock: recording.clock,
      seed,
      shuffle: shuffle === undefined ? undefined : new Shuffle(shuffle),
      patience,
      explains: (jump) => recording.explains(jump),
      onEnd: () => recording.close()
    }).pipe(
      Effect.provideService(Interceptor, hooks),
      Effect.map((ending) => checkLaws(checked, recording, ending))
    )
  })
