/** A finished run of one of Claude Code's own subagents, as a task that goes through the ledger and the audit. */
import type { Grounding } from "@understudy/core/Attempt"
import type { Failure } from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Redact from "@understudy/core/Redact"
import * as Subagent from "@understudy/core/Subagent"
import * as Task from "@understudy/core/Task"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schedule from "effect/Schedule"
import { type Env, secretsOf } from "../command/launch.js"
import { excerpt } from "../command/output.js"
import { fromEither } from "../fromEither.js"
import { Calls } from "./calls.js"
import { type Ending, stepsOf } from "./claudeSaved.js"
import { failureOfKind } from "./errors.js"
import { Transcript } from "./transcript.js"

/**
 * A run of one of Claude Code's own subagents.
 *
 * @experimental
 */
export interface Saved {
  /** Its agent type. */
  readonly name: string
  readonly prompt: string
  /** The text of its `agent-ID.jsonl`. */
  readonly transcript: string
  readonly ending: Ending
  /** Default `"evidence"`. */
  readonly grounding?: Grounding | undefined
  /** The variables that it ran with. The credentials among them are masked. */
  readonly env?: Env | undefined
}

const noAnswer = (): Failure => failureOfKind(["validation", "no_result"], "It ended without an answer")

const record = (saved: Saved, secrets: ReadonlyArray<Redact.Secret>): Effect.Effect<string, Failure, Ledger.Ledger> =>
  Effect.gen(function* () {
    const transcript = new Transcript(new Calls(undefined, secrets), undefined)
    const now = yield* Clock.currentTimeMillis
    for (const step of stepsOf(saved.transcript, saved.ending, now, secrets)) yield* transcript.note(step)
    // `Transcript` leaves the first turn to its caller.
    if (transcript.turns > 0) yield* Ledger.usage({ turns: 1 })
    const result = Either.filterOrLeft(transcript.result ?? Either.right(""), (text) => text.trim() !== "", noAnswer)
    if (Either.isLeft(result) && transcript.lastText.trim()) {
      yield* Ledger.finding({ unfinished: excerpt(transcript.lastText, secrets) })
    }
    return yield* fromEither(result)
  })

export const replay = (saved: Saved): Task.Task<string> => {
  const { name, prompt, env } = saved
  const secrets = Object.freeze(secretsOf({ env, secrets: Redact.find(prompt) }))
  const definition = { name, secrets, retry: Schedule.stop, run: (_: string) => record(saved, secrets) }
  return saved.grounding === "reasoning"
    ? Task.reasoning(Subagent.reasoning(definition), prompt)
    : Task.make(Subagent.make(definition), prompt)
}
