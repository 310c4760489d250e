/** What `Content.make` gives. */
import * as Hash from "effect/Hash"
import { NodeInspectSymbol } from "effect/Inspectable"
import * as Predicate from "effect/Predicate"
import type { Media } from "../../Model.js"

export const sizeOf = (data: Uint8Array | string): number =>
  Predicate.isString(data) ? Math.floor((data.length * 3) / 4) - (data.slice(-2).split("=").length - 1) : data.length

/** The hash tells two files of one size apart. */
const describe = ({ mediaType, name, data }: Media): string =>
  `[${[name, mediaType, `${sizeOf(data)} bytes`, `hash ${(Hash.string(data) >>> 0).toString(16)}`].filter(Boolean).join(", ")}]`

/**
 * Only the model is given the bytes. As text, as JSON and in a log it is its text and a line about each file.
 *
 * @experimental
 */
export class Content {
  readonly text: string
  readonly #media: ReadonlyArray<Media>
  readonly #shown: string

  constructor(text: string, media: ReadonlyArray<Media>) {
    this.text = text
    this.#media = media
    this.#shown = [text, ...media.map(describe)].filter(Boolean).join("\n")
  }

  /** The files, with their bytes. */
  media(): ReadonlyArray<Media> {
    return this.#media
  }

  toString(): string {
    return this.#shown
  }

  toJSON(): string {
    return this.#shown
  }

  [NodeInspectSymbol](): string {
    return this.#shown
  }
}

export const isContent = (value: unknown): value is Content => value instanceof Content
