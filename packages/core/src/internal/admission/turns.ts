/**
 * The calls that are waiting for a source's pace, and whose turn is next. A call that is given its turn holds nothing
 * yet: it gets its attempt's slot back and asks again, so the slot and the pace are taken together or not at all.
 */
import * as Effect from "effect/Effect"
import type { Alarm, Watch } from "../attempt/alarm.js"

export interface WaitingCall {
  /** There is one alarm for each outermost fan-out, so it stands for that too. Those fan-outs take turns. */
  readonly alarm: Alarm
  /** Stands for the outermost attempt that the call works for. */
  readonly owner: object
  /** Stands for the slots that the call's attempt must have one of. */
  readonly slots: object
}

/** A refused call lets this many others go first, so that one bad input cannot pass for a source that refuses all. */
const REST = 8

/** The waiting calls of one outermost fan-out. Work that is under way goes before new work, so that tasks finish. */
class Line<Call> {
  /** Calls that were refused, each with the turn from which it may go. */
  readonly refused = new Map<Call, number>()
  readonly underWay = new Set<Call>()
  readonly fresh = new Set<Call>()
  #refusedTurn = -Infinity

  get isEmpty(): boolean {
    return this.refused.size + this.underWay.size + this.fresh.size === 0
  }

  /** Refused calls get every other turn while others are waiting, so that bad inputs do not come all in a row. */
  *inOrder(turn: number): Iterable<Call> {
    for (const [call, from] of this.refused) {
      if (from > turn || turn === this.#refusedTurn + 1) break
      this.#refusedTurn = turn
      yield call
    }
    yield* this.underWay
    yield* this.fresh
    yield* this.refused.keys()
  }

  delete(call: Call): void {
    if (!this.refused.delete(call) && !this.underWay.delete(call)) this.fresh.delete(call)
  }
}

export class Turns<Call extends WaitingCall> implements Watch {
  readonly #alarm: Alarm
  readonly #readyAt: (now: number) => number
  readonly #lines = new Map<Alarm, Line<Call>>()
  readonly #waiting = new Map<Call, () => void>()
  readonly #served = new WeakSet<object>()
  /** The call that has been given the turn, and has not asked again yet. */
  #called: Call | undefined
  /**
   * Calls that were given a turn and are queued for a slot, by their `slots`, since others that need the same would only
   * join them. One whose attempt has lent its place is under itself instead: one of those others may have the place.
   */
  readonly #awaitingSlot = new Map<object, Call>()
  #turn = 0
  #dueAt = Infinity

  constructor(alarm: Alarm, readyAt: (now: number) => number) {
    this.#alarm = alarm.another()
    this.#readyAt = readyAt
  }

  get isEmpty(): boolean {
    return this.#waiting.size + this.#awaitingSlot.size === 0 && !this.#called
  }

  /** Whether nobody who could use a turn is ahead of this call. */
  isNext(call: Call): boolean {
    if (this.#called === call || this.#awaitingSlot.get(call.slots) === call || this.#awaitingSlot.has(call))
      return true
    return !this.#called && (this.#waiting.size === 0 || this.#awaitingSlot.has(call.slots))
  }

  /** Ends when the call should ask again. It must then `leave`, or wait again. */
  wait(call: Call, wasRefused: boolean): Effect.Effect<void> {
    return Effect.async((resume) => {
      const line = this.#lines.get(call.alarm) ?? new Line<Call>()
      this.#lines.set(call.alarm, line)
      if (wasRefused) line.refused.set(call, this.#turn + REST)
      else if (this.#served.has(call.owner)) line.underWay.add(call)
      else line.fresh.add(call)
      this.#waiting.set(call, () => resume(Effect.void))
      this.ring()
      return Effect.sync(() => {
        this.#remove(call)
        this.leave(call)
      })
    })
  }

  /** The call has used its turn, or has no use for it. Also for when the pace may have changed. */
  leave(call: Call): void {
    if (this.#called === call) this.#called = undefined
    if (this.#awaitingSlot.get(call.slots) === call) this.#awaitingSlot.delete(call.slots)
    this.#awaitingSlot.delete(call)
    this.ring()
  }

  awaitSlot(call: Call, hasLentPlace: boolean): void {
    if (this.#called !== call) return
    this.#awaitingSlot.set(hasLentPlace ? call : call.slots, call)
    this.#called = undefined
    this.ring()
  }

  /** Has these calls ask again at once, since they will get another answer than to wait for the pace. */
  release(isReleased: (call: Call) => boolean): void {
    for (const call of [...this.#waiting.keys()].filter(isReleased)) this.#remove(call)?.()
  }

  dueAt(): number {
    return this.#dueAt
  }

  /** Gives out the next turn if it is due, and otherwise sets the alarm for it. */
  ring(): void {
    this.#dueAt = Infinity
    if (this.#waiting.size === 0) return this.#alarm.clear(this)
    if (this.#called) return
    const now = this.#alarm.clock.now()
    const readyAt = this.#readyAt(now)
    if (readyAt <= now) return this.#callNext()
    this.#dueAt = readyAt
    this.#alarm.set(this)
  }

  #callNext(): void {
    for (const [fanout, line] of this.#lines) {
      for (const call of line.inOrder(this.#turn)) {
        if (this.#awaitingSlot.has(call.slots)) continue
        this.#lines.delete(fanout)
        this.#lines.set(fanout, line)
        this.#turn++
        this.#called = call
        this.#served.add(call.owner)
        return this.#remove(call)?.()
      }
    }
  }

  #remove(call: Call): (() => void) | undefined {
    const resume = this.#waiting.get(call)
    const line = this.#lines.get(call.alarm)
    this.#waiting.delete(call)
    line?.delete(call)
    if (line?.isEmpty) this.#lines.delete(call.alarm)
    if (this.#waiting.size === 0) this.#alarm.clear(this)
    return resume
  }
}
