/**
 * A hook around real work, for injecting faults.
 *
 * @experimental
 */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Call } from "./Attempt.js"
import type { Failure } from "./Failure.js"

/** The attempt being made. */
export interface AttemptInfo {
  /** The task's key, as `parent/child` if it is nested. */
  readonly key: string
  readonly subagent: string
  readonly prompt: string
}

/** The ledger call being made. */
export interface CallInfo extends Pick<Call, "kind" | "source" | "query"> {
  readonly key: string
  readonly subagent: string
}

/** It runs inside the attempt, and can delay, fail or skip the work. It is generic, so it cannot supply a value. */
export type Around<Info> = <A, R>(info: Info, work: Effect.Effect<A, Failure, R>) => Effect.Effect<A, Failure, R>

/** What to wrap. */
export interface Hooks {
  readonly attempt?: Around<AttemptInfo> | undefined
  readonly call?: Around<CallInfo> | undefined
}

/** The service. The default wraps nothing. */
export class Interceptor extends Context.Reference<Interceptor>()("@understudy/core/Interceptor", {
  defaultValue: (): Hooks => ({})
}) {}
