/** One run of a coordinator, as its injected subagents saw it. */
import type { Grounding } from "@understudy/core/Attempt"
import type { Failure } from "@understudy/core/Failure"
import type { Around, AttemptInfo } from "@understudy/core/Interceptor"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberRef from "effect/FiberRef"
import type * as Types from "effect/Types"
import { type Step, stepAt } from "../script/parse.js"
import { failureOf, type Status, statusOf } from "../script/play.js"
import { VirtualClock } from "../time/clock.js"
import { attribute, type Naming } from "./attribution.js"

/** What an injected subagent knows of itself. */
export interface Part {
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
  readonly part: Part | undefined
  /** The nested tasks that it cannot do without. */
  readonly needs: ReadonlyArray<string>
  /** The calls for the same task that were under way when it started, and were not being interrupted. */
  readonly alongside: ReadonlyArray<Call>
  readonly startedAt: number
  /** Undefined if it never came to its source, as when a circuit turned it away. */
  readonly reached: { readonly at: number; readonly step: Step; readonly findings: ReadonlyArray<string> } | undefined
  readonly endedAt: number
  readonly status: Status
  readonly failure: Failure | undefined
  readonly value: unknown
}

/** Scripts by `subagent#task`. */
export type Scripts = ReadonlyMap<string, ReadonlyArray<Step>>

export const siteOf = ({ subagent, task }: Pick<Call, "subagent" | "task">): string => `${subagent}#${task}`

/** The attempt that a fiber is in. */
export interface Frame {
  readonly world: World
  readonly key: string
  readonly call: Types.Mutable<Call>
  /** Whether `call.task` is only a guess. */
  readonly isStray: boolean
}

export const currentFrame: FiberRef.FiberRef<Frame | undefined> = FiberRef.unsafeMake<Frame | undefined>(undefined)

/** Small numbers are what faulty coordinators fill gaps with, so the unique ones start well above them. */
const FIRST_ID = 1_001

/** After a fault, a wait of up to this long is taken for a backoff. */
const BACKOFF = 2_000

export class World {
  readonly clock = new VirtualClock()
  readonly calls: Array<Call> = []
  /** An attempt of an injected subagent that belongs to none of the declared tasks. */
  stray: AttemptInfo | undefined
  readonly #naming: Naming
  readonly #scripts: Scripts
  readonly #made = new Map<string, number>()
  /** The task that a key was last used for, since a repair can change an input beyond recognition. */
  readonly #known = new Map<string, string>()
  readonly #running = new Set<Call>()
  #id = FIRST_ID
  #isOver = false

  constructor(naming: Naming, scripts: Scripts) {
    this.#naming = naming
    this.#scripts = scripts
  }

  get now(): number {
    return this.clock.unsafeCurrentTimeMillis()
  }

  /** Stops the record, so that cleaning up does not hide what was left running. */
  close(): void {
    this.#isOver = true
  }

  /** The call has come to its source: gives its step, and a number that no other call has. */
  reach(call: Call): { readonly step: Step; readonly id: number } {
    const site = siteOf(call)
    const made = this.#made.get(site) ?? 0
    this.#made.set(site, made + 1)
    return { step: stepAt(this.#scripts.get(site) ?? [], made), id: this.#id++ }
  }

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
    Effect.withFiberRuntime((fiber) => {
      if (this.#isOver) return Effect.interrupt
      const frame = this.#open(info, fiber.getFiberRef(currentFrame))
      const { call } = frame
      return Effect.onExit(Effect.zipRight(this.#enter(frame), work), (exit) =>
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

  /** An attempt has a fiber to itself, so its frame need not be put back. */
  #enter(frame: Frame): Effect.Effect<void> {
    const { call } = frame
    const enter = FiberRef.set(currentFrame, frame)
    call.alongside = [...this.#running].filter(({ task }) => task === call.task)
    this.#running.add(call)
    if (call.alongside.length === 0) return enter
    // An interruption that is already on its way arrives before a sleep of no length is over.
    return Effect.flatMap(this.clock.sleep(Duration.zero), () => {
      call.alongside = call.alongside.filter((other) => this.#running.has(other))
      return enter
    })
  }

  #open(info: AttemptInfo, above: Frame | undefined): Frame {
    const task = this.#taskOf(info, above)
    if (task !== undefined) this.#known.set(info.key, task)
    const call: Call = {
      subagent: info.subagent,
      task: task ?? info.key,
      input: info.prompt,
      parent: above?.call,
      part: undefined,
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
    return { world: this, key: info.key, call, isStray: task === undefined }
  }

  #taskOf(info: AttemptInfo, above: Frame | undefined): string | undefined {
    const key = above ? info.key.slice(above.key.length + 1) : info.key
    const parent = above && !above.isStray ? above.call : undefined
    if (parent?.part) return `${parent.task}/${key}`
    const declared = attribute(this.#naming, parent?.task, key, info)
    if (declared !== undefined) return declared
    // A real subagent may use one key for many things, so its undeclared tasks are told apart by their input too.
    if (parent) return `${parent.task}/${key}(${info.prompt})`
    // The parent of declared tasks need not be declared itself.
    if (this.#naming.tasks.some((task) => task.startsWith(`${key}/`))) return key
    return key === info.subagent ? undefined : this.#known.get(info.key)
  }
}
