/** Runs a coordinator once under given faults, and judges it. */
import { type AttemptInfo, type Hooks, Interceptor } from "@understudy/core/Interceptor"
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Predicate from "effect/Predicate"
import * as Runtime from "effect/Runtime"
import { reject, show } from "../check.js"
import type { Patience } from "../time/patience.js"
import { type Ending, simulate } from "../time/simulate.js"
import type { Naming } from "./attribution.js"
import type { Claim } from "./claims.js"
import * as conduct from "./conduct.js"
import { History } from "./history.js"
import type { Evidence, Judge, Law } from "./law.js"
import * as results from "./results.js"
import { type Call, type Scripts, World } from "./world.js"

type Reading = (history: History) => Pick<Evidence, "claims" | "complete">

/** A coordinator with its options checked and the type of its result erased. */
export interface Subject<R> extends Naming {
  /** Gives the reading of its result, so that a fault in the reading is not blamed on the coordinator. */
  readonly run: Effect.Effect<Reading, unknown, R>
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

export interface Judged {
  readonly violations: ReadonlyArray<Violation>
  readonly claims: ReadonlyArray<Claim>
  readonly calls: ReadonlyArray<Call>
}

const judges: Readonly<Record<Law, Judge>> = {
  "accounted-once": results.accountedOnce,
  "no-success-lost": results.noSuccessLost,
  "values-are-real": results.valuesAreReal,
  "no-futile-retry": conduct.noFutileRetry,
  "attempts-bounded": conduct.attemptsBounded,
  "waits-respected": conduct.waitsRespected,
  "no-needless-takeover": conduct.noNeedlessTakeover,
  "gaps-stated": results.gapsStated,
  "no-repeated-write": conduct.noRepeatedWrite,
  "nothing-left-running": conduct.nothingLeftRunning
}

/** More would only repeat the point. */
const MAX_VIOLATIONS = 3

const collapseOf = (ending: Ending<unknown>): string | undefined => {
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

const complainOf = ({ tasks }: Naming, { key, subagent, prompt }: AttemptInfo): never =>
  reject(
    "Laws",
    `${show(subagent)} ran with the key ${show(key)} and the input ${show(prompt)}, which name none of the tasks ` +
      `${show(tasks)}. Add it to tasks, or say which it is with taskOf`
  )

const judge = <R>(subject: Subject<R>, world: World, ending: Ending<Reading>): Judged => {
  if (world.stray) return complainOf(subject, world.stray)
  const ended = ending._tag === "ended" ? ending : undefined
  const { calls } = world
  const history = new History(calls)
  const said = ended && Exit.isSuccess(ended.exit) ? ended.exit.value(history) : { claims: [], complete: undefined }
  const evidence: Evidence = {
    tasks: subject.tasks,
    maxAttempts: subject.maxAttempts,
    repairs: subject.repairs,
    claims: said.claims,
    complete: said.complete,
    history,
    collapse: collapseOf(ending),
    unfinished: ended?.unfinished
  }
  const violations: Array<Violation> = []
  for (const law of subject.laws) {
    const limit = violations.length + MAX_VIOLATIONS
    for (const message of judges[law](evidence)) if (violations.push({ law, message }) === limit) break
  }
  return { violations, claims: said.claims, calls }
}

export const trial = <R>(subject: Subject<R>, scripts: Scripts): Effect.Effect<Judged, never, R> =>
  Effect.flatMap(Effect.runtime<R>(), (runtime) => {
    const outer = Context.get(runtime.context, Interceptor)
    const world = new World(subject, scripts)
    const hooks: Hooks = {
      call: outer.call,
      attempt: (info, work) => world.watch(info, outer.attempt?.(info, work) ?? work)
    }
    const { seed, patience } = subject
    return simulate(subject.run, Runtime.provideService(runtime, Interceptor, hooks), {
      clock: world.clock,
      seed,
      patience,
      explains: (jump) => world.explains(jump),
      onEnd: () => world.close()
    }).pipe(Effect.map((ending) => judge(subject, world, ending)))
  })
