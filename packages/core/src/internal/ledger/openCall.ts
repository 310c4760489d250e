/** One ledger call, from when it asks to be made until it ends: what it is, and how its end is recorded. */
import type * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type * as Schedule from "effect/Schedule"
import type { Call } from "../../Attempt.js"
import type * as Failure from "../../Failure.js"
import * as Redact from "../../Redact.js"
import type { State } from "../admission/breaker.js"
import type { Tries } from "../admission/refusals.js"
import type { SourceCall } from "../admission/source.js"
import type { ActiveCall } from "../attempt/activity.js"
import type { Alarm } from "../attempt/alarm.js"
import type { RunningAttempt } from "../attempt/running.js"
import type { Wait } from "../attempt/timer.js"
import { mayHaveLanded } from "../classify/landed.js"
import type { NamedModel } from "../fanout/events.js"
import { RetryScope } from "../recovery/retryScope.js"
import { type AnyFiber, FiberLocal } from "../runtime.js"
import { sanitize } from "../text/failures.js"
import { toSafeText, toText } from "../text/text.js"
import { type Keys, keysOf, writeKeyOf } from "./identity.js"
import type { Entry } from "./ledger.js"
import { listsOf } from "./parts.js"
import { type Hold, Standing } from "./standing.js"

export interface Request {
  readonly kind: "observe" | "perform" | "consult"
  readonly source: string
  readonly query: unknown
  readonly idempotent?: boolean | undefined
  readonly hasFallback?: boolean | undefined
  readonly model?: NamedModel | undefined
  readonly isEmpty?: ((value: unknown) => boolean) | undefined
  readonly partial?: ((value: unknown) => string | undefined) | undefined
}

/** The longest stated wait that is sat out by a call whose caller has another source. */
const MAX_PAUSE_WITH_FALLBACK = 10_000

const isEmpty = (value: unknown): boolean =>
  value === "" ||
  value === null ||
  (Array.isArray(value) && value.length === 0) ||
  (Option.isOption(value) && Option.isNone(value))

/** The last call that a fiber began, or was forked in. It may have ended since. */
const latestCall = new FiberLocal<OpenCall | undefined>(undefined)

export class OpenCall implements ActiveCall, SourceCall {
  readonly attempt: RunningAttempt
  readonly request: Request
  readonly keys: Keys
  /** The source and the query as they are shown, without credentials. */
  readonly source: string
  readonly query: string
  /** Recognises a repeat of this call, if it is a write that must not be repeated. */
  readonly writeKey: string | undefined
  /** The calls that this one is made inside, innermost first. */
  readonly outer: ReadonlyArray<OpenCall>
  /** Whether its task had done nothing before the call's first try. */
  readonly isFirst: boolean
  readonly #queryText: string
  readonly #scopes: ReadonlyArray<RetryScope>
  readonly #lists: ReadonlyArray<Array<Call>>
  #mayLand = false
  #entry: Entry | undefined
  #standing: Standing | undefined
  #hasWorkInside = false
  #isOpen = true

  /** Whoever opens a call must `close` it. */
  constructor(fiber: AnyFiber, attempt: RunningAttempt, request: Request, lastTry?: OpenCall) {
    const { ledger, spec, activity } = attempt
    this.isFirst = lastTry?.isFirst ?? (ledger.isEmpty && spec.earlier.length === 0 && activity.openCalls === 0)
    this.attempt = attempt
    this.request = request
    this.#queryText = toText(request.query)
    this.keys = keysOf(request.kind, request.source, request.query, this.#queryText)
    this.source = toSafeText(request.source, attempt.secrets)
    this.query = toSafeText(this.#queryText, attempt.secrets)
    const isGuarded = request.kind === "perform" && !request.idempotent
    this.writeKey = isGuarded ? writeKeyOf(request.source, request.query) : undefined
    this.outer = OpenCall.around(fiber)
    for (const call of this.outer) call.noteWork()
    this.#scopes = RetryScope.around(fiber)
    this.#lists = listsOf(fiber)
    attempt.activity.callOpened(this)
  }

  /** The calls that a fiber is inside, innermost first. Those of enclosing attempts are among them. */
  static around(fiber: AnyFiber): ReadonlyArray<OpenCall> {
    const latest = latestCall.get(fiber)
    return latest ? [latest, ...latest.outer].filter((call) => call.#isOpen) : []
  }

  /** The entries that some calls have in an attempt's ledger, if there are any. */
  static entriesOf(calls: ReadonlyArray<OpenCall>, attempt: RunningAttempt): ReadonlyArray<Entry> | undefined {
    if (calls.length === 0) return undefined
    return calls.flatMap((call) => (call.attempt === attempt && call.#entry) || [])
  }

  /** Whether it is a write that must not be repeated. */
  get isGuarded(): boolean {
    return this.writeKey !== undefined
  }

  get isEntered(): boolean {
    return this.#entry !== undefined
  }

  get hasSucceeded(): boolean {
    return this.#entry?.call.status === "ok"
  }

  /** Whether anything was recorded inside the call, which making it again would lose or record twice. */
  get hasWorkInside(): boolean {
    return this.#hasWorkInside
  }

  /** The schedule that would retry the call: that of the innermost local retry in its attempt, or its subagent's. */
  get schedule(): Schedule.Schedule<unknown, Failure.Failure, unknown> {
    const scope = this.#scopes.findLast(({ local }) => local?.attempt === this.attempt)
    return scope?.local?.schedule ?? this.attempt.spec.agent.retry
  }

  get identity(): string {
    return this.keys.identity
  }

  get owner(): object {
    return this.attempt.lineage[0] ?? this.attempt
  }

  get slots(): object {
    return this.attempt.activity.slots
  }

  get alarm(): Alarm {
    return this.attempt.spec.services.alarm
  }

  get task(): number {
    return this.attempt.spec.task
  }

  /** Whether its task is only waiting for its first turn at a source that throttles. */
  get isQueued(): boolean {
    return this.isFirst && this.attempt.activity.openCalls <= 1 && !!this.#standing?.isPaced
  }

  /** When its task's time for waiting ends. */
  get waitsUntil(): number {
    return this.isQueued ? this.attempt.deadlineInQueue : this.attempt.deadline
  }

  get deadline(): number {
    const deadline = this.waitsUntil
    return this.request.hasFallback ? Math.min(deadline, this.alarm.clock.now() + MAX_PAUSE_WITH_FALLBACK) : deadline
  }

  get tries(): number {
    return this.attempt.spec.earlier.length + (this.attempt.ledger.hasMissed(this.keys) ? 1 : 0)
  }

  get canReroute(): boolean {
    return this.request.hasFallback === true || (this.attempt.spec.hasFallback && !this.attempt.ledger.hasWrites)
  }

  onChange(state: State): void {
    this.attempt.spec.services.emit?.({ _tag: "CircuitChanged", source: this.source, state })
  }

  /** Asks the source to let the call start now. This gives a wait or a failure if it does not. */
  admit(before: Tries | undefined): Hold | Failure.Failure | undefined {
    if (this.#standing) return this.#standing.admit()
    const source = this.attempt.spec.services.sources.of(this.request.source)
    return source && (this.#standing = new Standing(source, this, before)).admit()
  }

  /** Tells the source how the call ended. This gives its tries so far, if it may be made again at no cost. */
  tellSource(failure: Failure.Failure | undefined, raised?: Failure.Failure): Tries | undefined {
    // A refusal that comes from a call inside this one has been counted there.
    if (this.#hasWorkInside && raised?.attempted) this.#standing?.drop()
    return this.#standing?.record(failure)
  }

  noteWork(): void {
    this.#hasWorkInside = true
  }

  /** Marks the current fiber as being inside this call, until it closes. */
  get enter(): Effect.Effect<void> {
    return latestCall.set(this)
  }

  /** Enters the call in the ledger. If a journal has to record it first, this gives that work. */
  begin(): Effect.Effect<void> | undefined {
    const entry = this.#entered
    if (!this.isGuarded) return undefined
    this.#markWrite(entry, true)
    return this.attempt.saveWrite(entry)
  }

  succeed(value: unknown): void {
    const { kind } = this.request
    const partial = this.request.partial?.(value)
    const empty = !partial && kind === "observe" && (this.request.isEmpty ?? isEmpty)(value)
    const found = partial ? { partial: toSafeText(partial, this.attempt.secrets) } : empty ? { empty } : undefined
    this.attempt.ledger.succeed(this.#entered, kind !== "consult", found)
    // A whole result matters only where it replaces a part.
    for (const list of this.#lists) if (partial || list.length > 0) list.push(this.#entered.call)
    if (this.isGuarded) this.#markWrite(this.#entered, true)
  }

  /** Records a failure, and gives it as it was recorded. */
  fail(status: "failed" | "interrupted", raised: Failure.Failure): Failure.Failure {
    const landed = this.isGuarded && (status === "interrupted" || mayHaveLanded(raised))
    const failure = this.#safe(raised, this.request.kind === "perform" ? { landed } : undefined)
    // Such as the body of a partial response. One that names what was attempted has been recorded before.
    if (!raised.attempted) raised.findings?.forEach((finding) => this.attempt.addFinding(finding))
    this.attempt.ledger.fail(this.#entered, status, failure)
    if (this.isGuarded) this.#markWrite(this.#entered, landed)
    return failure
  }

  /** Records that the call was held back, and gives the reason as it was recorded. */
  skip(why: Failure.Failure): Failure.Failure {
    const failure = this.#safe(why)
    this.attempt.ledger.fail(this.#entered, "skipped", failure)
    return failure
  }

  stepAside(on: Wait): void {
    if (on === "nested") this.noteWork()
    this.#standing?.passProbe()
    this.#standing?.passTurn()
    // The work that it is waiting for may need its place at the same source.
    if (this.#hasWorkInside) this.#standing?.drop()
  }

  passProbe(): void {
    this.#standing?.passProbe()
  }

  awaitSlot(): void {
    this.#standing?.awaitSlot(this.attempt.activity.hasLentPlace)
  }

  cutOff(why: Failure.Failure): void {
    const { attempt, writeKey } = this
    if (writeKey !== undefined && this.#entry) attempt.addUnknownWrite(writeKey, this.#safe(why, { landed: true }))
    this.close()
  }

  close(): void {
    if (!this.#isOpen) return
    this.#isOpen = false
    this.#standing?.leave()
    this.attempt.supervisor.heartbeat()
    this.attempt.activity.callClosed(this)
  }

  get #entered(): Entry {
    const { attempt, keys, request, source, query, outer } = this
    return (this.#entry ??= attempt.ledger.begin(keys, request.kind, source, query, OpenCall.entriesOf(outer, attempt)))
  }

  #markWrite(entry: Entry, mayLand: boolean): void {
    if (mayLand !== this.#mayLand) for (const scope of this.#scopes) scope.countWrite(mayLand ? 1 : -1)
    this.#mayLand = mayLand
    this.attempt.markWrite(entry, mayLand)
  }

  /** The innermost call names what was attempted. A credential in the query is masked where the failure echoes it. */
  #safe(failure: Failure.Failure, changes?: Partial<Failure.Fields>): Failure.Failure {
    const secrets = [...this.attempt.secrets, ...Redact.find(this.request.source), ...Redact.find(this.#queryText)]
    const attempted = failure.attempted ?? { source: this.source, query: this.query }
    return sanitize(failure, secrets, { attempted, ...changes })
  }
}
