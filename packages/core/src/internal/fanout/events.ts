/** What a run tells those who listen. */
import * as Context from "effect/Context"
import type * as Duration from "effect/Duration"
import type * as Effect from "effect/Effect"
import type { Attempt, Progress as Amount, Via } from "../../Attempt.js"
import type { Failure } from "../../Failure.js"
import type { CallInfo } from "../../Interceptor.js"
import type { Recovery } from "../../Recovery.js"
import type { State } from "../admission/breaker.js"
import type { Outcome } from "../report/outcome.js"

interface OfTask<Tag extends string> {
  readonly _tag: Tag
  /** The task's key, as `parent/child` if it is nested. */
  readonly key: string
}

/** An attempt has begun. */
export interface Started extends OfTask<"Started"> {
  readonly subagent: string
  /** Counts the task's attempts from 1. */
  readonly attempt: number
  readonly via: Via
}

/** A subagent has called `Ledger.progress`. */
export interface Progress extends OfTask<"Progress">, Amount {}

/** A task is held up, or with `on: "nothing"` goes on inside the same attempt. */
export interface Waiting extends OfTask<"Waiting"> {
  readonly on: "upstream" | "circuit" | "stated_wait" | "approval" | "nothing"
  /** The upstream keys, the source or the question. */
  readonly detail: string
  /**
   * With `on: "circuit"`: the source is not failing, and the call is only waiting for its turn.
   *
   * @experimental
   */
  readonly paced?: boolean | undefined
}

/** A failure will be tried again after a delay. */
export interface Retrying extends OfTask<"Retrying"> {
  readonly failure: Failure
  readonly delay: Duration.Duration
}

/** A source's circuit has changed. It is half open while a probe is running. */
export interface CircuitChanged {
  readonly _tag: "CircuitChanged"
  readonly source: string
  readonly state: State
}

/** The policy has chosen what to do about a failure. */
export interface TakenOver extends OfTask<"TakenOver"> {
  readonly failure: Failure
  readonly recovery: Recovery
}

/** A task has its outcome. */
export interface Settled extends OfTask<"Settled"> {
  readonly outcome: Outcome
  readonly nested: boolean
}

export type RunEvent = Started | Progress | Waiting | Retrying | CircuitChanged | TakenOver | Settled

/** An event `isHeld` if a report will hold its outcome anyway, so that keeping it costs no memory. */
export type Listener = (event: RunEvent, isHeld?: boolean) => void

export class CurrentListener extends Context.Tag("@understudy/core/Listener")<CurrentListener, Listener>() {}

/** The model that a `consult` asks. */
export interface NamedModel {
  readonly name: string
  readonly provider?: string | undefined
}

/** The spans and metrics that `Telemetry.layer` turns on. */
export interface Instruments {
  /** A stream does not know how many tasks it has. */
  readonly fanout: <A, R>(tasks: number | undefined, work: Effect.Effect<A, never, R>) => Effect.Effect<A, never, R>
  readonly attempt: <R>(
    info: { readonly subagent: string; readonly id: string },
    work: Effect.Effect<Attempt, Failure, R>
  ) => Effect.Effect<Attempt, Failure, R>
  readonly call: <A, R>(
    info: CallInfo,
    work: Effect.Effect<A, Failure, R>,
    model: NamedModel | undefined
  ) => Effect.Effect<A, Failure, R>
  readonly listener: Listener | undefined
}

export const noInstruments: Instruments = {
  fanout: (_, work) => work,
  attempt: (_, work) => work,
  call: (_, work) => work,
  listener: undefined
}

export class CurrentInstruments extends Context.Tag("@understudy/core/Instruments")<
  CurrentInstruments,
  (context: Context.Context<never>) => Instruments
>() {}
