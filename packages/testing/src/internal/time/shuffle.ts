/** The seeded choices that vary the order of fibers in one run. */
import { drawsFrom } from "../runtime.js"
import type { Draws } from "./controls.js"

interface Style {
  /** The most operations between two forced yields. */
  readonly maxGap: number
  /** The most fibers that can become ready after one, and yet run before it. */
  readonly maxOvertakes: number
}

/** Each run takes one. Some races need two fibers to keep in step, and others need one to get far ahead. */
const styles: readonly [Style, ...Array<Style>] = [
  { maxGap: 3, maxOvertakes: 2 },
  { maxGap: 6, maxOvertakes: 4 },
  { maxGap: 32, maxOvertakes: 1_000 },
  { maxGap: 256, maxOvertakes: 1_000 }
]

export class Shuffle {
  readonly #random: Draws
  readonly #style: Style
  #untilYield: number
  #ranked = 0

  constructor(seed: number) {
    this.#random = drawsFrom(seed)
    this.#style = styles[this.pick(styles.length)] ?? styles[0]
    this.#untilYield = this.pick(this.#style.maxGap)
  }

  /** One of the positions in a list of this length. */
  pick(length: number): number {
    return length > 1 ? this.#random.integer(length) : 0
  }

  /** A number for a fiber that has become ready. The fiber with the lowest runs next. */
  rank(): number {
    return this.#ranked++ + this.#random.number() * (this.#style.maxOvertakes + 1)
  }

  /** Whether the running fiber must yield before its next operation. */
  shouldYield(): boolean {
    if (this.#untilYield-- > 0) return false
    this.#untilYield = this.pick(this.#style.maxGap)
    return true
  }
}
