/** Tasks that take their input from other tasks. A cycle cannot be written, since `Task.after` takes finished values. */
import * as Effect from "effect/Effect"
import * as Failure from "../Failure.js"
import * as check from "./check.js"
import { fromDefect, sanitize } from "./failures.js"
import type { Job } from "./job.js"
import { After } from "./task.js"

/** Gives each job its upstreams, and returns the jobs that wait on each. */
export const link = (where: string, jobs: ReadonlyArray<Job>): Map<Job, Array<Job>> => {
  const dependents = new Map<Job, Array<Job>>()
  if (!jobs.some(({ input }) => input instanceof After)) return dependents
  const byPlan = new Map(jobs.toReversed().map((job) => [job.plan, job]))
  for (const job of jobs) {
    if (!(job.input instanceof After)) continue
    job.upstreams = job.input.upstreams.map(([name, plan]) => {
      const upstream =
        byPlan.get(plan) ??
        check.reject(where, `"${job.key}" comes after "${name}", which is not a task of this fan-out. Add it`)
      dependents.set(upstream, dependents.get(upstream) ?? [])
      dependents.get(upstream)?.push(job)
      return [name, upstream]
    })
  }
  return dependents
}

/** A coordinator's own answer is no ground for evidence. */
export const serves = ({ outcome }: Job, dependent: Job): boolean =>
  outcome?._tag === "Delivered" || (outcome?._tag === "Answered" && dependent.grounding === "reasoning")

/** Whether an upstream has ended in a way that this job can never use. */
export const isDoomed = (job: Job): boolean =>
  job.upstreams.some(([, upstream]) => upstream.outcome && !serves(upstream, job))

/** Why the job cannot start, if an upstream is lacking. */
export const blockage = (job: Job): Failure.Failure | undefined => {
  const lacking = job.upstreams.map(([, upstream]) => upstream).filter((upstream) => !serves(upstream, job))
  const blocker = lacking.find(({ outcome }) => outcome) ?? lacking.find(({ failure }) => failure) ?? lacking[0]
  if (!blocker) return undefined
  const why = blocker.outcome?._tag === "Answered" ? "was answered without evidence" : "was not delivered"
  return Failure.make("permanent", {
    reason: "dependency",
    message: `It needs the task "${blocker.key}", which ${why}`
  })
}

/** Makes the job's input from its upstreams' results. */
export const resolve = (job: Job, after: After<unknown>): Effect.Effect<void, Failure.Failure> =>
  Effect.try({
    try: () => {
      const values = job.upstreams.map(([name, { outcome }]): [string, unknown] => [
        name,
        outcome?._tag === "Delivered" ? outcome.value : outcome?._tag === "Answered" ? outcome.answer : undefined
      ])
      job.input = after.toInput(Object.fromEntries(values))
    },
    catch: (defect) => {
      const failure = fromDefect(defect)
      return sanitize(
        Failure.make("crash", {
          reason: "defect",
          message: `Its Task.after function threw: ${failure.message}`,
          cause: defect
        }),
        job.secrets
      )
    }
  })
