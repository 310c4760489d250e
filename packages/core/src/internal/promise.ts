/** Runs async code as part of an attempt. */
import * as Effect from "effect/Effect"
import type { Usage } from "../Usage.js"
import type { Live } from "./live.js"
import type { RunContext } from "./subagent.js"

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
  readonly previous: RunContext["previous"]
  readonly via: RunContext["via"]
  readonly finding = (found: unknown): void => this.#live.find(found)
  readonly progress = (done: number, total: number): void => this.#live.progress(done, total)
  readonly usage = (spent: Partial<Usage>): void => this.#live.report(spent)
  readonly checkpoint = (state: unknown): void => this.#live.save(state)
  readonly heartbeat = (): void => this.#live.timer.touch()

  constructor(live: Live, previous: RunContext["previous"]) {
    this.#live = live
    this.previous = previous
    this.via = live.terms.via
  }

  get signal(): AbortSignal {
    return this.#live.timer.signal
  }
}

/** Fails with whatever the function throws or rejects with. */
export const awaited = <A>(
  live: Live,
  previous: RunContext["previous"],
  run: (context: PromiseContext) => PromiseLike<A>
): Effect.Effect<A, unknown> =>
  Effect.async((resume) => {
    const fail = (error: unknown): void => resume(Effect.fail(error))
    try {
      Promise.resolve(run(new Context(live, previous))).then((value) => resume(Effect.succeed(value)), fail)
    } catch (error) {
      fail(error)
    }
  })
