/** Runs a subagent's own code for one attempt, and reads how it ended. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type { Attempt } from "../Attempt.js"
import * as Failure from "../Failure.js"
import * as Redact from "../Redact.js"
import { fromCause, fromDefect, sanitize } from "./failures.js"
import type { Ending } from "./ledger.js"
import type { Live } from "./live.js"
import { contextFor } from "./previous.js"
import type { Spec } from "./subagent.js"
import { toText } from "./text.js"

/** A value that does not fit the output schema. It is kept as a draft. */
class Misfit {
  readonly value: unknown
  readonly failure: Failure.Failure

  constructor(value: unknown, problem: string) {
    const message = `Its value does not fit the output schema: ${problem}`
    this.value = value
    this.failure = Failure.make("validation", { reason: "invalid_output", message })
  }
}

export const workOf = (
  live: Live,
  { run, decode }: Spec,
  input: unknown,
  earlier: ReadonlyArray<Attempt>
): Effect.Effect<unknown, Failure.Failure> => {
  const { setting, key, subagent, prompt } = live.terms
  const intercept = setting.hooks.attempt
  const own = Effect.suspend(() => run(input, contextFor(live, earlier)))
  const work = intercept ? Effect.suspend(() => intercept({ key, subagent, prompt }, own)) : own
  if (!decode) return work
  return Effect.flatMap(work, (value) =>
    Effect.catchAll(decode(value), (problem) => Effect.succeed(new Misfit(value, problem)))
  )
}

/** A failure that was raised outside any call is put down to the call that had just failed, or else to the subagent. */
const attemptedBy = (
  { ledger, terms }: Live,
  failure: Failure.Failure,
  wasStopped: boolean
): Failure.Fields["attempted"] => {
  const { last } = ledger
  const isToBlame = wasStopped ? last?.status === "interrupted" : last?.failure && failure.category !== "budget"
  return last && isToBlame
    ? { source: last.source, query: last.query }
    : { source: terms.subagent, query: terms.prompt }
}

const safe = (live: Live, input: unknown, raised: Failure.Failure): Failure.Failure => {
  // A subagent may state its work on the failure itself. A nested task's work is in the ledger already.
  if (live.ledger.children.length === 0) {
    raised.findings?.forEach((finding) => live.find(finding))
    live.ledger.progress ??= raised.progress
  }
  const found = Redact.find(toText(input))
  if (raised === live.ledger.last?.failure && found.length === 0) return raised
  const attempted = raised.attempted ?? attemptedBy(live, raised, raised === live.timer.stopped)
  // An error that was made from a call's failure is as spent as that was.
  const isSpent = !raised.attempted && raised.isRetryable && live.ledger.last?.failure?.exhausted
  return sanitize(raised, [...live.terms.secrets, ...found], isSpent ? { attempted, exhausted: true } : { attempted })
}

const read = (live: Live, input: unknown, exit: Exit.Exit<unknown, unknown>): Ending => {
  if (Exit.isFailure(exit)) {
    const stopped = Cause.isFailure(exit.cause) ? undefined : live.timer.stopped
    return { returned: false, draft: undefined, failure: safe(live, input, stopped ?? fromCause(exit.cause)) }
  }
  const { value } = exit
  // Work that overdrew its budget may have returned before it could be interrupted.
  const { stopped } = live.timer
  if (stopped?.category === "budget" && stopped.reason !== "deadline" && !(value instanceof Misfit)) {
    return { returned: true, draft: value, failure: safe(live, input, stopped) }
  }
  return value instanceof Misfit
    ? { returned: true, draft: value.value, failure: safe(live, input, value.failure) }
    : { returned: true, draft: value, failure: undefined }
}

/** It never throws, even on a failure whose fields a cast has made unreadable. */
export const endingOf = (live: Live, input: unknown, exit: Exit.Exit<unknown, unknown>): Ending => {
  try {
    return read(live, input, exit)
  } catch (defect) {
    return { returned: false, draft: undefined, failure: safe(live, input, fromDefect(defect)) }
  }
}
