/** One call's standing at its source: whether it may start, what it holds meanwhile, and how it ended. */
import type * as Effect from "effect/Effect"
import type { Failure } from "../../Failure.js"
import type { Circuit } from "../admission/circuit.js"
import type { Tries } from "../admission/refusals.js"
import type { Flight, Source, SourceCall } from "../admission/source.js"
import { Turns } from "../admission/turns.js"

/** A wait, after which the call asks again unless it is given a failure. */
export interface Hold {
  readonly on: "circuit" | "stated_wait" | "pace"
  readonly wait: Effect.Effect<Failure | string | void>
}

/** A call that is refused again rests for longer each time, in case nobody else is waiting to go first. */
const restAfter = (refusals: number): number => (refusals < 2 ? 0 : Math.min(25 * 2 ** refusals, 2_000))

export class Standing {
  readonly #source: Source
  readonly #call: SourceCall
  readonly #before: Tries | undefined
  /** A call that is being made again has yet to let others go first. */
  #wasRefused: boolean
  readonly #restUntil: number
  #circuit: Circuit | undefined
  #flight: Flight | undefined

  constructor(source: Source, call: SourceCall, before: Tries | undefined) {
    this.#source = source
    this.#call = call
    this.#before = before
    this.#wasRefused = before !== undefined && before.refusals > 0
    this.#restUntil = before ? call.alarm.clock.now() + restAfter(before.refusals) : -Infinity
  }

  get isPaced(): boolean {
    return this.#source.isPaced
  }

  /** Starts the call, or says why not. */
  admit(): Hold | Failure | undefined {
    const [source, call] = [this.#source, this.#call]
    const now = call.alarm.clock.now()
    if (now < this.#restUntil) return { on: "pace", wait: call.alarm.clock.sleepUntil(this.#restUntil) }
    const { circuit } = source
    if (circuit !== this.#circuit) this.#circuit?.leave(call, now)
    this.#circuit = circuit
    const verdict = circuit?.admit(call, now) ?? "call"
    if (circuit && verdict === "wait") {
      return { on: circuit.isPaused(now) ? "stated_wait" : "circuit", wait: circuit.wait(call) }
    }
    if (typeof verdict !== "string") return verdict
    const wasRefused = this.#wasRefused
    this.#wasRefused = false
    const turn = verdict === "probe" ? "call" : source.admit(call, now, wasRefused)
    if (turn instanceof Turns) return { on: "pace", wait: turn.wait(call, wasRefused) }
    if (turn !== "call") return turn
    this.#flight = source.start(call, now)
    return undefined
  }

  /** Gives the call's tries so far, if it may be made again without spending an attempt. */
  record(failure: Failure | undefined): Tries | undefined {
    const flight = this.#flight
    this.#flight = undefined
    return this.#source.record(this.#call, flight, failure, this.#before, this.#call.alarm.clock.now())
  }

  passProbe(): void {
    this.#circuit?.passProbe(this.#call, this.#call.alarm.clock.now())
  }

  passTurn(): void {
    this.#source.turns?.leave(this.#call)
  }

  /** The call no longer counts towards the source's pace. */
  drop(): void {
    if (this.#flight) this.#source.drop(this.#flight)
    this.#flight = undefined
  }

  awaitSlot(hasLentPlace: boolean): void {
    this.#source.turns?.awaitSlot(this.#call, hasLentPlace)
  }

  leave(): void {
    this.#circuit?.leave(this.#call, this.#call.alarm.clock.now())
    this.drop()
    this.passTurn()
  }
}
