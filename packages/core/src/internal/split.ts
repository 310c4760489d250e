/** Runs the narrower parts of a task that was too large, and joins their arrays. */
import * as Effect from "effect/Effect"
import * as Failure from "../Failure.js"
import type { Job } from "./job.js"
import { pursue } from "./pursue.js"
import type { Spec } from "./subagent.js"
import { toText } from "./text.js"

const MAX_PARTS = 1_000

/** Why these parts will not do. No parts would deliver an empty list that nobody looked for. */
export const splitProblem = (input: unknown, parts: unknown): string | undefined => {
  if (!Array.isArray(parts) || parts.length === 0) return "it gave no inputs"
  if (parts.length > MAX_PARTS) return `it gave ${parts.length} inputs, and the limit is ${MAX_PARTS}`
  const whole = toText(input)
  return parts.some((part) => toText(part) === whole) ? "it gave the input that had just failed" : undefined
}

const notAnArray = (): Failure.Failure =>
  Failure.make("validation", { reason: "invalid_output", message: "A part of the split did not give an array" })

/** Every part runs to its end, so that one failed part leaves the others' items as findings. */
export const pursueParts = (
  job: Job,
  agent: Spec,
  parts: ReadonlyArray<unknown>
): Effect.Effect<ReadonlyArray<unknown>, Failure.Failure> =>
  Effect.partition(
    parts,
    (input, part) =>
      Effect.suspend(() => pursue(job, { agent, input, via: "split", hasFallback: false, part })).pipe(
        Effect.map(({ draft }) => draft),
        Effect.filterOrFail((draft): draft is Array<unknown> => Array.isArray(draft), notAnArray)
      ),
    { concurrency: "unbounded" }
  ).pipe(Effect.flatMap(([[failure], arrays]) => (failure ? Effect.fail(failure) : Effect.succeed(arrays.flat()))))
