/**
 * Effect 3 starts, wakes and interrupts a fiber after the code that asked for it has returned, and before the event
 * loop's next turn. The source relies on both. Effect 4 either does it inside the call, where the fiber would see its
 * caller's state half changed and a line of waiters would overflow the stack, or takes a turn of the event loop for
 * each step, and then `TestClock` moves on before a run has reached its first sleep. So such steps are queued here.
 */
import type * as Fiber from "effect/Fiber"
import * as Scheduler from "effect/Scheduler"

type AnyFiber = Fiber.Fiber<unknown, unknown>
type Step = () => void

/** After this many rounds of steps that queue more, the event loop gets a turn. */
const MAX_ROUNDS = 2_048

class Steps {
  readonly #scheduler: Scheduler.Scheduler
  #urgent: Array<Step> = []
  #ordinary: Array<Step> = []
  #isRunning = false
  #turns = 0

  constructor(scheduler: Scheduler.Scheduler) {
    this.#scheduler = scheduler
  }

  add(step: Step, isUrgent: boolean): void {
    ;(isUrgent ? this.#urgent : this.#ordinary).push(step)
    if (!this.#isRunning) this.#schedule()
  }

  /**
   * Asks for a turn even if one is awaited, and takes the first that comes. A test's fake timers can drop a turn, and
   * every later run in the process would wait for it.
   */
  #schedule(): void {
    const turns = this.#turns
    this.#scheduler.makeDispatcher().scheduleTask(() => turns === this.#turns && this.#run(), 0)
  }

  #run(): void {
    this.#turns++
    this.#isRunning = true
    try {
      for (let round = 0; round < MAX_ROUNDS; round++) {
        this.#runUrgent()
        const steps = this.#ordinary
        if (steps.length === 0) return
        this.#ordinary = []
        for (const step of steps) {
          step()
          this.#runUrgent()
        }
      }
    } finally {
      this.#isRunning = false
      if (this.#urgent.length + this.#ordinary.length > 0) this.#schedule()
    }
  }

  #runUrgent(): void {
    while (this.#urgent.length > 0) {
      const steps = this.#urgent
      this.#urgent = []
      for (const step of steps) step()
    }
  }
}

const bySchedulers = new WeakMap<Scheduler.Scheduler, Steps>()

const stepsOf = (fiber: AnyFiber): Steps => {
  const scheduler = fiber.getRef(Scheduler.Scheduler)
  const known = bySchedulers.get(scheduler)
  if (known) return known
  const steps = new Steps(scheduler)
  bySchedulers.set(scheduler, steps)
  return steps
}

/** Takes a step of a fiber once the running code has returned. */
export const soon = (fiber: AnyFiber, step: Step): void => stepsOf(fiber).add(step, false)

/** Interrupts a fiber in the same way, but before any step that is queued for it, so that it does no more work. */
export const interruptSoon = (fiber: AnyFiber): void => {
  if (fiber.pollUnsafe() === undefined) stepsOf(fiber).add(() => fiber.interruptUnsafe(), true)
}
