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
  readonly heartbeat: () => void
}

/** Making a signal costs a tenth of a whole attempt, so it waits until it is asked for. */
class Context implements PromiseContext {
  readonly #live: Live
  #controller: AbortController | undefined
  readonly previous: RunContext["previous"]

  constructor(live: Live, previous: RunContext["previous"]) {
    this.#live = live
    this.previous = previous
  }

  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal
  }
  readonly finding = (found: unknown): void => this.#live.find(found)
  readonly progress = (done: number, total: number): void => this.#live.progress(done, total)
  readonly usage = (spent: Partial<Usage>): void => this.#live.report(spent)
  readonly heartbeat = (): void => this.#live.timer.touch()

  abort(): void {
    ;(this.#controller ??= new AbortController()).abort()
  }
}

/** Fails with whatever the function throws or rejects with. */
export const awaited = <A>(
  live: Live,
  previous: RunContext["previous"],
  run: (context: PromiseContext) => PromiseLike<A>
): Effect.Effect<A, unknown> =>
  Effect.async((resume) => {
    const context = new Context(live, previous)
    new Promise<A>((resolve) => resolve(run(context))).then(
      (value) => resume(Effect.succeed(value)),
      (error: unknown) => resume(Effect.fail(error))
    )
    return Effect.sync(() => context.abort())
  })
