/** Tracks whether an attempt is working or only waiting, and pauses its claim on its limits while it only waits. */
import * as Effect from "effect/Effect"
import type { Claim } from "../admission/admission.js"
import type { Failure } from "../../Failure.js"
import type { Supervisor } from "./supervisor.js"
import type { Wait } from "./timer.js"

/** A ledger call, from when it asks to be made until it ends. */
export interface ActiveCall {
  /** Ends the call, because its attempt is ending without it. */
  cutOff(why: Failure): void
  /** Something has been recorded inside the call. */
  noteWork(): void
  /** Gives up what it holds at its source, because a wait has begun and others may have to go first. */
  stepAside(on: Wait): void
  /** Gives up being a circuit's probe, because the call cannot go on until other attempts have. */
  passProbe(): void
  /** Its wait is over, but its attempt is queued for a slot. */
  awaitSlot(): void
}

/** Makes an effect as interruptible as the caller was, as in `Effect.uninterruptibleMask`. */
export type Restore = <A, E>(effect: Effect.Effect<A, E>) => Effect.Effect<A, E>

export class Activity {
  readonly #claim: Claim
  readonly #supervisor: Supervisor
  /** Each open call, and how many waits are going on inside it. */
  readonly #calls = new Map<ActiveCall, number>()
  /** The open calls that have no wait inside them. */
  #working = 0
  #waits = 0
  #nestedWaits = 0
  #sourceWaits = 0
  #hasWaitedForSource = false
  readonly #parent: Activity | undefined
  /** The nested attempts that have begun and not ended, and how many of them are held. */
  #children = 0
  #heldChildren = 0
  #isHeld = false
  #hasEnded = false

  constructor(claim: Claim, supervisor: Supervisor, parent: Activity | undefined) {
    this.#claim = claim
    this.#supervisor = supervisor
    this.#parent = parent
    if (parent) parent.#countChildren(1, 0)
  }

  /** Stands for the fan-out whose slots the attempt uses. */
  get slots(): object {
    return this.#claim.slots
  }

  get openCalls(): number {
    return this.#calls.size
  }

  get hasWaitedForSource(): boolean {
    return this.#hasWaitedForSource
  }

  get isQueued(): boolean {
    return this.#claim.isQueued
  }

  get hasLentPlace(): boolean {
    return this.#claim.hasLentPlace
  }

  /** Ends when the attempt has its limits back, if it has asked for them. */
  get readmitted(): Effect.Effect<void> {
    return this.#claim.decided
  }

  callOpened(call: ActiveCall): void {
    this.#calls.set(call, 0)
    this.#working++
    this.#review()
  }

  callClosed(call: ActiveCall): void {
    if (this.#calls.get(call) === 0) this.#working--
    this.#calls.delete(call)
    this.#review()
  }

  noteWork(): void {
    for (const call of this.#calls.keys()) call.noteWork()
  }

  /** Cuts off the calls that are still open. */
  end(why: () => Failure): void {
    if (this.#parent) this.#parent.#countChildren(-1, this.#isHeld ? -1 : 0)
    this.#hasEnded = true
    if (this.#calls.size > 0) for (const call of [...this.#calls.keys()]) call.cutOff(why())
  }

  /** Runs a wait, and then waits to be readmitted. The calls that it is `inside` do not count as work meanwhile. */
  waiting<A, E, R>(on: Wait, inside: ReadonlyArray<ActiveCall>, wait: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> {
    return Effect.uninterruptibleMask((restore) => this.waitingMasked(on, inside, restore(wait), restore))
  }

  /** The same, for a caller that has made itself uninterruptible and says which parts of the wait are not. */
  waitingMasked<A, E, R>(
    on: Wait,
    inside: ReadonlyArray<ActiveCall>,
    wait: Effect.Effect<A, E, R>,
    restore: Restore
  ): Effect.Effect<A, E, R> {
    return Effect.suspend(() => {
      this.#supervisor.beginWait(on)
      this.#count(on, inside, 1)
      return Effect.exit(wait).pipe(
        Effect.flatMap((exit) => {
          this.#count(on, inside, -1)
          const readmitted = Effect.onInterrupt(restore(this.readmitted), () => this.#readmittedOrStopped())
          return Effect.zipRight(readmitted, exit)
        }),
        Effect.ensuring(Effect.sync(() => this.#supervisor.endWait(on)))
      )
    })
  }

  /** A subagent can interrupt its own wait, with a timeout say, and work on. It needs its limits back for that too. */
  #readmittedOrStopped(): Effect.Effect<void> {
    if (!this.#claim.isQueued || this.#supervisor.stopped) return Effect.void
    const { signal } = this.#supervisor
    return Effect.async((resume) => {
      const goOn = (): void => {
        signal.removeEventListener("abort", goOn)
        resume(Effect.void)
      }
      signal.addEventListener("abort", goOn)
      if (signal.aborted) goOn()
      else this.#claim.whenDecided(goOn)
    })
  }

  #count(on: Wait, inside: ReadonlyArray<ActiveCall>, change: 1 | -1): void {
    this.#waits += change
    if (on === "nested") this.#nestedWaits += change
    if (on === "source") this.#sourceWaits += change
    this.#hasWaitedForSource ||= on === "source"
    for (const call of inside) {
      const before = this.#calls.get(call)
      if (before === undefined) continue
      this.#calls.set(call, before + change)
      if (before === 0 || before + change === 0) this.#working -= change
    }
    this.#review()
    for (const call of inside) {
      if (change === 1) call.stepAside(on)
      else if (this.#claim.hasLentPlace) call.passProbe()
      if (change === -1 && this.#claim.isQueued) call.awaitSlot()
    }
  }

  #countChildren(all: number, held: number): void {
    this.#children += all
    this.#heldChildren += held
    this.#reviewHeld()
  }

  /** A queue for a slow source can be hours long, so the timeout stands still while nothing else is going on. */
  #reviewHeld(): void {
    const isIdle = this.#waits > 0 && this.#working === 0 && this.#heldChildren === this.#children
    const isHeld = isIdle && this.#sourceWaits + this.#heldChildren > 0
    if (isHeld === this.#isHeld || this.#hasEnded) return
    this.#isHeld = isHeld
    if (isHeld) this.#supervisor.beginWait("held")
    else this.#supervisor.endWait("held")
    if (this.#parent) this.#parent.#countChildren(0, isHeld ? 1 : -1)
  }

  #review(): void {
    this.#reviewHeld()
    if (this.#waits > 0 && this.#working === 0) return this.#claim.pause(this.#nestedWaits > 0 ? "nested" : "waiting")
    if (this.#claim.isQueued) return
    this.#claim.request()
    if (!this.#claim.isQueued) return
    this.#supervisor.beginWait("limits")
    this.#claim.whenDecided(() => this.#supervisor.endWait("limits"))
  }
}
