/** A scheduler that runs only when it is told to, and so knows when no fiber can go on. */
import { OPERATIONS_AFTER_YIELD } from "../runtime.js"
import type { AnyFiber, Steps } from "./controls.js"
import type { Shuffle } from "./shuffle.js"

type Task = () => void

/** A run is limited by operations and not by real time, so that it ends at the same point on every machine. */
const MAX_OPERATIONS = 3_000_000

/** The tasks of one source that are ready to run under a shuffle. */
interface Ready {
  readonly source: unknown
  readonly tasks: Array<Task>
  /** The lowest runs next. It is drawn once and not at every turn, so that a fiber can be held up for long. */
  readonly rank: number
}

export class SteppedScheduler implements Steps {
  readonly #tasks: Array<{ readonly task: Task; readonly priority: number }> = []
  /** Under a shuffle, this is used in place of `#tasks`. */
  readonly #ready: Array<Ready> = []
  /** For each fiber that was made to yield, the operations that it may make before it is made to again. */
  readonly #exempt = new Map<AnyFiber, number>()
  readonly #fibers = new Set<AnyFiber>()
  readonly #shuffle: Shuffle | undefined
  #operationsLeft = MAX_OPERATIONS
  #isDraining = false
  #onTask: (() => void) | undefined

  constructor(shuffle: Shuffle | undefined) {
    this.#shuffle = shuffle
  }

  get isIdle(): boolean {
    return this.#tasks.length === 0 && this.#ready.length === 0
  }

  get isOverLimit(): boolean {
    return this.#operationsLeft < 0
  }

  get isRunning(): boolean {
    return this.#isDraining && !this.isOverLimit
  }

  /** The fibers that have not ended. Each is seen at its first operation, if not before. */
  get unfinished(): ReadonlyArray<AnyFiber> {
    return [...this.#fibers].filter((fiber) => !fiber.unsafePoll())
  }

  track(fiber: AnyFiber): void {
    this.#fibers.add(fiber)
  }

  beforeOperation(fiber: AnyFiber): boolean {
    if (fiber.currentOpCount <= 1) this.track(fiber)
    this.#operationsLeft--
    return this.#shuffle !== undefined && this.#forcesYield(this.#shuffle, fiber)
  }

  schedule(task: Task, priority: number, source: unknown): void {
    const queued = this.#ready.find((ready) => ready.source === source)
    if (queued) queued.tasks.push(task)
    else if (this.#shuffle) this.#ready.push({ source, tasks: [task], rank: this.#shuffle.rank() })
    else this.#tasks.push({ task, priority })
    this.#onTask?.()
  }

  /** Counts other work against the limit. */
  charge(operations: number): void {
    this.#operationsLeft -= operations
  }

  allow(operations: number): void {
    this.#operationsLeft = operations
  }

  /** Runs fibers until none is ready, or the limit of operations is reached. */
  drain(): void {
    this.#isDraining = true
    while (!this.isIdle && !this.isOverLimit) for (const task of this.#takeNext()) task()
    this.#isDraining = false
  }

  /** All the ready tasks in Effect's own order, or under a shuffle those of any one source. */
  #takeNext(): ReadonlyArray<Task> {
    if (this.#shuffle) return this.#ready.sort((a, b) => b.rank - a.rank).pop()?.tasks ?? []
    const inOrder = this.#tasks.splice(0).sort((a, b) => a.priority - b.priority)
    return inOrder.map(({ task }) => task)
  }

  #forcesYield(shuffle: Shuffle, fiber: AnyFiber): boolean {
    const exempt = this.#exempt.get(fiber) ?? 0
    const yields = exempt === 0 && shuffle.shouldYield()
    if (yields || exempt > 0) this.#exempt.set(fiber, yields ? OPERATIONS_AFTER_YIELD : exempt - 1)
    return yields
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
