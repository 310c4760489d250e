/** Makes the tool calls of one turn, and saves each result as soon as it exists. */
import type * as Attempt from "@understudy/core/Attempt"
import * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import type * as Live from "@understudy/core/Live"
import * as Redact from "@understudy/core/Redact"
import * as Wire from "@understudy/core/Wire"
import * as Effect from "effect/Effect"
import * as Hash from "effect/Hash"
import * as Option from "effect/Option"
import * as Conversation from "./conversation.js"
import type { Call } from "./conversation.js"
import { isContent } from "./content.js"
import { clip, ends, toText } from "../text.js"
import { type Result, textOf, withMedia } from "./result.js"
import type { Settings } from "./settings.js"
import { type Called, invoke, mistaken } from "./tool.js"

const CONCURRENCY = 8

/** The most characters that say which calls gave only a part. */
const MAX_PARTIAL = 1_000

/** The conversation of a running attempt. */
export interface ConversationState {
  /** The agent's secrets and those that its tools have declared so far, which are masked in tool results. */
  readonly secrets: () => ReadonlyArray<Redact.Secret>
  readonly live: Live.Writer
  readonly current: () => Conversation.Conversation
  readonly update: (change: (now: Conversation.Conversation) => Conversation.Conversation) => Effect.Effect<void>
}

const writes = ({ tools }: Settings<unknown>, { name }: Call): boolean | "idempotent" =>
  tools.find((tool) => tool.name === name)?.writes ?? false

/** A tool that is no longer listed may have been a write. */
const hasWritten = ({ tools }: Settings<unknown>, { name, result }: Call): boolean =>
  result?.status === "ok" && !result.madeNoWrite && tools.find((tool) => tool.name === name)?.writes !== false

/** Whether the agent has a tool that writes, and no call of one has written. */
export const madeNoWrite = (settings: Settings<unknown>, conversation: Conversation.Conversation): boolean =>
  settings.tools.some((tool) => tool.writes) &&
  !Conversation.callsOf(conversation).some((call) => hasWritten(settings, call))

const polls = ({ tools }: Settings<unknown>, { name }: Call): boolean =>
  tools.some((tool) => tool.name === name && tool.polls)

const asks = ({ tools }: Settings<unknown>, { name }: Call): boolean =>
  tools.some((tool) => tool.name === name && tool.asks)

/** Only the latest write counts: after a different one a repeat may be intended, as when tests run after each edit. */
const repeatsLastWrite = (settings: Settings<unknown>, earlier: ReadonlyArray<Call>, call: Call): boolean => {
  if (writes(settings, call) !== true || polls(settings, call)) return false
  const last = earlier.findLast((one) => hasWritten(settings, one))
  return last !== undefined && Conversation.signature(last) === Conversation.signature(call)
}

const make = <R>(
  settings: Settings<R>,
  state: ConversationState,
  call: Call
): Effect.Effect<Called, never, R | Ledger.Ledger> => {
  state.live.toolCall(call)
  const tool = settings.tools.find(({ name }) => name === call.name)
  const name = clip(call.name.trim(), 100) || "unnamed"
  if (name === settings.endings.finish?.name) {
    return mistaken(name, call.arguments, `Call ${name} by itself, once you have seen the other calls' results`)
  }
  if (!tool) {
    const known = settings.offered.map(({ name }) => name).join(", ") || "none"
    return mistaken(name, call.arguments, `There is no tool named ${JSON.stringify(name)}. The tools are: ${known}`)
  }
  const args = Conversation.argumentsOf(call)
  if (Option.isNone(args)) return mistaken(name, call.arguments, "The arguments are not a JSON object")
  if (!repeatsLastWrite(settings, Conversation.callsOf(state.current()), call))
    return tool[invoke](args.value, settings.retry)
  const message = "This same write has just been made, so it was not made again. Use its result"
  const failure = new Failure.PermanentError({ reason: "precondition", message })
  return Effect.as(mistaken(name, call.arguments, message), { _tag: "Failed", failure })
}

const resultOf = (
  secrets: ReadonlyArray<Redact.Secret>,
  maxResultLength: number,
  call: Call,
  called: Called,
  parts: ReadonlyArray<Attempt.Call>
): Result => {
  const gistOf = (outcome: string): number => Hash.string(`${Conversation.signature(call)}\0${outcome}`)
  const shown = (value: unknown): string => clip(Redact.known(toText(value), secrets), maxResultLength)
  switch (called._tag) {
    case "Mistaken":
      return { status: "mistaken", text: shown(`The call was not made. ${called.problem}`), omitted: 0, gist: 0 }
    case "Failed": {
      // The findings go last, so that a cut takes them and not the cause.
      const { partialResults, ...error } = Wire.toolError(called.failure)
      const gist = gistOf(`${called.failure.category}/${called.failure.reason}`)
      const result: Result = { status: "failed", text: shown({ ...error, partialResults }), omitted: 0, gist }
      return called.failure.reason === "not_approved" ? { ...result, notApproved: true } : result
    }
    case "Returned": {
      const { value } = called
      const whole = Redact.known(isContent(value) ? String(value) : toText(value), secrets)
      const { start, omitted, end } = ends(whole, maxResultLength)
      const signs = parts.map(({ query, partial = "" }) => `From ${JSON.stringify(clip(query, 200))}: ${partial}.`)
      const result: Result = {
        status: "ok",
        text: start,
        omitted,
        ...(end && { end }),
        ...(called.madeNoWrite && { madeNoWrite: true }),
        ...(parts.length > 0 && { partial: clip(Redact.known(signs.join(" "), secrets), MAX_PARTIAL) }),
        gist: gistOf(whole)
      }
      return isContent(value) && value.media().length > 0 ? withMedia(result, value.media()) : result
    }
  }
}

/** A value that has files, or had to be masked or cut, is kept as the text that the model saw. */
const findingOf = (call: Call, value: unknown, result: Result): unknown => ({
  tool: call.name,
  arguments: Option.getOrUndefined(Conversation.argumentsOf(call)),
  result: toText(value) === result.text ? value : textOf(result)
})

/** These end the task. A model that was told of them might work around a refusal, or repeat a write in other words. */
const isFinal = ({ category, reason, landed }: Failure.Failure): boolean =>
  landed === true || (category === "business" && reason === "refused")

const loopIn = (settings: Settings<unknown>, conversation: Conversation.Conversation): Failure.Failure | undefined => {
  const call = Conversation.looping(conversation, (one) => polls(settings, one))
  const times = Conversation.MAX_REPEATS
  return (
    call &&
    new Failure.BudgetError({
      reason: "loop",
      message: `It made the same call to ${call.name} ${times} times, and learned nothing new`,
      attempted: { source: call.name, query: call.arguments }
    })
  )
}

/** Reads run side by side. A turn with a write, a question or a repeated call runs in order. */
export const run = <R>(
  settings: Settings<R>,
  state: ConversationState
): Effect.Effect<void, Failure.Failure, R | Ledger.Ledger> =>
  Effect.gen(function* () {
    const calls = state.current().exchanges.at(-1)?.calls ?? []
    const inOrder =
      calls.some((call) => writes(settings, call) || asks(settings, call)) ||
      new Set(calls.map(Conversation.signature)).size < calls.length
    let stop: Failure.Failure | undefined

    const keep = Effect.fnUntraced(function* (
      call: Call,
      index: number,
      called: Called,
      parts: ReadonlyArray<Attempt.Call>
    ) {
      const result = resultOf(state.secrets(), settings.maxResultLength, call, called, parts)
      yield* state.update((now) => Conversation.withResult(now, index, result))
      state.live.toolResult({ id: call.id, result: textOf(result), isError: result.status !== "ok" })
      if (called._tag === "Returned" && !called.isRecorded) yield* Ledger.finding(findingOf(call, called.value, result))
      if (called._tag === "Failed" && isFinal(called.failure)) stop ??= called.failure
      if (inOrder) stop ??= loopIn(settings, state.current())
    })
    const one = (call: Call, index: number): Effect.Effect<void, never, R | Ledger.Ledger> =>
      Effect.uninterruptibleMask((restore) =>
        call.result || stop
          ? Effect.void
          : Effect.flatMap(Ledger.withParts(restore(make(settings, state, call))), ([called, parts]) =>
              keep(call, index, called, parts)
            )
      )

    yield* Effect.forEach(calls, one, { concurrency: inOrder ? 1 : CONCURRENCY, discard: true })
    const failure = stop ?? loopIn(settings, state.current())
    if (failure) return yield* failure
  })
