/** The audit trail: plain records of what each attempt did. */
import type { Failure } from "./Failure.js"
import type { Usage } from "./Usage.js"

/** Whether a result must rest on a call to the world, or may come from the prompt alone. */
export type Grounding = "evidence" | "reasoning"

/** Why an attempt was made. */
export type Via = "first" | "retry" | "reroute" | "repair" | "split" | "continue" | "answer"

/** How far work has come. */
export interface Progress {
  readonly done: number
  readonly total: number
}

/** One ledger call. A nested task is a `delegate` call, with its key as the source and its prompt as the query. */
export interface Call {
  readonly kind: "observe" | "perform" | "consult" | "delegate"
  readonly source: string
  readonly query: string
  /** A `skipped` call never reached its source: a circuit, a budget, a person or an earlier write held it back. */
  readonly status: "ok" | "failed" | "interrupted" | "skipped"
  readonly failure?: Failure | undefined
  /** The call ran and found nothing. */
  readonly empty?: boolean | undefined
  /**
   * What shows that the call gave only a part, such as a link to a next page.
   *
   * @experimental
   */
  readonly partial?: string | undefined
  /** Why this miss does not matter. */
  readonly waived?: string | undefined
}

/**
 * A question about a call, as a journal knows it.
 *
 * @experimental
 */
export interface Asked {
  /** The ID of the step at which the answer is decided. */
  readonly step: string
  readonly text: string
}

/** One run of one subagent. */
export interface Attempt {
  readonly subagent: string
  readonly via: Via
  /** The input, as text. */
  readonly prompt: string
  /** Milliseconds on the `Clock`. */
  readonly startedAt: number
  readonly endedAt: number
  /** The first 999 calls and the last. */
  readonly calls: ReadonlyArray<Call>
  /** The first 10,000 findings of this attempt itself. */
  readonly findings: ReadonlyArray<unknown>
  /** What those two limits left out: calls by source, and findings. */
  readonly omitted: { readonly calls: ReadonlyArray<readonly [string, number]>; readonly findings: number } | undefined
  /** How many successful calls to the world the attempt rests on. */
  readonly evidence: number
  /** The calls that failed and never succeeded later, waived ones included. */
  readonly misses: ReadonlyArray<Call>
  /** The writes that may have landed, those of nested tasks included. */
  readonly writes: ReadonlyArray<Call>
  readonly progress: Progress | undefined
  /** Includes nested tasks. */
  readonly usage: Usage
  readonly children: ReadonlyArray<TaskRecord>
  /** What `Ledger.checkpoint` last saved. A delivered attempt keeps none. */
  readonly checkpoint: unknown
  /** Whether the subagent returned a value. */
  readonly returned: boolean
  /** That value. It is a result only if there is no `failure`. */
  readonly draft: unknown
  /** Set if the value held one of the subagent's own secrets, which was masked in it. */
  readonly masked?: boolean | undefined
  /**
   * Set by `Ledger.madeNoWrite`.
   *
   * @experimental
   */
  readonly madeNoWrite?: boolean | undefined
  /**
   * Set if a call of its own, or of a delivered nested task, was not approved. It is `read` if any was a known read.
   *
   * @experimental
   */
  readonly declined?: "read" | "write" | undefined
  /**
   * Set under a journal if it was cut off at a question, from which another attempt may go on.
   *
   * @experimental
   */
  readonly asked?: Asked | undefined
  readonly failure: Failure | undefined
}

/** One decision of a takeover. */
export interface Decision {
  readonly recovery: "Reroute" | "Repair" | "Split" | "Continue" | "Answer" | "Stop"
  readonly at: number
  /** The fallback's name, or why the recovery came to nothing. */
  readonly note?: string | undefined
}

/** What is known of a task however it ends. */
export interface Trail {
  readonly key: string
  /** The subagent's name and the key's whole path, as in `prices#shop/tea`. */
  readonly id: string
  /** The subagent that the task was first given to. */
  readonly subagent: string
  readonly prompt: string
  /** The evidence that the task was to provide. */
  readonly expects: string | undefined
  readonly grounding: Grounding
  readonly attempts: ReadonlyArray<Attempt>
  readonly decisions: ReadonlyArray<Decision>
  /** What a person was asked and has not approved. */
  readonly question: string | undefined
  /**
   * The keys of the missing tasks, of the same fan-out, that its input was to be made from.
   *
   * @experimental
   */
  readonly lacks?: ReadonlyArray<string> | undefined
}

/** A task with a result, as plain data. */
export interface Found extends Trail {
  readonly status: "delivered" | "answered"
  readonly by: string
  readonly value: unknown
}

/** A task without a result, as plain data. */
export interface Missing extends Trail {
  readonly status: "incomplete" | "gap"
  readonly failure: Failure
  readonly findings: ReadonlyArray<unknown>
  /** Why the parent of this nested task does without it. */
  readonly waived?: string | undefined
}

/** How a task ended, as plain data. Unlike an `Outcome`, it proves nothing about where it came from. */
export type TaskRecord = Found | Missing
