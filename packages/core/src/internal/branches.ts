/** Runs a fan-out's jobs on `Effect.partition`, one partition for each subagent. */
import * as Effect from "effect/Effect"
import * as Queue from "effect/Queue"
import { serves } from "./dependencies.js"
import type { Job } from "./job.js"
import type { Permits } from "./permits.js"

/**
 * How many branches of one subagent may be waiting (for a permit, a backoff, a circuit or an approval) beside those that run. A
 * fiber for every task would cost gigabytes at 100,000 tasks.
 */
export const WINDOW = 128

/** The most that the windows of all the subagents add up to. */
const ALL_WINDOWS = 1_024

/** Subagents beyond this many share partitions. */
const MAX_GROUPS = 64

interface Group {
  readonly independent: Array<Job>
  dependents: number
}

/**
 * Gives every job to `branch` once, a dependent one when its upstreams are served or one of them has failed. A
 * dependent job is not tied to a place in its partition: each place takes whichever job is ready, so a job that is
 * still waiting never blocks one that is not. A branch calls `done` just before it ends.
 */
export const runBranches = <A, E>(
  jobs: ReadonlyArray<Job>,
  dependentsOf: ReadonlyMap<Job, ReadonlyArray<Job>>,
  { permits, concurrency }: { readonly permits: Permits; readonly concurrency: number },
  branch: (job: Job, done: () => void) => Effect.Effect<A, E>
): Effect.Effect<Array<[failed: Array<E>, succeeded: Array<A>]>> =>
  Effect.gen(function* () {
    const groups: Array<Group> = []
    const byName = new Map<string, Group>()
    const ready = new Map<string, Queue.Queue<Job>>()
    const queues = new Map<Group, Queue.Queue<Job>>()
    const pending = new Map<Job, number>()

    for (const job of jobs) {
      const group =
        byName.get(job.subagent) ?? (groups[byName.size % MAX_GROUPS] ??= { independent: [], dependents: 0 })
      byName.set(job.subagent, group)
      if (job.upstreams.length === 0) {
        group.independent.push(job)
        permits.opened(job.subagent)
        continue
      }
      group.dependents++
      pending.set(job, job.upstreams.length)
      const queue = queues.get(group) ?? (yield* Queue.unbounded<Job>())
      queues.set(group, queue)
      ready.set(job.subagent, queue)
      const detail = job.upstreams.map(([, { key }]) => key).join(", ")
      job.run.setting.emit?.({ _tag: "Waiting", key: job.path, on: "upstream", detail })
    }

    const release = (job: Job): void => {
      for (const dependent of dependentsOf.get(job) ?? []) {
        const left = pending.get(dependent)
        if (left === undefined) continue
        if (left > 1 && serves(job, dependent)) pending.set(dependent, left - 1)
        else {
          pending.delete(dependent)
          permits.opened(dependent.subagent)
          ready.get(dependent.subagent)?.unsafeOffer(dependent)
        }
      }
      permits.closed(job.subagent)
    }
    const run = (job: Job): Effect.Effect<A, E> => branch(job, () => release(job))

    const partition = (group: Group): Effect.Effect<[Array<E>, Array<A>]> => {
      const queue = queues.get(group)
      const places = queue ? Array.from({ length: group.dependents }, () => queue) : []
      return Effect.partition(
        [...group.independent, ...places],
        (place) => ("plan" in place ? run(place) : Effect.flatMap(Queue.take(place), run)),
        { concurrency: concurrency + Math.min(WINDOW, Math.ceil(ALL_WINDOWS / groups.length)) }
      )
    }
    return yield* Effect.forEach(groups, partition, { concurrency: Math.max(1, groups.length) })
  })
