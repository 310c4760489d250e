/** Makes a subagent that runs an SDK's own loop. */
import type { Attempt, Grounding } from "@understudy/core/Attempt"
import * as Classify from "@understudy/core/Classify"
import * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Live from "@understudy/core/Live"
import * as Subagent from "@understudy/core/Subagent"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as FiberSet from "effect/FiberSet"
import * as Hash from "effect/Hash"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { fromEither } from "../fromEither.js"
import { Run, type Saved } from "./run.js"
import { type Declared, type Options, settingsOf } from "./settings.js"

/** Runs the SDK's agent to its end, from a saved conversation if there is one. */
export type Drive = (run: Run, input: string, saved: Saved | undefined, signal: AbortSignal) => Promise<unknown>

const Checkpoint = Schema.Struct({
  /** A hash of the input, so that another task's conversation is never resumed. */
  subject: Schema.Number,
  turns: Schema.Number,
  messages: Schema.Array(Schema.Unknown),
  agent: Schema.optional(Schema.String)
})

/** A conversation that holds a tool's failure is not retried from where it was, as the model would not call it again. */
const wasCutShort = ({ failure, misses }: Attempt): boolean =>
  failure?.reason === "turns" ||
  (failure?.isRetryable === true && misses.every((miss) => miss.kind === "consult" || miss.waived !== undefined))

const resume = (name: string, subject: number, { previous, via }: Subagent.RunContext): Saved | undefined => {
  const last = previous.at(-1)
  if (via === "reroute" || via === "answer" || last?.subagent !== name || !wasCutShort(last)) return undefined
  const saved = last.checkpoint
  return Schema.is(Checkpoint)(saved) && saved.subject === subject ? saved : undefined
}

const isBlank = (value: unknown): boolean => value === undefined || (Predicate.isString(value) && value.trim() === "")

/** The callers' signatures state the value, the requirements and the grounding. */
export const subagent = (
  where: string,
  options: Options<Grounding, unknown>,
  tools: Declared & { readonly hasAny: boolean },
  drive: Drive
): Subagent.Subagent<string, never, never, never> => {
  const settings = settingsOf(where, options, tools)
  const { name, secrets, writes } = settings
  const run = Effect.fnUntraced(function* (input: unknown, context: Subagent.RunContext) {
    if (!Predicate.isString(input) || isBlank(input)) {
      const message = `The input of "${name}" must be text that is not empty`
      return yield* new Failure.ValidationError({ reason: "invalid_input", message })
    }
    const subject = Hash.string(input)
    const saved = resume(name, subject, context)
    const save = (now: Saved): Effect.Effect<void> => Ledger.checkpoint({ ...now, subject })
    if (saved) yield* save(saved)
    if (writes.length > 0) yield* Effect.addFinalizer(() => Ledger.madeNoWrite)
    const fork = yield* FiberSet.runtime(yield* FiberSet.make())<unknown>()
    const running = new Run(settings, yield* Live.writer, fork, { turns: saved?.turns ?? 0, save })
    const ended = yield* Effect.either(
      Effect.tryPromise({
        try: (signal) => drive(running, input, saved, signal),
        catch: (error) => Classify.error(error, { secrets })
      })
    )
    // A guardrail may trip beside a turn that fails, and a refusal rules out more recoveries than any other failure.
    const isGuarded = Either.isLeft(ended) && ended.left.reason === "refused" && ended.left.attempted === undefined
    if (running.ending && !isGuarded) return yield* Effect.failCause(running.ending)
    const value = yield* fromEither(ended)
    if (running.untold) return yield* running.untold
    if (!isBlank(value)) return value
    return yield* new Failure.ValidationError({ reason: "no_result", message: "The agent ended without an answer" })
  }, Effect.scoped)
  const { grounding = tools.hasAny ? "evidence" : "reasoning" } = options
  const definition = { ...options, output: undefined, run }
  return (grounding === "evidence" ? Subagent.make(definition) : Subagent.reasoning(definition)) as never
}
