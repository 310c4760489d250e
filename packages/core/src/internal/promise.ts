/** Runs async code as part of an attempt. */
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberId from "effect/FiberId"
import * as Failure from "../Failure.js"
import type { Usage } from "../Usage.js"
import { beginNow, call, type Request } from "./call.js"
import { type Live, withLive } from "./live.js"
import type { RunContext, Shortcut, Spec } from "./subagent.js"

/** What async code is given: a signal, and the ledger's notes as plain functions. */
export interface PromiseContext extends RunContext {
  /** Aborted on a timeout or an interruption. The result does not wait for code that ignores it. */
  readonly signal: AbortSignal
  readonly finding: (found: unknown) => void
  readonly progress: (done: number, total: number) => void
  readonly usage: (spent: Partial<Usage>) => void
  readonly checkpoint: (state: unknown) => void
  readonly heartbeat: () => void
}

class Context implements PromiseContext {
  readonly #live: Live
  readonly #context: RunContext
  readonly via: RunContext["via"]
  readonly finding = (found: unknown): void => this.#live.find(found)
  readonly progress = (done: number, total: number): void => this.#live.progress(done, total)
  readonly usage = (spent: Partial<Usage>): void => this.#live.report(spent)
  readonly checkpoint = (state: unknown): void => this.#live.save(state)
  readonly heartbeat = (): void => this.#live.timer.touch()

  constructor(live: Live, context: RunContext) {
    this.#live = live
    this.#context = context
    this.via = context.via
  }

  get previous(): RunContext["previous"] {
    return this.#context.previous
  }

  get signal(): AbortSignal {
    return this.#live.timer.signal
  }
}

/** An async function that is one ledger call, with the input as its query. */
export interface Async extends Pick<Request<unknown>, "kind" | "source" | "idempotent"> {
  readonly run: (input: never, context: PromiseContext) => PromiseLike<unknown>
  readonly classify: (error: unknown) => Failure.Failure
}

type Settle = (exit: Exit.Exit<unknown, Failure.Failure>) => void

const rejected = ({ classify }: Async, error: unknown): Exit.Exit<never, Failure.Failure> => {
  try {
    return Exit.fail(Failure.isFailure(error) ? error : classify(error))
  } catch (defect) {
    return Exit.die(defect)
  }
}

const invoke = (async: Async, live: Live, input: unknown, context: RunContext, settle: Settle): void => {
  const reject = (error: unknown): void => settle(rejected(async, error))
  try {
    // `Subagent.fromPromise` gives the input its type.
    Promise.resolve(async.run(input as never, new Context(live, context))).then(
      (value) => settle(Exit.succeed(value)),
      reject
    )
  } catch (error) {
    reject(error)
  }
}

const requestOf = ({ kind, source, idempotent }: Async, query: unknown): Request<never> => ({
  kind,
  source,
  idempotent,
  query
})

/** The function as a subagent's `run`. */
export const toRun =
  (async: Async): Spec["run"] =>
  (input, context) =>
    withLive((live) => {
      if (!live) return Effect.dieMessage("A subagent was run without an attempt")
      const work = Effect.async<unknown, Failure.Failure>((resume) => invoke(async, live, input, context, resume))
      return call(live, requestOf(async, input) as Request<Failure.Failure>, work) // It has no `classify`.
    })

/** The same without a fiber, which a promise does not need: it can neither hold up nor bring down its caller. */
export const toShortcut =
  (async: Async): Shortcut =>
  (live, input, context, end) => {
    let endCall = beginNow(live, requestOf(async, input))
    if (!endCall) return false
    const settle: Settle = (exit) => {
      const ending = endCall
      endCall = undefined
      if (ending) end(ending(exit))
    }
    live.timer.onStop = () => settle(Exit.interrupt(FiberId.none))
    invoke(async, live, input, context, settle)
    return true
  }
