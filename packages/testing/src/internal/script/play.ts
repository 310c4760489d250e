/** Acts a step out, and notes how it ended. */
import type { Grounding } from "@understudy/core/Attempt"
import type * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Subagent from "@understudy/core/Subagent"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import type { Step } from "./parse.js"

/** How a call stands. One that is cut off, as a hang is by a timeout, is `interrupted`. */
export type Status = "running" | "succeeded" | "failed" | "interrupted"

export const statusOf = (exit: Exit.Exit<unknown, unknown>): Status =>
  Exit.isSuccess(exit) ? "succeeded" : Cause.isInterruptedOnly(exit.cause) ? "interrupted" : "failed"

export const failureOf = <E>(exit: Exit.Exit<unknown, E>): E | undefined =>
  Exit.isSuccess(exit) ? undefined : Option.getOrUndefined(Cause.failureOption(exit.cause))

/**
 * `Effect.never` holds a real timer, which a fiber that cannot be interrupted would keep for good. The unused argument
 * stops Effect from making an `AbortController`, which is slow.
 */
const hang = Effect.async<never>((_resume) => {})

/** A stack would only point here, and is slow to read through source maps. */
const die = Effect.die(Object.assign(new Error("Injected: die"), { stack: "Error: Injected: die" }))

const goWrong = (ending: Exclude<Step["ending"], "succeed">): Effect.Effect<never, Failure.Failure> =>
  ending === "hang" ? hang : ending === "die" ? die : Effect.fail(ending)

/** The items that a step finds, told apart by `label`. */
export const findingsOf = ({ findings }: Step, label: string): ReadonlyArray<string> =>
  findings === 0 ? [] : Array.from({ length: findings }, (_, index) => `item ${index + 1} of ${label}`)

/** Does `work` only if the step succeeds or lands. */
export const play = <A, R>(
  { delay, lands, ending }: Step,
  findings: ReadonlyArray<string>,
  work: Effect.Effect<A, Failure.Failure, R>
): Effect.Effect<A, Failure.Failure, R> => {
  const end = ending === "succeed" ? work : lands ? Effect.zipRight(work, goWrong(ending)) : goWrong(ending)
  const delayed = delay > 0 ? Effect.delay(end, delay) : end
  return findings.length > 0 ? Effect.zipRight(Effect.forEach(findings, Ledger.finding), delayed) : delayed
}

/** What kind of subagent to act as. */
export interface Role<G extends Grounding> extends Omit<Subagent.Options, "name"> {
  /** Default `"evidence"`. */
  readonly grounding?: G | undefined
  /** The ledger source, and so the circuit. Default: the name. */
  readonly source?: string | undefined
  /** Whether it changes the world. Default false. */
  readonly writes?: boolean | "idempotent" | undefined
}

/** Makes work the subagent's one ledger call. */
export type AsCall = <A>(work: Effect.Effect<A, Failure.Failure>) => Effect.Effect<A, Failure.Failure, Ledger.Ledger>

export const cast = <I, A, G extends Grounding>(
  name: string,
  role: Role<G>,
  act: (input: I, asCall: AsCall, context: Subagent.RunContext) => Effect.Effect<A, Failure.Failure, Ledger.Ledger>
): Subagent.Subagent<I, A, never, G> => {
  const { source = name, writes, grounding } = role
  const read = grounding === "reasoning" ? Ledger.consult : Ledger.observe
  const asCall = (input: I): AsCall =>
    writes ? Ledger.perform(source, input, { idempotent: writes === "idempotent" }) : read(source, input)
  const definition = {
    ...role,
    name,
    run: (input: I, context: Subagent.RunContext) => act(input, asCall(input), context)
  }
  const made = grounding === "reasoning" ? Subagent.reasoning(definition) : Subagent.make(definition)
  // The value of `grounding` picks the maker, and so `G`. With no `output`, the result is `A` itself.
  return made as Subagent.Subagent<I, unknown, never, Grounding> as Subagent.Subagent<I, A, never, G>
}
