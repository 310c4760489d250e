/**
 * How long to wait in real time before virtual time moves. A fiber that awaits a real promise looks like any other
 * that is suspended, and moving at once would time it out. So a wait that no injected fault explains is first sat out
 * for real, until one of about its length has proved vain.
 */

const magnitude = (millis: number): number => Math.round(Math.log2(millis))

/** Real work takes longer on some runs than on others. */
const MARGIN = 4

export class Patience {
  readonly limit: number
  readonly #vain = new Set<number>()
  /** The longest that real work has taken. */
  #longest = 0

  constructor(limit: number) {
    this.limit = limit
  }

  /** Real milliseconds to wait before a jump of virtual ones. Real time itself would wait no longer than the jump. */
  before(jump: number, isExplained: boolean): number {
    const isDoubtful = jump === Infinity || !(isExplained || this.#vain.has(magnitude(jump)))
    return Math.min(jump, this.limit, isDoubtful ? Infinity : this.#longest * MARGIN)
  }

  woken(after: number): void {
    this.#longest = Math.max(this.#longest, after)
  }

  notWoken(jump: number, isExplained: boolean): void {
    if (!isExplained) this.#vain.add(magnitude(jump))
  }
}
