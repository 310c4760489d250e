/** The circuits of a fan-out or an application, and the waiting at them. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { Failure } from "../Failure.js"
import type { Alarm, Watch } from "./alarm.js"
import { Breaker, type BreakerOptions, type Caller, type State, type Verdict } from "./breaker.js"

/** A caller, and where it waits. */
export interface Visitor extends Caller {
  readonly alarm: Alarm
  onChange(state: State): void
  /** Set while this visitor's call is a probe. */
  probing: boolean
}

type Decided = Exclude<Verdict, "wait">

/** Beyond this many failing sources, the one that failed first is forgotten. */
const MAX_SOURCES = 10_000

export class Gate implements Watch {
  readonly breaker: Breaker
  readonly #waiting = new Map<Visitor, (verdict: Decided) => void>()
  #alarm: Alarm | undefined
  #reviewAt = Infinity
  #announced: State = "closed"

  constructor(options: BreakerOptions) {
    this.breaker = new Breaker(options)
  }

  admit(visitor: Visitor, now: number): Verdict {
    const verdict = this.breaker.admit(visitor, now)
    if (verdict === "probe") visitor.probing = true
    this.#announce(visitor)
    return verdict
  }

  wait(visitor: Visitor): Effect.Effect<Decided> {
    return Effect.async((resume) => {
      const now = visitor.alarm.now()
      // The fiber may have yielded since it was told to wait.
      const verdict = this.admit(visitor, now)
      if (verdict !== "wait") return resume(Effect.succeed(verdict))
      this.#waiting.set(visitor, (decided) => resume(Effect.succeed(decided)))
      this.#alarm ??= visitor.alarm
      this.#rearm(now)
      return Effect.sync(() => {
        this.#waiting.delete(visitor)
        this.#rearm(visitor.alarm.now())
      })
    })
  }

  /** The visitor's call has ended, or will not be made. */
  leave(visitor: Visitor, now: number): void {
    if (visitor.probing) this.breaker.probed(now)
    visitor.probing = false
    this.#announce(visitor)
    if (this.#waiting.size > 0) this.ring(now)
  }

  dueAt(): number {
    return this.#reviewAt
  }

  /** Asks again for every waiting visitor. The first to ask gets the probe, if one is due. */
  ring(now: number): void {
    const visitors = [...this.#waiting.keys()]
    const chosen = this.breaker.chooseProbe(visitors, now)
    for (const visitor of chosen ? [chosen, ...visitors] : visitors) {
      const resume = this.#waiting.get(visitor)
      const verdict = resume ? this.admit(visitor, now) : "wait"
      if (verdict === "wait") continue
      this.#waiting.delete(visitor)
      resume?.(verdict)
    }
    this.#rearm(now)
  }

  #rearm(now: number): void {
    this.#reviewAt = this.breaker.reviewAt(now)
    if (this.#waiting.size > 0) return this.#alarm?.set(this)
    this.#alarm?.clear(this)
    this.#alarm = undefined
  }

  #announce(visitor: Visitor): void {
    if (this.#announced === this.breaker.state) return
    this.#announced = this.breaker.state
    visitor.onChange(this.#announced)
  }
}

/** Only a source that is failing has a gate, so a healthy one costs a look-up. */
export class Circuits {
  readonly #options: BreakerOptions | undefined
  readonly #gates = new Map<string, Gate>()

  /** Without options, no circuit ever opens. */
  constructor(options: BreakerOptions | undefined) {
    this.#options = options
  }

  gate(source: string): Gate | undefined {
    return this.#gates.get(source)
  }

  record(source: string, visitor: Visitor, failure: Failure | undefined): void {
    let gate = this.#gates.get(source)
    if (!gate) {
      if (!failure || !this.#options) return
      this.#gates.set(source, (gate = new Gate(this.#options)))
      const [oldest] = this.#gates.keys()
      if (oldest !== undefined && this.#gates.size > MAX_SOURCES) this.#gates.delete(oldest)
    }
    const now = visitor.alarm.now()
    gate.breaker.record(visitor, failure, now)
    gate.leave(visitor, now)
    if (gate.breaker.isHealthy(now)) this.#gates.delete(source)
  }
}

/** Circuits that outlive a fan-out. */
export class SharedCircuits extends Context.Tag("@understudy/core/SharedCircuits")<SharedCircuits, Circuits>() {}
