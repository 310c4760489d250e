/**
 * The four outcomes. Each has a `#private` field, which a literal, a spread or a decoder cannot supply: a symbol or a
 * brand would survive `{ ...real, value: fake }`.
 */
import * as Predicate from "effect/Predicate"
import type { Attempt, Decision, Grounding, TaskRecord, Trail } from "../../Attempt.js"
import type { Failure } from "../../Failure.js"
import { checkSeal, seal } from "../definition/seal.js"
import { draftOf, madeNoWrite, none, withoutEvidence, withWork } from "./work.js"

/** What an outcome is made from, beside its ending. */
type Marked = Trail & { readonly replayed?: true }

abstract class Settled implements Trail {
  readonly #sealed = true
  readonly key: string
  readonly id: string
  readonly subagent: string
  readonly prompt: string
  readonly expects: string | undefined
  readonly grounding: Grounding
  readonly attempts: ReadonlyArray<Attempt>
  readonly decisions: ReadonlyArray<Decision>
  readonly question: string | undefined
  /**
   * The keys of the missing tasks that its input was to be made from. A result has some only if it comes after
   * `Task.afterSettled`, directly or through other tasks.
   *
   * @experimental
   */
  readonly lacks: ReadonlyArray<string>
  /**
   * Set by a durable stream on an outcome that an earlier process had settled.
   *
   * @experimental
   */
  declare readonly replayed?: true

  /** @internal */
  constructor(token: typeof seal, trail: Marked) {
    checkSeal(token, "An outcome")
    this.key = trail.key
    this.id = trail.id
    this.subagent = trail.subagent
    this.prompt = trail.prompt
    this.expects = trail.expects
    this.grounding = trail.grounding
    this.attempts = Object.freeze(trail.attempts.slice())
    this.decisions = trail.decisions.length === 0 ? none : Object.freeze(trail.decisions.slice())
    this.question = trail.question
    this.lacks = trail.lacks ? Object.freeze(trail.lacks) : none
    if (trail.replayed) this.replayed = true
  }

  /**
   * Its subagent could have written, and did not, whatever its answer says.
   *
   * @experimental
   */
  get madeNoWrite(): boolean {
    return madeNoWrite(this.attempts)
  }

  static isSealed(value: unknown): boolean {
    return Predicate.isObject(value) && #sealed in value && value.#sealed
  }
}

/** A subagent's value that passed the audit. */
export class Delivered<out A> extends Settled {
  readonly _tag = "Delivered"
  readonly value: A
  /** The subagent that delivered it. */
  readonly by: string
  /** Whether an attempt failed on the way. */
  readonly recovered: boolean

  /** @internal */
  constructor(token: typeof seal, trail: Trail, by: string, value: A) {
    super(token, trail)
    this.value = value
    this.by = by
    this.recovered = trail.attempts.some((attempt) => attempt.failure)
    Object.freeze(this)
  }

  /**
   * A call was not approved and no other succeeded, so whatever the value says of the world is the subagent's own.
   *
   * @experimental
   */
  get withoutEvidence(): boolean {
    return withoutEvidence(this.attempts)
  }
}

/** The coordinator's own answer to a reasoning task whose subagent failed. */
export class Answered<out A> extends Settled {
  readonly _tag = "Answered"
  readonly answer: A
  readonly by: string

  /** @internal */
  constructor(token: typeof seal, trail: Trail, by: string, answer: A) {
    super(token, trail)
    this.answer = answer
    this.by = by
    Object.freeze(this)
  }
}

/** Real work, but not the whole of it. */
export class Incomplete extends Settled {
  readonly _tag = "Incomplete"
  readonly failure: Failure
  readonly findings: ReadonlyArray<unknown>
  /** A value that failed the audit, if there was one. It is not a result. */
  readonly draft: unknown

  /** @internal */
  constructor(token: typeof seal, trail: Trail, failure: Failure) {
    super(token, trail)
    this.failure = failure
    this.findings = failure.findings ?? none
    this.draft = draftOf(trail.attempts)?.draft
    Object.freeze(this)
  }
}

/** Nothing to show. */
export class Gap extends Settled {
  readonly _tag = "Gap"
  readonly failure: Failure

  /** @internal */
  constructor(token: typeof seal, trail: Trail, failure: Failure) {
    super(token, trail)
    this.failure = failure
    Object.freeze(this)
  }
}

/** Only `Delivered` has a `value`, so "found nothing" and "could not look" cannot be confused. */
export type Outcome<A = unknown> = Delivered<A> | Answered<A> | Incomplete | Gap

export const isOutcome = (value: unknown): value is Outcome => Settled.isSealed(value)

export const checkOutcome = <A>(where: string, outcome: Outcome<A>): Outcome<A> => {
  if (!Settled.isSealed(outcome)) throw new TypeError(`${where}: this is not an outcome that a fan-out made`)
  return outcome
}

export const missing = (trail: Trail, bare: Failure): Incomplete | Gap => {
  const failure = withWork(bare, trail.attempts)
  const hasWork = failure.findings?.length || failure.progress || draftOf(trail.attempts)
  return hasWork ? new Incomplete(seal, trail, failure) : new Gap(seal, trail, failure)
}

/** The same ending, with another key or a longer history. */
export const withTrail = (outcome: Outcome, changes: Partial<Marked>): Outcome => {
  const trail = { ...toRecord(outcome), ...(outcome.replayed && { replayed: true as const }), ...changes }
  if (outcome._tag === "Delivered") return new Delivered(seal, trail, outcome.by, outcome.value)
  if (outcome._tag === "Answered") return new Answered(seal, trail, outcome.by, outcome.answer)
  return missing(trail, outcome.failure)
}

/**
 * Copies an outcome with `replayed: true`, for a journal to say that an earlier process had settled it. It throws if
 * the outcome is not a real one.
 *
 * @example
 * ```ts
 * import { type Outcome, UnsafeJournal } from "@understudy/core"
 *
 * declare const settledBefore: ReadonlySet<string>
 *
 * const mark = (outcome: Outcome.Outcome) =>
 *   settledBefore.has(outcome.key) ? UnsafeJournal.asReplayed(outcome) : outcome
 * ```
 *
 * @experimental
 */
export const asReplayed = <A>(outcome: Outcome<A>): Outcome<A> =>
  withTrail(checkOutcome("UnsafeJournal.asReplayed", outcome), { replayed: true }) as Outcome<A> // The value is kept.

export const toRecord = (outcome: Outcome): TaskRecord => {
  const { key, id, subagent, prompt, expects, grounding, attempts, decisions, question, lacks } = outcome
  const always = { key, id, subagent, prompt, expects, grounding, attempts, decisions, question }
  const trail = lacks.length === 0 ? always : { ...always, lacks }
  switch (outcome._tag) {
    case "Delivered":
      return { ...trail, status: "delivered", by: outcome.by, value: outcome.value }
    case "Answered":
      return { ...trail, status: "answered", by: outcome.by, value: outcome.answer }
    case "Incomplete":
      return { ...trail, status: "incomplete", failure: outcome.failure, findings: outcome.findings }
    case "Gap":
      return { ...trail, status: "gap", failure: outcome.failure, findings: none }
  }
}
