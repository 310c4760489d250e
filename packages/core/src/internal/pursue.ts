/** Attempts until one is delivered or no retry is left. */
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type { Attempt, Via } from "../Attempt.js"
import type * as Failure from "../Failure.js"
import { attempt, type Pursuit } from "./attempt.js"
import { fromDefect, sanitize } from "./failures.js"
import type { Job } from "./job.js"
import { Meter } from "./meter.js"
import { exhaust, Retries, sleepUntil } from "./retry.js"
import type { Spec } from "./subagent.js"
import { hasLanded } from "./work.js"

export interface Course {
  readonly agent: Spec
  readonly input: unknown
  readonly via: Via
  readonly hasFallback: boolean
  /** Which part of a split this is. */
  readonly part?: number
}

const retry = (
  pursuit: Pursuit,
  retries: Retries<never>,
  failed: Attempt,
  failure: Failure.Failure
): Effect.Effect<Attempt, Failure.Failure> => {
  const { job } = pursuit
  const next = hasLanded(failed) ? Effect.succeed(undefined) : retries.next(failure, failed.endedAt)
  const isOpen = job.run.journal && failure.isRetryable && !failure.exhausted && !hasLanded(failed)
  // The schedule takes its step in a replay too, so that it can go on from there.
  const decided = isOpen
    ? Effect.flatMap(next, (at) =>
        job.journalled(`${pursuit.prefix}retry/${pursuit.trail.length}`, Effect.succeed(at), at && failed.endedAt)
      )
    : next
  return Effect.flatMap(decided, (at) => {
    if (at === undefined) return Effect.fail(exhaust(failure))
    job.run.setting.emit?.({ _tag: "Retrying", key: job.path, failure, delay: Duration.millis(at - failed.endedAt) })
    return sleepUntil(job.run.journal?.isReadOnly ? 0 : at).pipe(
      Effect.flatMap(() => attempt(pursuit, "retry")),
      Effect.flatMap((made) => (made.failure ? retry(pursuit, retries, made, made.failure) : Effect.succeed(made)))
    )
  })
}

/** Gives the attempt whose value passed the audit. */
export const pursue = (
  job: Job,
  { agent, input, via, hasFallback, part }: Course
): Effect.Effect<Attempt, Failure.Failure> => {
  const { run } = job
  const { budget } = agent

  const pursuit: Pursuit = {
    job,
    agent,
    input,
    hasFallback,
    trail: part === undefined ? job.attempts : [],
    prefix: part === undefined ? "" : `part/${part}/`,
    meter: budget ? new Meter(`"${agent.name}"`, budget, run.meter) : run.meter,
    timeLeft: budget?.time ?? Infinity,
    deadline: run.deadline
  }
  if (via !== "answer") job.failure = undefined
  return Effect.flatMap(attempt(pursuit, via), (made) => {
    const { failure } = made
    if (!failure) return Effect.succeed(made)
    // A user's schedule is code that can throw, and that must cost no other task anything.
    return Effect.catchAllDefect(
      Effect.suspend(() => retry(pursuit, new Retries(agent.retry, pursuit.deadline), made, failure)),
      (defect) => Effect.fail(exhaust(sanitize(fromDefect(defect), job.secrets)))
    )
  })
}
