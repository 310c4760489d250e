/** Cuts bytes into lines as they come. Unlike `Stream.splitLines`, it can give up an unfinished line after a timeout. */
export class Lines {
  readonly #decoder = new TextDecoder()
  #open = ""

  /** The length of the line that has not ended yet. */
  get pending(): number {
    return this.#open.length
  }

  /** The lines that these bytes finish, each with its line break. Only the new text is searched. */
  push(bytes: Uint8Array): ReadonlyArray<string> {
    const [first = "", ...others] = this.#decoder.decode(bytes, { stream: true }).split("\n")
    const lines = [this.#open + first, ...others]
    this.#open = lines.pop() ?? ""
    return lines.map((line) => `${line}\n`)
  }

  /** Takes the unfinished line. */
  flush(): string {
    const rest = this.#open + this.#decoder.decode()
    this.#open = ""
    return rest
  }
}
