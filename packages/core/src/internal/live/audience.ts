/** Those who listen to live events, and the writers that are open for them. */
import * as Context from "effect/Context"
import * as Option from "effect/Option"
import type { RunningAttempt } from "../attempt/running.js"
import { CurrentListener, type Listener, type Settled } from "../fanout/events.js"
import type { LiveEvent } from "./events.js"
import { AttemptWriter, type Outlet, type Writer } from "./writer.js"

class Audience implements Outlet {
  readonly #listener: (event: LiveEvent) => void
  readonly #outer: Audience | undefined
  /** By the key of their task. */
  readonly #open = new Map<string, ReadonlyArray<AttemptWriter>>()
  #turns = 0

  constructor(listener: (event: LiveEvent) => void, outer: Audience | undefined) {
    this.#listener = listener
    this.#outer = outer
  }

  nextTurn(): number {
    return this.#outer?.nextTurn() ?? ++this.#turns
  }

  emit(event: LiveEvent): void {
    this.#outer?.emit(event)
    try {
      this.#listener(event)
    } catch {
      // A listener must not change an outcome.
    }
  }

  writerFor(attempt: RunningAttempt): Writer {
    const { key, task, input } = attempt.spec
    this.#close(key, (writer) => {
      const { spec } = writer.attempt
      const isReplaced = writer.attempt !== attempt && spec.task === task && spec.input === input
      if (isReplaced) writer.close("The task is being tried again")
      return isReplaced
    })
    const writer = new AttemptWriter(attempt, this)
    this.#open.set(key, [...(this.#open.get(key) ?? []), writer])
    return writer
  }

  /** Whether an attempt's last words stand is known only after the audit, so its writer is closed by the outcome. */
  settle({ key, outcome }: Settled): void {
    this.#close(key, (writer) => {
      const { spec, supervisor } = writer.attempt
      // Two fan-outs may have a task of this key at the same time.
      const record = outcome.attempts.findLast((one) => one.subagent === spec.agent.name && one.prompt === spec.prompt)
      if (!record || !supervisor.hasEnded) return false
      writer.close(record.failure?.message)
      return true
    })
  }

  /** Forgets the writers of a key that `closes` has closed. */
  #close(key: string, closes: (writer: AttemptWriter) => boolean): void {
    const left = this.#open.get(key)?.filter((writer) => !closes(writer)) ?? []
    if (left.length > 0) this.#open.set(key, left)
    else this.#open.delete(key)
  }
}

export class CurrentAudience extends Context.Tag("@understudy/core/Audience")<CurrentAudience, Audience>() {}

/** Adds a listener to those that a context has. */
export const withAudience = <R>(
  context: Context.Context<R>,
  listener: (event: LiveEvent) => void
): Context.Context<R> => {
  const audience = new Audience(listener, Option.getOrUndefined(Context.getOption(context, CurrentAudience)))
  const outer = Option.getOrUndefined(Context.getOption(context, CurrentListener))
  const follow: Listener = (event, isHeld) => {
    if (event._tag === "Settled") audience.settle(event)
    outer?.(event, isHeld)
  }
  return context.pipe(Context.add(CurrentAudience, audience), Context.add(CurrentListener, follow))
}
