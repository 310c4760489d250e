/** One ledger call: let through by budgets and circuits, then run and recorded however it ends. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberRef from "effect/FiberRef"
import * as Option from "effect/Option"
import * as Failure from "../Failure.js"
import * as Redact from "../Redact.js"
import * as Usage from "../Usage.js"
import type { State } from "./breaker.js"
import type { Visitor } from "./circuits.js"
import { fromCause, interrupted, mayHaveLanded, sanitize } from "./failures.js"
import { type Entry, identify } from "./ledger.js"
import { announceWrite, isWriting, type Live } from "./live.js"
import { gaveUpOn } from "./retry.js"
import { toSafeText, toText } from "./text.js"

export interface Request<E> {
  readonly kind: "observe" | "perform" | "consult"
  readonly source: string
  readonly query: unknown
  readonly classify?: ((error: E) => Failure.Failure) | undefined
  readonly idempotent?: boolean | undefined
  readonly isEmpty?: ((value: unknown) => boolean) | undefined
}

const oneTurn: Usage.Usage = { ...Usage.zero, turns: 1 }

export const isEmpty = (value: unknown): boolean =>
  value === "" ||
  value === null ||
  (Array.isArray(value) && value.length === 0) ||
  (Option.isOption(value) && Option.isNone(value))

/** Turns a user's error into a failure, keeping the fact that a local retry gave up on it. */
export const classified = <A, E, R>(
  work: Effect.Effect<A, E, R>,
  classify: (error: E) => Failure.Failure
): Effect.Effect<A, Failure.Failure, R> =>
  Effect.catchAll(work, (error) =>
    Effect.flatMap(FiberRef.getAndSet(gaveUpOn, undefined), (spent) => {
      const failure = Failure.isFailure(error) ? error : classify(error)
      return Effect.fail(spent === error ? Failure.copy(failure, { exhausted: true }) : failure)
    })
  )

export class Visit<E> implements Visitor {
  probing = false
  readonly live: Live
  readonly request: Request<E>
  readonly rawQuery: string
  readonly identity: string
  readonly source: string
  readonly query: string
  /** A write that must not be repeated. */
  readonly isGuarded: boolean

  constructor(live: Live, request: Request<E>) {
    this.live = live
    this.request = request
    this.rawQuery = toText(request.query)
    this.identity = identify(request.source, this.rawQuery)
    this.source = toSafeText(request.source, live.terms.secrets)
    this.query = toSafeText(this.rawQuery, live.terms.secrets)
    this.isGuarded = request.kind === "perform" && !request.idempotent
  }

  get alarm(): Visitor["alarm"] {
    return this.live.terms.setting.alarm
  }
  get task(): number {
    return this.live.terms.task
  }
  get deadline(): number {
    return this.live.terms.deadline
  }
  get tries(): number {
    return this.live.terms.tries + (this.live.ledger.hasMissed(this.identity) ? 1 : 0)
  }
  get impatient(): boolean {
    return this.live.terms.hasFallback && this.live.ledger.writes.size === 0
  }

  onChange(state: State): void {
    this.live.terms.setting.emit?.({ _tag: "CircuitChanged", source: this.source, state })
  }

  /** The innermost call names what was attempted. */
  safe(failure: Failure.Failure, changes?: Partial<Failure.Fields>): Failure.Failure {
    const secrets = [...this.live.terms.secrets, ...Redact.find(this.request.source), ...Redact.find(this.rawQuery)]
    const attempted = failure.attempted ?? { source: this.source, query: this.query }
    return sanitize(failure, secrets, { attempted, ...changes })
  }

  begin(): Entry {
    return this.live.ledger.begin(this.identity, this.request.kind, this.source, this.query)
  }
}

const repeatedWrite = (earlier: Failure.Failure | undefined): Failure.Failure | undefined =>
  earlier &&
  Failure.copy(earlier, { message: `Not repeated, since the first write may have landed: ${earlier.message}` })

/** The tools that a last allowed turn asks for may still run, so only a turn needs budget to spare. */
const objection = <E>({ live, request, isGuarded, identity }: Visit<E>): Failure.Failure | undefined =>
  live.stopped ??
  (isGuarded ? repeatedWrite(live.unknownWrites.get(identity)) : undefined) ??
  (request.kind === "consult" ? live.terms.meter?.reached() : live.terms.meter?.overdrawn())

const skip = <E>(visit: Visit<E>, why: Failure.Failure): Effect.Effect<never, Failure.Failure> => {
  const failure = visit.safe(why)
  visit.live.ledger.fail(visit.begin(), "skipped", failure)
  return Effect.fail(failure)
}

const succeeded = <E>(visit: Visit<E>, entry: Entry, value: unknown): void => {
  const { live, request } = visit
  const empty = request.kind === "observe" && (request.isEmpty ?? isEmpty)(value)
  live.ledger.succeed(entry, request.kind !== "consult", empty)
  live.terms.setting.circuits.record(request.source, visit, undefined)
  if (request.kind === "consult") live.charge(oneTurn)
}

const failed = <E>(visit: Visit<E>, entry: Entry, cause: Cause.Cause<unknown>): Failure.Failure => {
  const { live, request, isGuarded } = visit
  const wasCutOff = Cause.isInterruptedOnly(cause)
  const raised = wasCutOff
    ? (live.stopped ?? interrupted("The call was interrupted before it finished"))
    : fromCause(cause)
  const landed = isGuarded && (wasCutOff || mayHaveLanded(raised))
  const failure = visit.safe(raised, request.kind === "perform" ? { landed } : undefined)
  live.ledger.fail(entry, wasCutOff ? "interrupted" : "failed", failure)
  if (landed) live.unknownWrites.set(visit.identity, failure)
  else if (isGuarded) live.markWrite(entry, false)
  // Of the reasons to cut a call off, only its own timeout says anything about the source.
  const isTelling = !wasCutOff || (raised === live.timer.stopped && raised.category === "transient")
  live.terms.setting.circuits.record(request.source, visit, isTelling ? failure : interrupted(failure.message))
  return failure
}

const make = <A, E, R>(
  visit: Visit<E>,
  work: Effect.Effect<A, Failure.Failure, R>
): Effect.Effect<A, Failure.Failure, R> => {
  const { live, request, source, query } = visit
  const { setting, key, subagent } = live.terms
  const info = { kind: request.kind, source, query, key, subagent }
  const intercepted = setting.hooks.call ? setting.hooks.call(info, work) : work
  const recorded = Effect.uninterruptibleMask((restore) => {
    const entry = visit.begin()
    live.timer.touch()
    const guarded = visit.isGuarded
      ? Effect.zipRight(announceWrite(live, entry), Effect.locally(intercepted, isWriting, true))
      : intercepted
    const leave = (exit: Exit.Exit<A, Failure.Failure>): Effect.Effect<A, Failure.Failure> => {
      live.timer.touch()
      live.lendIfIdle()
      return exit
    }
    return Effect.matchCauseEffect(restore(guarded), {
      onSuccess: (value) => {
        succeeded(visit, entry, value)
        return leave(Exit.succeed(value))
      },
      onFailure: (cause) => {
        const failure = failed(visit, entry, cause)
        return leave(Cause.isInterruptedOnly(cause) ? Exit.failCause(cause) : Exit.fail(failure))
      }
    })
  })
  return setting.instruments ? setting.instruments.call(info, recorded) : recorded
}

/** Every wait is followed by asking again, since much may have changed in it. */
const admit = <A, E, R>(
  visit: Visit<E>,
  work: Effect.Effect<A, Failure.Failure, R>
): Effect.Effect<A, Failure.Failure, R> => {
  const { live } = visit
  const { setting, slot, key } = live.terms
  const objected = objection(visit)
  if (objected) return skip(visit, objected)
  const gate = setting.circuits.gate(visit.request.source)
  if (!gate && (!slot || slot.ready)) return make(visit, work)
  const again = Effect.suspend(() => admit(visit, work))
  if (!gate || slot?.ready === false) return Effect.zipRight(live.waiting(Effect.void, false), again)

  const now = visit.alarm.now()
  if (visit.probing && !gate.breaker.isPaused(now)) return make(visit, work)
  const leave = Effect.sync(() => visit.probing && gate.leave(visit, visit.alarm.now()))
  if (visit.probing) return Effect.zipRight(leave, again)
  const verdict = gate.admit(visit, now)
  if (verdict === "call") return make(visit, work)
  if (verdict === "probe") return Effect.ensuring(make(visit, work), leave)
  if (verdict !== "wait") return skip(visit, verdict)

  setting.emit?.({
    _tag: "Waiting",
    key,
    on: gate.breaker.isPaused(now) ? "stated_wait" : "circuit",
    detail: visit.source
  })
  return live.waiting(gate.wait(visit), true).pipe(
    Effect.flatMap((decided) => {
      setting.emit?.({ _tag: "Waiting", key, on: "nothing", detail: visit.source })
      return typeof decided === "string" ? again : skip(visit, decided)
    }),
    Effect.ensuring(leave)
  )
}

export const call = <A, E, R>(
  live: Live,
  request: Request<E>,
  work: Effect.Effect<A, E, R>
): Effect.Effect<A, Failure.Failure, R> =>
  admit(
    new Visit(live, request),
    // Without `classify` the types allow only failures, and `fromCause` classifies whatever a cast lets through.
    request.classify ? classified(work, request.classify) : (work as Effect.Effect<A, Failure.Failure, R>)
  )

/** Ends a call, and gives the exit of the work that made it. */
export type EndCall = (exit: Exit.Exit<unknown, Failure.Failure>) => Exit.Exit<unknown, Failure.Failure>

/** Begins a call without an effect, unless something would wrap it, hold it back or have to record it first. */
export const beginNow = (live: Live, request: Request<never>): EndCall | undefined => {
  const { hooks, instruments, circuits, alarm } = live.terms.setting
  const visit = new Visit(live, request)
  const breaker = circuits.gate(request.source)?.breaker
  const isHeld = breaker && (breaker.state !== "closed" || breaker.isPaused(alarm.now()))
  if (hooks.call || instruments || visit.isGuarded || isHeld || objection(visit)) return undefined
  const entry = visit.begin()
  return (exit) => {
    if (Exit.isFailure(exit)) return Exit.fail(failed(visit, entry, exit.cause))
    succeeded(visit, entry, exit.value)
    return exit
  }
}
