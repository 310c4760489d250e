/** A scheduler that runs only when it is told to, and so knows when no fiber can go on. */
import type * as Fiber from "effect/Fiber"
import * as Scheduler from "effect/Scheduler"

type AnyFiber = Fiber.RuntimeFiber<unknown, unknown>

/** Hitting a limit of operations is the same on every machine, as hitting one of time would not be. */
const MAX_OPERATIONS = 3_000_000

export class SteppedScheduler implements Scheduler.Scheduler {
  readonly #tasks = new Scheduler.PriorityBuckets()
  readonly #fibers = new Set<AnyFiber>()
  #operationsLeft = MAX_OPERATIONS
  #onTask: (() => void) | undefined

  get isIdle(): boolean {
    return this.#tasks.buckets.length === 0
  }

  get isSpent(): boolean {
    return this.#operationsLeft < 0
  }

  /** Every fiber starts as a task or asks whether to yield at its first operation, so none is missed. */
  get unfinished(): ReadonlyArray<AnyFiber> {
    return [...this.#fibers].filter((fiber) => fiber.unsafePoll() === null)
  }

  shouldYield(fiber: AnyFiber): number | false {
    if (fiber.currentOpCount <= 1) this.#fibers.add(fiber)
    this.#operationsLeft--
    return Scheduler.defaultScheduler.shouldYield(fiber)
  }

  scheduleTask(task: Scheduler.Task, priority: number, fiber?: AnyFiber): void {
    if (fiber) this.#fibers.add(fiber)
    this.#tasks.scheduleTask(task, priority)
    this.#onTask?.()
  }

  /** Counts other work against the limit. */
  charge(operations: number): void {
    this.#operationsLeft -= operations
  }

  allow(operations: number): void {
    this.#operationsLeft = operations
  }

  drain(): void {
    while (!this.isIdle && !this.isSpent) {
      for (const [, tasks] of this.#tasks.buckets.splice(0)) for (const task of tasks) task()
    }
  }

  /** Gives the event loop a turn and up to `millis` of real time to wake a fiber, and says whether it did. */
  async awaitTask(millis: number): Promise<boolean> {
    await new Promise((resolve) => setImmediate(resolve))
    if (this.isIdle && millis > 0) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, millis)
        this.#onTask = () => {
          clearTimeout(timer)
          resolve()
        }
      })
      this.#onTask = undefined
    }
    return !this.isIdle
  }
}
