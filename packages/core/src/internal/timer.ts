/** The time limits of one attempt. */
import * as Duration from "effect/Duration"
import * as Failure from "../Failure.js"
import type { Alarm, Watch } from "./alarm.js"

export interface TimeLimits {
  readonly timeout: number
  readonly idleTimeout: number
  /** How long interrupted work gets to clean up before it is abandoned. */
  readonly grace: number
}

/** The most that waiting on circuits can add to an attempt's timeout. */
const MAX_CREDIT = 10 * 60_000

const timedOut = (what: string, millis: number): Failure.Failure =>
  Failure.make("transient", { reason: "timeout", message: `${what} ${Duration.format(millis)}` })

export const outOfTime = (): Failure.Failure =>
  Failure.make("budget", { reason: "deadline", message: "Time ran out before the task finished" })

export class Timer implements Watch {
  /** Why the attempt was stopped, once it has been. */
  stopped: Failure.Failure | undefined
  grace: number
  /** Set by the supervisor. */
  onStop: (() => void) | undefined
  onAbandon: (() => void) | undefined

  readonly #alarm: Alarm
  readonly #limits: TimeLimits
  readonly #deadline: number
  readonly #startedAt: number
  #lastSign: number
  #excuses = 0
  #pauses = 0
  #pausedAt = 0
  #credit = 0
  #abandonAt = Infinity
  #ended = false
  #controller: AbortController | undefined

  constructor(alarm: Alarm, limits: TimeLimits, startedAt: number, deadline: number) {
    this.#alarm = alarm
    this.#limits = limits
    this.#deadline = deadline
    this.#startedAt = this.#lastSign = startedAt
    this.grace = limits.grace
  }

  /** Aborted when the attempt is stopped. Making one costs a tenth of a whole attempt, so it waits to be asked for. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController()
    if (this.stopped) this.#controller.abort()
    return this.#controller.signal
  }

  dueAt(): number {
    return this.stopped ? this.#abandonAt : Math.min(this.#deadline, this.#timeoutAt(), this.#idleAt())
  }

  ring(now: number): void {
    if (this.stopped) {
      this.#abandonAt = Infinity
      this.onAbandon?.()
    } else if (now >= this.#deadline) this.stop(outOfTime())
    else if (now >= this.#timeoutAt()) this.stop(timedOut("It did not finish within", this.#limits.timeout))
    else this.stop(timedOut("It showed no sign of life for", this.#limits.idleTimeout))
  }

  stop(failure: Failure.Failure): void {
    if (this.stopped || this.#ended) return
    this.stopped = failure
    this.#abandonAt = this.#alarm.now() + this.grace
    this.arm()
    this.#controller?.abort()
    this.onStop?.()
  }

  arm(): void {
    if (!this.#ended) this.#alarm.set(this)
  }

  end(): void {
    this.#ended = true
    this.#alarm.clear(this)
  }

  /** Notes a sign of life. */
  touch(): void {
    this.#lastSign = this.#alarm.now()
  }

  /** Silence is expected until the returned function is called. If `free`, the timeout stands still as well. */
  excuse(free: boolean): () => void {
    this.#excuses++
    if (free && this.#pauses++ === 0) this.#pausedAt = this.#alarm.now()
    return () => {
      this.touch()
      this.#excuses--
      if (free && --this.#pauses === 0) this.#credit += this.#lastSign - this.#pausedAt
      this.arm()
    }
  }

  #timeoutAt(): number {
    const credit = this.#pauses > 0 ? MAX_CREDIT : Math.min(this.#credit, MAX_CREDIT)
    return this.#startedAt + this.#limits.timeout + credit
  }

  #idleAt(): number {
    return this.#excuses > 0 ? Infinity : this.#lastSign + this.#limits.idleTimeout
  }
}
