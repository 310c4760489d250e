/** A fan-out in progress: first attempts, takeovers, and the deadline over both. */
import * as Context from "effect/Context"
import * as Deferred from "effect/Deferred"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type * as Fiber from "effect/Fiber"
import * as FiberId from "effect/FiberId"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import type { Attempt } from "../Attempt.js"
import type { Budget } from "../Budget.js"
import type { Failure } from "../Failure.js"
import type { Policy, Situation } from "../Policy.js"
import * as Recovery from "../Recovery.js"
import { UnsafeJournal } from "../UnsafeJournal.js"
import { runBranches, WINDOW } from "./branches.js"
import * as check from "./check.js"
import { blockage, isDoomed, link, resolve } from "./dependencies.js"
import { interrupted } from "./failures.js"
import { Job } from "./job.js"
import { allowance } from "./meter.js"
import type { Outcome } from "./outcome.js"
import { Permits } from "./permits.js"
import { pursue } from "./pursue.js"
import { Report } from "./report.js"
import { sleepUntil } from "./retry.js"
import { Run } from "./run.js"
import { seal } from "./seal.js"
import { Rescue } from "./takeover.js"
import { After, type Plan, planOf } from "./task.js"
import { outOfTime } from "./timer.js"

/** How a fan-out runs. */
export interface Options<R = never> {
  /** The most attempts running at once. One that is waiting does not count. Default 8. */
  readonly concurrency?: number | "unbounded" | undefined
  /** Chooses each recovery. Default `Policy.standard`. */
  readonly policy?: Policy<R> | undefined
  /** After this long, work is interrupted and the report says what was finished and found. */
  readonly deadline?: Duration.DurationInput | undefined
  /** What all the tasks together may spend. */
  readonly budget?: Budget | undefined
  /** Ends the fan-out early, as a deadline does, when this effect ends: on Ctrl-C, say. */
  readonly stopWhen?: Effect.Effect<unknown> | undefined
}

const mapTasks = <A>(where: string, tasks: unknown, f: (key: string, plan: Plan) => A): Array<A> => {
  const one = (key: string, task: unknown): A => f(key, planOf(where, key, task))
  if (Array.isArray(tasks)) return Array.from(tasks, (task, index) => one(String(index), task))
  const isRecord = Predicate.isRecord(tasks) && [Object.prototype, null].includes(Object.getPrototypeOf(tasks) as null)
  if (!isRecord) return check.reject(where, "the tasks must be a record or an array")
  return Object.keys(tasks).map((key) => one(key, tasks[key]))
}

export class Fanout {
  readonly run: Run
  readonly jobs: ReadonlyArray<Job>
  readonly #isArray: boolean
  readonly #slots: { readonly permits: Permits; readonly concurrency: number }
  readonly #policy: Policy | undefined
  readonly #stopWhen: Effect.Effect<unknown> | undefined
  readonly #dependents: ReadonlyMap<Job, ReadonlyArray<Job>>
  readonly #finishing = new Map<Job, Deferred.Deferred<void>>()

  /** Throws if anything is invalid, before any task runs. */
  constructor(
    where: string,
    fiber: Fiber.RuntimeFiber<unknown, unknown>,
    tasks: unknown,
    options: Options<unknown> = {}
  ) {
    const concurrency =
      options.concurrency === "unbounded"
        ? Number.MAX_SAFE_INTEGER
        : (check.count(where, "concurrency", options.concurrency) ?? 8)
    const budget = allowance(where, options.budget)
    const within = Math.min(check.duration(where, "deadline", options.deadline) ?? Infinity, budget?.time ?? Infinity)
    const journal = Option.getOrUndefined(Context.getOption(fiber.currentContext, UnsafeJournal))
    const permits = new Permits(concurrency)
    this.#slots = { permits, concurrency }
    this.#policy = check.callback(where, "policy", options.policy) as Policy | undefined // `R` is the caller's.
    this.#stopWhen = options.stopWhen
    this.#isArray = Array.isArray(tasks)
    this.run = new Run(fiber, { permits, budget, within, journal })
    this.jobs = mapTasks(where, tasks, (key, plan) => new Job(this.run, key, plan))
    this.#dependents = link(where, this.jobs)
  }

  /** Runs every job as far as its retries go, and then `onFailure`, without waiting for its siblings. */
  start(onFailure: (job: Job) => Effect.Effect<unknown>): Effect.Effect<void> {
    const branch = (job: Job, done: () => void): Effect.Effect<Outcome, Failure> =>
      Effect.matchEffect(this.#begin(job), {
        onSuccess: (made) => {
          const outcome = job.deliver(made.subagent, made.draft)
          done()
          return Effect.succeed(outcome)
        },
        onFailure: (failure) => {
          job.failure = failure
          return Effect.zipRight(Effect.map(onFailure(job), done), Effect.fail(failure))
        }
      })
    const { alarm, instruments } = this.run.setting
    const branches = alarm.during(runBranches(this.jobs, this.#dependents, this.#slots, branch))
    return this.inTime(instruments ? instruments.fanout(this.jobs.length, branches) : branches, this.jobs)
  }

  /** Takes a failed job over, once, however many ask. */
  finish(job: Job): Effect.Effect<void> {
    return Effect.uninterruptibleMask((restore) => {
      if (job.outcome) return Effect.void
      const underWay = this.#finishing.get(job)
      if (underWay) return restore(Deferred.await(underWay))
      const finished = Deferred.unsafeMake<void>(FiberId.none)
      this.#finishing.set(job, finished)
      return restore(Effect.suspend(() => this.#takeOver(job))).pipe(
        Effect.ensuring(Effect.zipRight(Job.windUp([job]), Deferred.succeed(finished, undefined))),
        Effect.asVoid
      )
    })
  }

  finishAll(jobs: ReadonlyArray<Job>): Effect.Effect<void> {
    const concurrency = this.#slots.concurrency + WINDOW
    return Effect.forEach(jobs, (job) => this.finish(job), { concurrency, discard: true })
  }

  /** Runs work until the deadline or `stopWhen`. If either comes, or the caller leaves, `jobs` end with what they have. */
  inTime(work: Effect.Effect<unknown>, jobs: ReadonlyArray<Job>): Effect.Effect<void> {
    const { run } = this
    const abandon = Job.windUp(jobs)
    const halts = [
      run.deadline < Infinity && !run.journal ? Effect.map(sleepUntil(run.deadline), outOfTime) : undefined,
      this.#stopWhen &&
        Effect.map(Effect.exit(this.#stopWhen), () => interrupted("The run was stopped before the task finished"))
    ].filter((halt) => halt !== undefined)
    const halted = Effect.map(Effect.raceAll(halts), (why) => void (run.halted ??= why))
    return Effect.suspend(() =>
      run.halted ? Effect.void : halts.length === 0 ? work : Effect.raceFirst(work, halted)
    ).pipe(
      Effect.flatMap(() => (run.halted ? abandon : Effect.void)),
      Effect.onError(() => abandon)
    )
  }

  situation(job: Job): Situation {
    const failure =
      job.failure ?? (job.outcome && "failure" in job.outcome ? job.outcome.failure : this.run.interruption)
    const situation = new Rescue(job, failure).situation()
    return job.outcome || job.input instanceof After ? { ...situation, allowed: [Recovery.Stop()] } : situation
  }

  report(): Report {
    const outcomes = this.jobs.map((job) => job.abandon())
    return new Report(seal, outcomes, this.#isArray)
  }

  #begin(job: Job): Effect.Effect<Attempt, Failure> {
    const { agent, fallbacks } = job.plan
    const first = (): Effect.Effect<Attempt, Failure> =>
      pursue(job, { agent, input: job.input, via: "first", hasFallback: fallbacks.length > 0 })
    if (!(job.input instanceof After)) return first()
    const blocked = blockage(job)
    return blocked ? Effect.fail(blocked) : Effect.flatMap(resolve(job, job.input), first)
  }

  #takeOver(job: Job): Effect.Effect<Outcome> {
    const failure = job.failure ?? this.run.interruption
    if (!(job.input instanceof After)) return new Rescue(job, failure).run(this.#policy)
    // The job has no input. It may yet get one, if its upstreams' own takeovers are still to run.
    if (isDoomed(job) || failure.reason !== "dependency") return Effect.succeed(job.giveUp(blockage(job) ?? failure))
    return this.finishAll(job.upstreams.map(([, upstream]) => upstream)).pipe(
      Effect.flatMap(() => this.#begin(job)),
      Effect.matchEffect({
        onSuccess: (made) => Effect.succeed(job.deliver(made.subagent, made.draft)),
        onFailure: (failed) => {
          job.failure = failed
          return this.#takeOver(job)
        }
      })
    )
  }
}
