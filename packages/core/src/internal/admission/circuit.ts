/** The circuit of a source that is failing, and the waiting at it. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../Failure.js"
import type { Alarm, Watch } from "../attempt/alarm.js"
import { Breaker, type BreakerOptions, type Caller, type State, type Verdict } from "./breaker.js"

/** A call at a circuit: who makes it, which alarm it waits on, and how to tell its listeners of a change. */
export interface CircuitCall extends Caller {
  readonly alarm: Alarm
  onChange(state: State): void
}

type Decided = Exclude<Verdict, "wait">

export class Circuit implements Watch {
  readonly #breaker: Breaker
  readonly #waiting = new Map<CircuitCall, (verdict: Decided) => void>()
  readonly #probes = new Set<CircuitCall>()
  #alarm: Alarm | undefined
  #reviewAt = Infinity
  #announced: State = "closed"

  constructor(options: BreakerOptions, hasAnswered: boolean) {
    this.#breaker = new Breaker(options, hasAnswered)
  }

  get isOpen(): boolean {
    return this.#breaker.state !== "closed"
  }

  isWaitingOut(now: number): boolean {
    return this.#breaker.isWaitingOut(now)
  }

  /** Whether the source has stated a wait that is not over. */
  isPaused(now: number): boolean {
    return this.#breaker.isPaused(now)
  }

  isProbe(call: CircuitCall): boolean {
    return this.#probes.has(call)
  }

  isHealthy(now: number): boolean {
    return this.#breaker.isHealthy(now)
  }

  /** A call that is told to probe must `leave`. It stays the probe when it asks again, unless a wait has been stated. */
  admit(call: CircuitCall, now: number): Verdict {
    if (this.#probes.has(call)) {
      if (!this.isPaused(now)) return "probe"
      this.leave(call, now)
    }
    const verdict = this.#breaker.admit(call, now)
    if (verdict === "probe") this.#probes.add(call)
    this.#announce(call)
    return verdict
  }

  wait(call: CircuitCall): Effect.Effect<Decided> {
    return Effect.async((resume) => {
      const { clock } = call.alarm
      // The fiber may have yielded since it was told to wait.
      const verdict = this.admit(call, clock.now())
      if (verdict !== "wait") return resume(Effect.succeed(verdict))
      this.#waiting.set(call, (decided) => resume(Effect.succeed(decided)))
      this.#alarm ??= call.alarm
      this.#setAlarm(clock.now())
      return Effect.sync(() => {
        this.#waiting.delete(call)
        // The others' review may be due and not yet made, and setting the alarm afresh would skip it.
        if (this.#waiting.size === 0) this.#setAlarm(clock.now())
      })
    })
  }

  record(call: CircuitCall, failure: Failure | undefined, now: number): void {
    const isNews = this.#breaker.record(call, failure, now)
    const wasProbe = this.#probes.delete(call)
    if (wasProbe) this.#breaker.probed(now)
    // Thousands of calls can fail together, and asking again for every waiting call each time would be quadratic.
    if (isNews || wasProbe) this.#changed(call, now)
  }

  /** For a refusal that the source's pace deals with. Calls that are waiting already look again when they are due. */
  pause(failure: Failure, now: number): void {
    this.#breaker.pause(failure, now)
  }

  giveUp(call: CircuitCall, failure: Failure, now: number): void {
    this.#breaker.giveUp(failure, now)
    this.#changed(call, now)
  }

  /** The call will not be made, or nothing is known of how it ended. */
  leave(call: CircuitCall, now: number): void {
    if (!this.#probes.delete(call)) return
    this.#breaker.probed(now)
    this.#changed(call, now)
  }

  /** A probe that waits for other work stops being the probe, since that work may be waiting at this circuit. */
  passProbe(call: CircuitCall, now: number): void {
    if (!this.#probes.delete(call)) return
    this.#breaker.passProbe(now)
    this.#changed(call, now)
  }

  dueAt(): number {
    return this.#reviewAt
  }

  /** Asks again for every waiting call. The first to ask gets the probe, if one is due. */
  ring(now: number): void {
    const calls = [...this.#waiting.keys()]
    const chosen = this.#breaker.chooseProbe(calls, now)
    for (const call of chosen ? [chosen, ...calls] : calls) {
      const resume = this.#waiting.get(call)
      const verdict = resume ? this.admit(call, now) : "wait"
      if (verdict === "wait") continue
      this.#waiting.delete(call)
      resume?.(verdict)
    }
    this.#setAlarm(now)
  }

  #changed(call: CircuitCall, now: number): void {
    this.#announce(call)
    if (this.#waiting.size > 0) this.ring(now)
  }

  #setAlarm(now: number): void {
    this.#reviewAt = this.#breaker.reviewAt(now)
    if (this.#waiting.size > 0) return this.#alarm?.set(this)
    this.#alarm?.clear(this)
    this.#alarm = undefined
  }

  #announce(call: CircuitCall): void {
    if (this.#announced === this.#breaker.state) return
    this.#announced = this.#breaker.state
    call.onChange(this.#announced)
  }
}
