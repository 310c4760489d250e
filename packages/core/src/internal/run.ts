/** One fan-out or `Subagent.run`: the limits that its tasks share, and its place under an enclosing attempt. */
import type * as Fiber from "effect/Fiber"
import * as Failure from "../Failure.js"
import type { Journal } from "../UnsafeJournal.js"
import { interrupted } from "./failures.js"
import { currentLive, type Live } from "./live.js"
import { type Allowance, Meter } from "./meter.js"
import type { Permits } from "./permits.js"
import { type Setting, settingOf } from "./setting.js"
import { outOfTime } from "./timer.js"

/** How many attempts may enclose one another. */
const MAX_DEPTH = 16

export interface RunOptions {
  readonly permits?: Permits
  readonly budget?: Allowance | undefined
  /** Milliseconds from now. */
  readonly within?: number
  readonly journal?: Journal | undefined
}

export class Run {
  readonly setting: Setting
  readonly parent: Live | undefined
  readonly permits: Permits | undefined
  readonly meter: Meter | undefined
  readonly deadline: number
  readonly journal: Journal | undefined
  /** Why the run was ended early, once it has been. */
  halted: Failure.Failure | undefined

  constructor(
    fiber: Fiber.RuntimeFiber<unknown, unknown>,
    { permits, budget, within = Infinity, journal }: RunOptions
  ) {
    this.parent = fiber.getFiberRef(currentLive)
    const above = this.parent?.terms
    this.setting = settingOf(fiber, above?.setting)
    this.permits = permits
    this.meter = budget ? new Meter("the fan-out", budget, above?.meter) : above?.meter
    // Nested work is part of the enclosing attempt's record.
    this.journal = above ? undefined : journal
    this.deadline = Math.min(
      this.setting.alarm.now() + within - (this.journal?.elapsed ?? 0),
      above?.deadline ?? Infinity
    )
    if (this.journal) this.meter?.recall(this.journal.spent)
  }

  /** Why work that is being interrupted has to stop. */
  get interruption(): Failure.Failure {
    return this.halted ?? this.parent?.stopped ?? interrupted("The task was interrupted before it finished")
  }

  /** Why no more attempts may start, if none may. */
  get barrier(): Failure.Failure | undefined {
    if (this.parent && this.parent.lineage.length >= MAX_DEPTH) {
      return Failure.make("budget", { reason: "depth", message: `Subagents are nested over ${MAX_DEPTH} levels deep` })
    }
    const isLate = this.deadline !== Infinity && this.setting.alarm.now() >= this.deadline
    const barrier = this.halted ?? this.parent?.stopped ?? (isLate ? outOfTime() : this.meter?.reached())
    return barrier ?? (this.journal?.isReadOnly ? interrupted("The run has not finished this task") : undefined)
  }
}
