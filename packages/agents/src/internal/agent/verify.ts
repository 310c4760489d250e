/** The user's own check of an answer. */
import type { Failure } from "@understudy/core/Failure"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import { clip } from "../text.js"
import { argumentsOf, callsOf, type Conversation } from "./conversation.js"
import { textOf } from "./result.js"
import type { Arguments } from "./tool.js"

/**
 * What an answer can be held against.
 *
 * @experimental
 */
export interface Work {
  /** The text of the agent's input. */
  readonly input: string
  /** The calls that succeeded, in order, each with its result as the model was shown it. */
  readonly calls: ReadonlyArray<{ readonly tool: string; readonly arguments: Arguments; readonly result: string }>
}

/** As for `Schema.filter`: `true` or `undefined` accepts, `false` rejects, and a string rejects and says why. */
export type Verdict = boolean | string | undefined

/**
 * Judges an answer. If it fails, so does the task.
 *
 * @experimental
 */
export type Verify<A, R = never> = (answer: A, work: Work) => Verdict | Effect.Effect<Verdict, Failure, R>

const MAX_REASON = 4_000

const NO_PROMISE = "verify gave a promise, which is not waited for. Wrap it in Effect.promise"

const workOf = (input: string, conversation: Conversation): Work => ({
  input,
  calls: callsOf(conversation).flatMap((call) =>
    call.result?.status === "ok"
      ? { tool: call.name, arguments: Option.getOrElse(argumentsOf(call), () => ({})), result: textOf(call.result) }
      : []
  )
})

/** What the model is to be told, if the check rejects its answer. */
export const rejection = <A, R>(
  verify: Verify<A, R>,
  answer: A,
  input: string,
  conversation: Conversation
): Effect.Effect<string | undefined, Failure, R> =>
  Effect.gen(function* () {
    const given = verify(answer, workOf(input, conversation))
    const verdict = Effect.isEffect(given) ? yield* given : given
    if (verdict === true || verdict === undefined) return undefined
    if (Predicate.isPromiseLike(verdict)) return yield* Effect.dieMessage(NO_PROMISE)
    const why = Predicate.isString(verdict) && verdict.trim() !== "" ? `: ${clip(verdict, MAX_REASON)}` : "."
    return `A check rejected your answer${why}\nPut that right, and answer again.`
  })
