/** Records every attempt in one run of a coordinator, and gives each injected subagent its next step. */
import type { Grounding } from "@understudy/core/Attempt"
import type { Failure } from "@understudy/core/Failure"
import type { Around, AttemptInfo } from "@understudy/core/Interceptor"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Types from "effect/Types"
import { FiberLocal } from "../runtime.js"
import { type Step, stepAt } from "../script/parse.js"
import { failureOf, type Status, statusOf } from "../script/step.js"
import { VirtualClock } from "../time/clock.js"
import { attribute, type TaskNames } from "./attribution.js"

/** What an injected subagent adds to the record of its attempt. */
export interface Injected {
  readonly grounding: Grounding
  readonly writes: boolean | "idempotent"
  /** Core has made earlier attempts at this very task, so this one is its retry or recovery. */
  readonly isFollowUp: boolean
}

/** One attempt. */
export interface Call {
  readonly subagent: string
  readonly task: string
  readonly input: string
  /** The attempt that this one is nested in. */
  readonly parent: Call | undefined
  /** Undefined for a real subagent, of which only the start and the end are seen. */
  readonly injected: Injected | undefined
  /** The nested tasks that it cannot do without. */
  readonly needs: ReadonlyArray<string>
  /** The calls for the same task that were under way when it started, and were not being interrupted. */
  readonly alongside: ReadonlyArray<Call>
  readonly startedAt: number
  /** Undefined if it never reached its source, as when a circuit turned it away. */
  readonly reached: { readonly at: number; readonly step: Step; readonly findings: ReadonlyArray<string> } | undefined
  readonly endedAt: number
  readonly status: Status
  readonly failure: Failure | undefined
  readonly value: unknown
}

/** Scripts by `subagent#task`. */
export type Scripts = ReadonlyMap<string, ReadonlyArray<Step>>

/** The key of a call's script, as in `prices#tea`. */
export const scriptKeyOf = ({ subagent, task }: Pick<Call, "subagent" | "task">): string => `${subagent}#${task}`

/** The attempt that a fiber is in. */
export interface CurrentAttempt {
  readonly recording: Recording
  readonly key: string
  readonly call: Types.Mutable<Call>
  /** The attempt matches no declared task, so `call.task` is only its key. */
  readonly isUnattributed: boolean
}

/** A fiber keeps its own attempt when it joins one that another task forked, or is given another's context. */
export const currentAttempt: FiberLocal<CurrentAttempt> = new FiberLocal()

/** Ids start high, so that a made-up value such as 0 or 1 is never mistaken for a real one. */
const FIRST_ID = 1_001

/** After a fault, a wait of up to this long is taken for a backoff. */
const BACKOFF = 2_000

export class Recording {
  readonly clock = new VirtualClock()
  readonly calls: Array<Call> = []
  /** An attempt of an injected subagent that belongs to none of the declared tasks. */
  unattributed: AttemptInfo | undefined
  readonly #names: TaskNames
  readonly #scripts: Scripts
  readonly #made = new Map<string, number>()
  /** The task that a key was last used for, since a repair can change an input beyond recognition. */
  readonly #known = new Map<string, string>()
  readonly #running = new Set<Call>()
  #id = FIRST_ID
  #isOver = false

  constructor(names: TaskNames, scripts: Scripts) {
    this.#names = names
    this.#scripts = scripts
  }

  get now(): number {
    return this.clock.now
  }

  /** Stops the record, so that cleaning up does not hide what was left running. */
  close(): void {
    this.#isOver = true
  }

  /** For a call that has reached its source, gives its script's next step, and a number that no other call has. */
  reach(call: Call): { readonly step: Step; readonly id: number } {
    const scriptKey = scriptKeyOf(call)
    const made = this.#made.get(scriptKey) ?? 0
    this.#made.set(scriptKey, made + 1)
    return { step: stepAt(this.#scripts.get(scriptKey) ?? [], made), id: this.#id++ }
  }

  /** Whether a hang, a delay or the wait after a failure explains a jump of the clock by this much. */
  explains(jump: number): boolean {
    // A recent call is the likeliest to explain it.
    const cause = this.calls.findLast(({ reached, status, failure, endedAt }) => {
      if (status === "running") return reached && (reached.step.ending === "hang" || reached.step.delay > 0)
      const stated = failure?.retryAfter ? endedAt + Duration.toMillis(failure.retryAfter) - this.now : 0
      return status !== "succeeded" && jump <= Math.max(BACKOFF, stated + 1)
    })
    return cause !== undefined
  }

  /** Opens a record for every attempt, which an injected subagent then fills in. */
  readonly watch: Around<AttemptInfo> = (info, work) =>
    Effect.flatMap(currentAttempt.get, (above) => {
      if (this.#isOver) return Effect.interrupt
      const current = this.#open(info, above)
      const { call } = current
      return Effect.onExit(Effect.zipRight(this.#start(call), currentAttempt.during(work, current)), (exit) =>
        Effect.sync(() => {
          if (this.#isOver) return
          this.#running.delete(call)
          call.status = statusOf(exit)
          call.failure = failureOf(exit)
          call.value = Exit.isSuccess(exit) ? exit.value : undefined
          call.endedAt = this.now
        })
      )
    })

  /** Marks the call as running, and notes which other calls for its task are. */
  #start(call: Types.Mutable<Call>): Effect.Effect<void> {
    call.alongside = [...this.#running].filter(({ task }) => task === call.task)
    this.#running.add(call)
    if (call.alongside.length === 0) return Effect.void
    // A sleep of no length lets calls that are already being interrupted end, so that they are not counted.
    return Effect.map(this.clock.sleep(Duration.zero), () => {
      call.alongside = call.alongside.filter((other) => this.#running.has(other))
    })
  }

  #open(info: AttemptInfo, above: CurrentAttempt | undefined): CurrentAttempt {
    const task = this.#taskOf(info, above)
    if (task !== undefined) this.#known.set(info.key, task)
    const call: Call = {
      subagent: info.subagent,
      task: task ?? info.key,
      input: info.prompt,
      parent: above?.call,
      injected: undefined,
      needs: [],
      alongside: [],
      startedAt: this.now,
      reached: undefined,
      endedAt: Infinity,
      status: "running",
      failure: undefined,
      value: undefined
    }
    this.calls.push(call)
    return { recording: this, key: info.key, call, isUnattributed: task === undefined }
  }

  #taskOf(info: AttemptInfo, above: CurrentAttempt | undefined): string | undefined {
    const key = above ? info.key.slice(above.key.length + 1) : info.key
    const parent = above && !above.isUnattributed ? above.call : undefined
    if (parent?.injected) return `${parent.task}/${key}`
    const declared = attribute(this.#names, parent?.task, key, info)
    if (declared !== undefined) return declared
    // A real subagent may use one key for many things, so its undeclared tasks are told apart by their input too.
    if (parent) return `${parent.task}/${key}(${info.prompt})`
    // The parent of declared tasks need not be declared itself.
    if (this.#names.tasks.some((task) => task.startsWith(`${key}/`))) return key
    return key === info.subagent ? undefined : this.#known.get(info.key)
  }
}
