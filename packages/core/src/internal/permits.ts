/** Shares a fan-out's concurrency among its subagents, so that a stuck one cannot take the slots that others need. */
import * as Effect from "effect/Effect"

/** One subagent's standing. */
interface Lane {
  held: number
  /** Its tasks that are ready and not finished. */
  open: number
  /** Those of them that have not asked for a permit yet. */
  unstarted: number
  /** Attempts that lent their permit while they waited. They go first. */
  readonly returning: Set<Slot>
  readonly queued: Set<Slot>
}

const first = <A>(set: ReadonlySet<A>): A | undefined => set.values().next().value

export class Permits {
  readonly #limit: number
  readonly #lanes = new Map<string, Lane>()
  readonly #active = new Set<Lane>()
  readonly #waiting = new Set<Lane>()
  #free: number
  #isDispatching = false

  constructor(limit: number) {
    this.#limit = this.#free = limit
  }

  lane(subagent: string): Lane {
    let lane = this.#lanes.get(subagent)
    if (!lane)
      this.#lanes.set(subagent, (lane = { held: 0, open: 0, unstarted: 0, returning: new Set(), queued: new Set() }))
    return lane
  }

  /** A task of this subagent is ready to run. */
  opened(subagent: string): void {
    const lane = this.lane(subagent)
    lane.unstarted++
    if (lane.open++ === 0) this.#active.add(lane)
  }

  closed(subagent: string): void {
    const lane = this.lane(subagent)
    if (--lane.open > 0) return
    this.#active.delete(lane)
    this.#dispatch()
  }

  request(lane: Lane, slot: Slot, returning: boolean): void {
    ;(returning ? lane.returning : lane.queued).add(slot)
    this.#waiting.add(lane)
    this.#dispatch()
  }

  withdraw(lane: Lane, slot: Slot): void {
    if (!lane.queued.delete(slot)) lane.returning.delete(slot)
    // Going to the back makes equally served lanes take turns.
    this.#waiting.delete(lane)
    if (lane.queued.size + lane.returning.size > 0) this.#waiting.add(lane)
  }

  release(lane: Lane): void {
    lane.held--
    this.#free++
    this.#dispatch()
  }

  /** A lane may always have its even share. Beyond that it leaves what other lanes are owed, up to half the limit. */
  #mayTake(lane: Lane): boolean {
    const share = Math.max(1, Math.floor(this.#limit / Math.max(1, this.#active.size)))
    if (lane.held < share || this.#free > this.#limit / 2) return true
    let owed = 0
    for (const other of this.#active) {
      // A lane whose tasks are all waiting for something else is owed only the one permit that lets it go on.
      const wanted = Math.max(1, Math.min(other.open, other.unstarted + other.held + other.queued.size))
      owed += Math.max(0, Math.min(share, wanted) - other.held)
      if (owed >= this.#free) return false
    }
    return true
  }

  /** An attempt can start and end inside `grant`. The loop here then hands its permit on, so the stack stays flat. */
  #dispatch(): void {
    if (this.#isDispatching) return
    this.#isDispatching = true
    while (this.#free > 0) {
      let poorest: Lane | undefined
      for (const lane of this.#waiting) {
        if (!poorest || lane.held < poorest.held) poorest = lane
        if (poorest.held === 0) break
      }
      const slot = poorest && this.#mayTake(poorest) && (first(poorest.returning) ?? first(poorest.queued))
      if (!poorest || !slot) break
      this.withdraw(poorest, slot)
      poorest.held++
      this.#free--
      slot.grant()
    }
    this.#isDispatching = false
  }
}

/** One attempt's claim on a permit. Whoever makes it must `release` it. */
export class Slot {
  readonly #permits: Permits
  readonly #lane: Lane
  #state: "new" | "queued" | "held" | "lent" | "released" = "new"
  #waiters: Array<() => void> = []

  constructor(permits: Permits, subagent: string, isFirst: boolean) {
    this.#permits = permits
    this.#lane = permits.lane(subagent)
    if (isFirst) this.#lane.unstarted--
  }

  /** Whether work may go on without calling `take`. */
  get ready(): boolean {
    return this.#state === "held" || this.#state === "released"
  }

  take(): Effect.Effect<void> {
    return Effect.async((resume) => this.whenReady(() => resume(Effect.void)))
  }

  /** Calls back when the permit is held, or the claim has been released. */
  whenReady(callback: () => void): void {
    if (this.ready) return callback()
    this.#waiters.push(callback)
    if (this.#state === "queued") return
    const returning = this.#state === "lent"
    this.#state = "queued"
    this.#permits.request(this.#lane, this, returning)
  }

  grant(): void {
    this.#state = "held"
    this.#resume()
  }

  /** Lets another attempt run until the next `take`. */
  lend(): void {
    if (this.#state !== "held") return
    this.#state = "lent"
    this.#permits.release(this.#lane)
  }

  release(): void {
    if (this.#state === "queued") this.#permits.withdraw(this.#lane, this)
    this.lend()
    this.#state = "released"
    this.#resume()
  }

  #resume(): void {
    if (this.#waiters.length > 0) for (const resume of this.#waiters.splice(0)) resume()
  }
}
