/** Runs an async function as an attempt that makes one ledger call. */
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type { Grounding } from "../../Attempt.js"
import * as Failure from "../../Failure.js"
import type { Usage } from "../../Usage.js"
import type { RunContext, SubagentSpec } from "../definition/subagent.js"
import { call } from "../ledger/call.js"
import type { Request } from "../ledger/openCall.js"
import { withFiber } from "../runtime.js"
import { currentAttempt, type RunningAttempt } from "./running.js"

/** What async code is given: a signal, and the ledger's notes as plain functions. */
export interface PromiseContext extends RunContext {
  /** Aborted on a timeout or an interruption. Code that has not ended within the subagent's `grace` is left behind. */
  readonly signal: AbortSignal
  /**
   * Keeps a piece of work, so that it is reported even if the attempt fails.
   *
   * @example
   * ```ts
   * import { Subagent } from "@understudy/core"
   *
   * declare const fetchPage: (url: string) => Promise<string>
   *
   * const reader = Subagent.fromPromise({
   *   name: "reader",
   *   run: async (urls: ReadonlyArray<string>, { finding, progress }) => {
   *     const pages: Array<string> = []
   *     for (const url of urls) {
   *       const page = await fetchPage(url)
   *       finding(page)
   *       progress(pages.push(page), urls.length)
   *     }
   *     return pages
   *   }
   * })
   * ```
   */
  readonly finding: (found: unknown) => void
  /**
   * Says how far the work has come. A value returned short of the total is not delivered.
   *
   * @example
   * ```ts
   * import type { Subagent } from "@understudy/core"
   *
   * const afterFile = ({ progress }: Subagent.PromiseContext, done: number) => progress(done, 20)
   * ```
   */
  readonly progress: (done: number, total: number) => void
  /**
   * Adds to what the attempt has spent. `tokens` defaults to input plus output.
   *
   * @example
   * ```ts
   * import type { Subagent } from "@understudy/core"
   *
   * const afterTurn = ({ usage }: Subagent.PromiseContext) => usage({ inputTokens: 1_200, outputTokens: 300 })
   * ```
   */
  readonly usage: (spent: Partial<Usage>) => void
  /**
   * Saves state that a later attempt can go on from, as `previous[i].checkpoint`. Reports never show it.
   *
   * @example
   * ```ts
   * import type { Subagent } from "@understudy/core"
   *
   * const afterPage = ({ checkpoint }: Subagent.PromiseContext, cursor: string) => checkpoint({ cursor })
   * ```
   */
  readonly checkpoint: (state: unknown) => void
  /**
   * Gives a sign of life, which keeps `idleTimeout` away.
   *
   * @example
   * ```ts
   * import { Subagent } from "@understudy/core"
   *
   * declare const build: (target: string, onLine: () => void) => Promise<string>
   *
   * const builder = Subagent.fromPromise({
   *   name: "build",
   *   run: (target: string, { heartbeat }) => build(target, heartbeat)
   * })
   * ```
   */
  readonly heartbeat: () => void
}

const getSignal = Symbol("getSignal")

/** All contexts share this getter. V8 keeps a new getter until its next full collection, and the attempt with it. */
const signal: PropertyDescriptor = {
  enumerable: true,
  configurable: true,
  get(this: { readonly [getSignal]: () => AbortSignal }): AbortSignal {
    return this[getSignal]()
  }
}

/** The function's call has done part of its work, so it is not simply made again. */
const working = (attempt: RunningAttempt): RunningAttempt => {
  attempt.activity.noteWork()
  return attempt
}

/** Every member is the object's own, so that `{ ...context }` keeps them all. */
const contextFor = (attempt: RunningAttempt, { via, previous }: RunContext): PromiseContext => {
  const context: Omit<PromiseContext, "signal"> & Record<typeof getSignal, () => AbortSignal> = {
    via,
    previous,
    finding: (found) => working(attempt).addFinding(found),
    progress: (done, total) => (done > 0 ? working(attempt) : attempt).setProgress(done, total),
    usage: (spent) => attempt.reportUsage(spent),
    checkpoint: (state) => working(attempt).saveCheckpoint(state),
    heartbeat: () => attempt.supervisor.heartbeat(),
    [getSignal]: () => attempt.supervisor.signal
  }
  return Object.defineProperty(context, "signal", signal) as typeof context & PromiseContext // It now has `signal`.
}

/** An async function that is one ledger call, with the input as its query. */
export interface AsyncFunction extends Pick<Request, "kind" | "source" | "idempotent"> {
  readonly run: (input: never, context: PromiseContext) => PromiseLike<unknown>
  readonly classify: (error: unknown) => Failure.Failure
  readonly grounding: Grounding
}

/** Runs async code for an attempt, which then gives it its grace if it is stopped. */
export const invoke = <A>(
  attempt: RunningAttempt,
  run: () => PromiseLike<A>,
  classify: AsyncFunction["classify"]
): Effect.Effect<A, Failure.Failure> =>
  Effect.async((resume) => {
    const settle = (result: Effect.Effect<A, Failure.Failure>): void => {
      resume(result)
      attempt.supervisor.promiseSettled()
    }
    // `classify` runs on the fiber, where a throw is this attempt's defect and not an unhandled rejection.
    const reject = (error: unknown): void => settle(Effect.failSync(() => classify(error)))
    attempt.supervisor.promiseBegan()
    try {
      Promise.resolve(run()).then((value) => settle(Exit.succeed(value)), reject)
    } catch (error) {
      reject(error)
    }
  })

/** A source may have nothing to say, but blank text from a model is no answer. */
const unlessBlank = (value: unknown): Effect.Effect<unknown, Failure.Failure> =>
  typeof value === "string" && value.trim() === ""
    ? Effect.fail(Failure.make("validation", { reason: "no_result", message: "It returned blank text" }))
    : Effect.succeed(value)

/** The function as a subagent's `run`. */
export const toRun =
  (asyncFunction: AsyncFunction): SubagentSpec["run"] =>
  (query, context) =>
    withFiber((fiber) => {
      const attempt = currentAttempt.of(fiber)
      if (!attempt) return Effect.dieMessage("A subagent was run without an attempt")
      const { run, classify, kind, source, idempotent, grounding } = asyncFunction
      // `Subagent.fromPromise` gives the input its type.
      const work = invoke(attempt, () => run(query as never, contextFor(attempt, context)), classify)
      const made = call(fiber, attempt, { kind, source, idempotent, query }, work)
      return grounding === "reasoning" ? Effect.flatMap(made, unlessBlank) : made
    })
