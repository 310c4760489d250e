/** Takes the failed tasks of a fan-out over: each at most once, and a dependent after the tasks that it needs. */
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as FiberId from "effect/FiberId"
import type { Policy } from "../../Policy.js"
import type { Dependencies } from "../fanout/dependencies.js"
import type { TaskState } from "../fanout/taskState.js"
import type { Outcome } from "../report/outcome.js"
import { firstAttempts } from "./firstAttempts.js"
import { Takeover } from "./takeover.js"

const isStopped = ({ underWay }: TaskState): boolean => underWay.stopped !== undefined

/** Whether a task could not start because of its upstreams, whose takeovers may change that. */
const isBlocked = ({ lacksInput, failure }: TaskState): boolean => lacksInput && failure?.reason === "dependency"

export class Takeovers {
  readonly #dependencies: Dependencies
  readonly #policy: Policy | undefined
  /** The takeovers that somebody has undertaken to run, and that have not ended. */
  readonly #pending = new Map<TaskState, Deferred.Deferred<Outcome>>()

  constructor(dependencies: Dependencies, policy: Policy | undefined) {
    this.#dependencies = dependencies
    this.#policy = policy
  }

  /**
   * Undertakes the takeovers that these tasks need and nobody else has undertaken, and lists them with each task after
   * its upstreams. The caller must `run` them all. It keeps its own stack, since a chain of tasks can be very long.
   */
  undertake(tasks: ReadonlyArray<TaskState>): ReadonlyArray<TaskState> {
    const ordered: Array<TaskState> = []
    const stack = tasks.toReversed().map((task) => ({ task, isExpanded: false }))
    for (let next = stack.pop(); next; next = stack.pop()) {
      const { task, isExpanded } = next
      if (isExpanded) ordered.push(task)
      if (task.outcome || this.#pending.has(task)) continue
      this.#pending.set(task, Deferred.unsafeMake(FiberId.none))
      stack.push({ task, isExpanded: true })
      if (!isBlocked(task)) continue
      for (const upstream of this.#dependencies.upstreamsOf(task).toReversed()) {
        stack.push({ task: upstream, isExpanded: false })
      }
    }
    return ordered
  }

  /** Takes a failed task over now. */
  run(task: TaskState): Effect.Effect<Outcome> {
    const takeover = Effect.catchAllDefect(
      Effect.suspend(() => this.#takeOver(task)),
      (defect) => Effect.succeed(task.giveUp(task.crash(defect)))
    )
    return Effect.map(takeover, (outcome) => {
      const pending = this.#pending.get(task)
      this.#pending.delete(task)
      if (pending) Deferred.unsafeDone(pending, Effect.succeed(outcome))
      return outcome
    })
  }

  /** Waits for a takeover that has been undertaken. */
  outcomeOf(task: TaskState): Effect.Effect<Outcome> {
    return Effect.suspend(() => {
      if (task.outcome) return Effect.succeed(task.outcome)
      const pending = this.#pending.get(task)
      return pending ? Deferred.await(pending) : Effect.dieMessage(`Nobody is taking "${task.key}" over`)
    })
  }

  #takeOver(task: TaskState): Effect.Effect<Outcome> {
    if (task.outcome || !isBlocked(task)) return this.#recover(task)
    const upstreams = this.#dependencies.upstreamsOf(task)
    const outcomeOf = (upstream: TaskState): Effect.Effect<Outcome> => this.outcomeOf(upstream)
    return task.underWay.unlessStopped(Effect.forEach(upstreams, outcomeOf)).pipe(
      // Upstreams that were stopped with it are about to end, and how they end decides what it reports.
      Effect.flatMap(() => Effect.forEach(upstreams.filter(isStopped), outcomeOf)),
      Effect.flatMap(() => firstAttempts(task, this.#dependencies)),
      Effect.catchAll(() => this.#recover(task))
    )
  }

  /** Without an input there is nothing for a policy to choose. */
  #recover(task: TaskState): Effect.Effect<Outcome> {
    if (task.outcome) return Effect.succeed(task.outcome)
    const failure = task.failure ?? task.run.interruption
    if (!task.lacksInput) return new Takeover(task, failure).run(this.#policy)
    if (this.#dependencies.upstreamsOf(task).some(({ isDeferred }) => isDeferred)) task.defer()
    task.setLacks(this.#dependencies.lacksOf(task))
    return Effect.succeed(task.giveUp(this.#dependencies.blockage(task) ?? failure))
  }
}
