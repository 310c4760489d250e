/** Asks a person about a call, from inside the attempt that wants to make it. */
import * as Effect from "effect/Effect"
import * as Failure from "../../Failure.js"
import { identify, keysOf, writeKeyOf } from "../ledger/identity.js"
import { OpenCall } from "../ledger/openCall.js"
import { NOT_APPROVED } from "../report/work.js"
import type { AnyFiber } from "../runtime.js"
import { oneLine } from "../text/quote.js"
import { toSafeText, toText, withoutSecrets } from "../text/text.js"
import type { RunningAttempt } from "./running.js"

/**
 * A call that waits for a person's yes.
 *
 * @experimental
 */
export interface Call {
  readonly tool: string
  readonly arguments: unknown
  /** What the tool will be given, if its schema makes something else of the arguments, as by a default. */
  readonly decoded?: unknown
}

/** What a person is asked. */
export interface Question {
  /** The task's key, as `parent/child` if it is nested. */
  readonly key: string
  /** One line, without characters that drive a terminal if it is about a call. */
  readonly text: string
  /** What a no leaves: the turn limit, with the findings and usage so far, or the call that was not approved. */
  readonly failure: Failure.Failure
  /**
   * The call, whole, with the subagent's `secrets` masked. A question about a turn limit has none.
   *
   * @experimental
   */
  readonly call?: Call | undefined
}

/** Only `true` is a yes. A person who cannot be asked has said no, and is not waited for once the work is stopped. */
export const answerOf = (ask: Effect.Effect<boolean>): Effect.Effect<boolean> =>
  ask.pipe(
    Effect.map((answer) => answer === true),
    Effect.catchAllCause(() => Effect.succeed(false)),
    Effect.disconnect
  )

export const requestApproval = (
  fiber: AnyFiber,
  attempt: RunningAttempt,
  wanted: Call,
  kind: "read" | "write",
  ask: (question: Question) => Effect.Effect<boolean>
): Effect.Effect<void, Failure.Failure> => {
  const { secrets, spec, activity, ledger, stopped } = attempt
  if (stopped) return Effect.fail(stopped)
  const { key, agent, services } = spec
  const isChanged = "decoded" in wanted && writeKeyOf("", wanted.decoded) !== writeKeyOf("", wanted.arguments)
  const call: Call = {
    tool: toSafeText(wanted.tool, secrets),
    arguments: withoutSecrets(wanted.arguments, secrets),
    ...(isChanged && { decoded: withoutSecrets(wanted.decoded, secrets) })
  }
  const query = toSafeText(call.arguments, secrets)
  const reading = isChanged ? `, which the tool reads as ${toSafeText(call.decoded, secrets)}` : ""
  const text = oneLine(`${agent.name} wants to call ${call.tool} with ${query}${reading}. May it?`)
  const failure = Failure.make("business", {
    reason: "not_approved",
    message: "The call needs a person's approval and did not get it, so it was not made",
    attempted: { source: call.tool, query }
  })

  const asked = answerOf(Effect.suspend(() => ask({ key, text, failure, call })))
  // Like a wait for a source, it is not silence, spends none of the timeout and frees the slot.
  const waited = activity.waiting("source", OpenCall.around(fiber), asked)
  // A default may differ each time that it is made, so a stored answer goes by the arguments as they were written.
  const identity = identify(agent.name, toText([call.tool, call.arguments]))
  services.emit?.({ _tag: "Waiting", key, on: "approval", detail: text })
  return Effect.flatMap(attempt.answer({ identity, text }, waited), (isApproved) => {
    services.emit?.({ _tag: "Waiting", key, on: "nothing", detail: text })
    if (isApproved) return Effect.void
    // It has keys of its own, so that it neither hides a real call's miss nor is forgotten after a later yes.
    const keys = keysOf("observe", call.tool, { notApproved: query }, query)
    ledger.decline(ledger.begin(keys, "observe", call.tool, query), failure, NOT_APPROVED)
    ledger.noteDeclined(kind)
    attempt.changed()
    return Effect.fail(failure)
  })
}
