/** A simulated program and its faults, as plain data. All times are virtual milliseconds. */
import type { Attempt } from "@understudy/core"
import type { Ending } from "./endings.js"

/** Every subagent's `grace`. */
export const GRACE = 40

/** Every subagent's `idleTimeout`, which is what ends a hang. Nothing else is silent for nearly this long. */
export const IDLE_TIMEOUT = 5_000

/** Every subagent's `timeout`. Only a deadlock lasts this long. */
export const TIMEOUT = 3_600_000

export interface Scenario {
  readonly agents: ReadonlyArray<AgentSpec>
  /** These run side by side, and share the subagents. */
  readonly fanouts: ReadonlyArray<OuterFanoutSpec>
  /** How many failing tasks open a circuit. Without it, circuits are off. */
  readonly circuitThreshold?: number | undefined
  /** The subagent whose limits are tried when all else has ended, to show that they are free again. */
  readonly probed: string
}

export interface AgentSpec {
  readonly name: string
  readonly kind: "effect" | "promise"
  readonly grounding: Attempt.Grounding
  /** For a promise subagent. */
  readonly writes?: true | "once" | "idempotent" | undefined
  readonly retries: number
  readonly concurrency?: number | undefined
  readonly rateLimit?: { readonly limit: number; readonly interval: number } | undefined
}

export interface FanoutSpec {
  readonly tasks: ReadonlyArray<TaskSpec>
  readonly concurrency: number | "unbounded"
  /** What ends it early, and how long after its start. */
  readonly cut?: { readonly by: "deadline" | "stopWhen" | "caller"; readonly after: number } | undefined
  readonly tokenBudget?: number | undefined
}

export interface OuterFanoutSpec extends FanoutSpec {
  readonly startsAt: number
  /** `Fanout.run`, or `Fanout.partition` and then `settle`, with or without running takeovers before it. */
  readonly via: "run" | "settle" | "takeovers"
}

export interface TaskSpec {
  /** Unique in the scenario. */
  readonly key: string
  readonly grounding: Attempt.Grounding
  readonly agent: string
  readonly fallbacks?: ReadonlyArray<string> | undefined
  /** For a reasoning task: a subagent that is neither `agent` nor one of the `fallbacks`. */
  readonly answer?: string | undefined
  /** The keys of earlier siblings that it depends on. */
  readonly after?: ReadonlyArray<string> | undefined
  /** Whether it depends on them through `Task.afterSettled`. */
  readonly takesOutcomes?: boolean | undefined
  /** Whether it can be split in two. */
  readonly splits?: boolean | undefined
  /** What an effect subagent does for this task. */
  readonly steps: ReadonlyArray<Step>
  /** What a promise subagent does for it. */
  readonly promise: WorkSpec
}

/** Work at a source. */
export interface WorkSpec {
  readonly takes: number
  /** How it ends the first time that it is done for an input, the second time, and so on. After those it succeeds. */
  readonly endings: ReadonlyArray<Ending>
  readonly tokens: number
  /** How long it goes on for after it is interrupted. */
  readonly cleanUp?: number | undefined
}

/** What a subagent does about a failed call or a missing nested task. */
export type OnFailure = "fail" | "swallow" | "waive"

/**
 * On a fiber of the attempt's own captured runtime, under what another task captured, or while or after a scope that
 * another task opened is closed.
 */
export const surroundings = [
  "own runtime",
  "other runtime",
  "other context",
  "fork under other context",
  "callback under other context",
  "other finalizer",
  "closed scope"
] as const

export interface CallStep extends WorkSpec {
  readonly do: "read" | "write" | "idempotent write" | "consult"
  /** Unique in the scenario. */
  readonly name: string
  readonly source: string
  readonly onFailure: OnFailure
  /** Whether `Retry.transient` is around the call. */
  readonly retried?: boolean | undefined
  /** Where the call is made, if not plainly in its attempt. */
  readonly under?: (typeof surroundings)[number] | undefined
  /** Done inside the call, between two pieces of its work. */
  readonly inside?: NestingStep | SharingStep | undefined
}

export type NestingStep = { readonly underOtherContext?: boolean | undefined } & (
  | { readonly do: "Fanout.nested"; readonly fanout: FanoutSpec; readonly onFailure: OnFailure }
  | { readonly do: "Subagent.run"; readonly task: TaskSpec; readonly onFailure: OnFailure }
)

export type SharingStep =
  /** The first attempt to come here forks a fiber that sleeps, and every attempt joins it. */
  | { readonly do: "join"; readonly fiber: number }
  /** Sleeps under the runtime or the context that another attempt captured. */
  | { readonly do: "borrow"; readonly how: "runtime" | "fork" | "context" }

export type Step =
  | CallStep
  | NestingStep
  | SharingStep
  /** Forks one step, makes a call, and joins the fork. */
  | { readonly do: "fork"; readonly forked: NestingStep | CallStep; readonly beside: CallStep }
  /** Throws outside any call, in the first attempt only. */
  | { readonly do: "throw" }
