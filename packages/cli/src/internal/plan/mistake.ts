/** What is wrong with a plan, and where. */
import { quote } from "../text.js"

/** The keys and indexes that lead to a value. */
export type Path = ReadonlyArray<string | number>

export interface Mistake {
  readonly path: Path
  /** What is wrong, then what to do about it. */
  readonly message: string
}

/** Names a place in a sentence, as in `"timeout" of agent "prices"`. */
export const place = (path: Path): string => {
  const [section, name, ...rest] = path.filter((step) => typeof step === "string")
  const item = typeof path.at(-1) === "number" ? "an item of " : ""
  if (section === undefined) return "the plan"
  if (name === undefined || (section !== "agents" && section !== "tasks")) return item + quote(path.join("."))
  const owner = `${section.slice(0, -1)} ${quote(name)}`
  return rest.length === 0 ? owner : `${item}${quote(rest.join("."))} of ${owner}`
}

/** `place`, to open a sentence. */
export const Place = (path: Path): string => place(path).replace(/^./, (first) => first.toUpperCase())
