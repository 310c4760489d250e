/** What really happened in one run, as the simulated subagents and their callers saw it. None of it comes from core. */
import type { Failure, Outcome, Report } from "@understudy/core"
import type { Time } from "../../packages/testing/src/internal/time/controls.js"
import type { Ending } from "./endings.js"
import type { AgentSpec, CallStep, FanoutSpec, TaskSpec } from "./scenario.js"

/** One fan-out, or one `Subagent.run`, which has no `spec`. */
export interface Group {
  readonly spec: FanoutSpec | undefined
  readonly tasks: ReadonlyArray<TaskSpec>
  readonly parent: Attempt | undefined
  /** The call that it was started in. */
  readonly enclosedBy: Call | undefined
  readonly isForked: boolean
  /** The keys of the tasks that had no result, each with whether the parent waived it. */
  readonly missing: Map<string, boolean>
  /** The ids in the values that its parent got as delivered. */
  readonly delivered: Array<string>
  /** The values, or the outcomes, that each dependent task was given. */
  readonly upstreamValues: Map<string, Readonly<Record<string, unknown>>>
  /** When its caller got control back. Like every `tick`, it orders events that have the same time. */
  endTick?: number
  /** It was run by `Fanout.stream`. */
  isStream?: boolean
  report?: Report.Report<Readonly<Record<string, Outcome.Outcome<ReadonlyArray<string>>>>> | undefined
  /**
   * The keys in the two lists of `Fanout.partition`, and the outcomes of the takeovers that were run before `settle`.
   */
  partition?: {
    readonly successes: ReadonlyArray<string>
    readonly takeovers: ReadonlyArray<string>
    early: ReadonlyArray<{ readonly key: string }>
  }
}

/** The ways in which an attempt's work can get onto a fiber, or under a runtime, that the engine did not give it. */
export const sharedUses = [
  "a join of another task's fiber",
  "a wait under another task's runtime",
  "a call under another task's runtime",
  "a wait under another task's context",
  "a call under another task's context",
  "a call on a fork, under another task's context",
  "a call in a callback, under another task's context",
  "nested tasks under another task's context",
  "a call on its own runtime",
  "a call on a fork, after closing another task's scope",
  "a call in a finalizer of another task's scope"
] as const

export type SharedUse = (typeof sharedUses)[number]

/** One run of a subagent's own code. If it returns, its value is `[id]`. */
export interface Attempt {
  /** As in `t1.t4@2`: the input, and a count of the attempts at it. */
  readonly id: string
  readonly input: string
  readonly task: TaskSpec
  readonly agent: AgentSpec
  readonly group: Group
  readonly startedAt: number
  readonly startTick: number
  readonly calls: Array<Call>
  readonly shared: Set<SharedUse>
  tokens: number
  hasForked: boolean
  returned: boolean
  /** The failure that its code ended with. */
  raised?: { readonly failure: Failure.Failure; readonly at: number }
}

/** One ledger call that an attempt asked for. */
export interface Call {
  readonly attempt: Attempt
  readonly kind: CallStep["do"]
  readonly source: string
  readonly query: string
  /** How its work was to end. Undefined if the work never started. */
  ending?: Ending
  /** Whether the work came to an end by itself, and which. */
  worked?: "succeeded" | "failed"
  /** What the subagent got back. Undefined if it was interrupted. */
  result?: "succeeded" | "failed"
  mayHaveLanded: boolean
  isWaived: boolean
  /** The try before this one, if the ledger made the call again by itself. */
  repeats?: { readonly call: Call; readonly isRetried: boolean }
}

/** A stretch in which a call was really working. It ends early if the work is left behind after its grace. */
export interface Work {
  readonly call: Call
  readonly startTick: number
  endTick: number
  /** When it starts, and when it is due to end. */
  readonly times: readonly [number, number]
  wasInterrupted: boolean
  wasLeftBehind: boolean
}

/** How a subagent took on more tasks than its limits allow, after everything else had ended. */
export interface Probe {
  readonly agent: AgentSpec
  readonly givenAt: number
  readonly starts: Array<number>
}

export class Facts {
  readonly groups: Array<Group> = []
  readonly attempts: Array<Attempt> = []
  readonly work: Array<Work> = []
  probe: Probe | undefined
  /** When the last of the outer fan-outs ended. */
  endedAt = 0
  readonly #clock: Time
  readonly #inputs = new Map<string, { readonly task: TaskSpec; readonly group: Group }>()
  readonly #counts = new Map<string, number>()
  #tick = 0

  constructor(clock: Time) {
    this.#clock = clock
  }

  get now(): number {
    return this.#clock.now
  }

  tick(): number {
    return ++this.#tick
  }

  /** How many times this name has been counted before. */
  count(name: string): number {
    const before = this.#counts.get(name) ?? 0
    this.#counts.set(name, before + 1)
    return before
  }

  startGroup(fields: Pick<Group, "spec" | "tasks" | "parent" | "enclosedBy" | "isForked">): Group {
    const group: Group = { ...fields, missing: new Map(), delivered: [], upstreamValues: new Map() }
    for (const task of group.tasks) {
      const input = inputOf(group, task)
      for (const one of [input, ...splitOf(input)]) this.#inputs.set(one, { task, group })
    }
    this.groups.push(group)
    return group
  }

  startAttempt(agent: AgentSpec, input: string): Attempt {
    const attempt: Attempt = {
      ...this.#inputs.get(input)!,
      id: `${input}@${this.count(input) + 1}`,
      input,
      agent,
      startedAt: this.now,
      startTick: this.tick(),
      calls: [],
      shared: new Set(),
      tokens: 0,
      hasForked: false,
      returned: false
    }
    this.attempts.push(attempt)
    return attempt
  }

  /** Gives the attempt's value. */
  returned(attempt: Attempt): ReadonlyArray<string> {
    attempt.returned = true
    return [attempt.id]
  }

  raised(attempt: Attempt, failure: Failure.Failure): Failure.Failure {
    attempt.raised = { failure, at: this.now }
    return failure
  }

  startCall(attempt: Attempt, kind: Call["kind"], source: string, query: string): Call {
    const call: Call = { attempt, kind, source, query, mayHaveLanded: false, isWaived: false }
    attempt.calls.push(call)
    return call
  }

  startWork(call: Call, millis: number): Work {
    const times = [this.now, this.now + millis] as const
    const work: Work = {
      call,
      times,
      startTick: this.tick(),
      endTick: Infinity,
      wasInterrupted: false,
      wasLeftBehind: false
    }
    this.work.push(work)
    return work
  }
}

/** A task's input is its key, after its parent's input. */
export const inputOf = ({ parent }: Group, { key }: TaskSpec): string => (parent ? `${parent.input}.${key}` : key)

export const splitOf = (input: string): ReadonlyArray<string> => [`${input}a`, `${input}b`]

/** The attempt, and those that it is nested in. */
export const lineageOf = (attempt: Attempt | undefined): ReadonlyArray<Attempt> =>
  attempt ? [attempt, ...lineageOf(attempt.group.parent)] : []

/** The most of these attempts that had a call really working at one instant. */
export const busiest = ({ work }: Facts, isCounted: (attempt: Attempt) => boolean): ReadonlyArray<string> => {
  const counted = work.filter(({ call }) => isCounted(call.attempt))
  let most: ReadonlyArray<string> = []
  for (const { startTick: tick } of counted) {
    const working = counted.filter(({ startTick, endTick }) => startTick <= tick && tick < endTick)
    const ids = [...new Set(working.map(({ call }) => call.attempt.id))]
    if (ids.length > most.length) most = ids
  }
  return most
}
