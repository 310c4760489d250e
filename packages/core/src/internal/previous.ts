/** Shows an attempt the ones before it, and notices when it builds on their work. */
import type { Attempt } from "../Attempt.js"
import * as Failure from "../Failure.js"
import type { Live } from "./live.js"
import type { RunContext } from "./subagent.js"
import { none } from "./work.js"

const work = ["findings", "progress", "draft", "checkpoint", "children"] as const

/** Going on from findings that were cut at their limit would leave a hole in the result. */
const noteOmission = ({ ledger }: Live, { subagent: source, omitted }: Attempt): void => {
  const query = "the findings of an earlier attempt"
  if (!omitted?.findings || ledger.hasMissed(query)) return
  const message = `It went on from an attempt whose last ${omitted.findings} findings were not kept`
  const failure = Failure.make("validation", { reason: "incomplete", message, attempted: { source, query } })
  ledger.fail(ledger.begin(query, "observe", source, query), "skipped", failure)
}

const inherit = ({ ledger, terms }: Live, earlier: Attempt): void => {
  const isOwn = earlier.subagent === terms.subagent
  ledger.inherit(earlier, { isOwn, repeats: isOwn && earlier.prompt === terms.prompt })
}

const view = (live: Live, earlier: Attempt): Attempt => {
  let isInherited = false
  const shown = { ...earlier }
  for (const field of work) {
    const get = (): unknown => {
      if (!isInherited) inherit(live, earlier)
      isInherited = true
      // A draft is as short of its total as its attempt was, whoever returns it.
      if (field === "draft") live.ledger.progress ??= earlier.progress
      if (field === "findings") noteOmission(live, earlier)
      return earlier[field]
    }
    Object.defineProperty(shown, field, { get })
  }
  return Object.freeze(shown)
}

export const contextFor = (live: Live, trail: ReadonlyArray<Attempt>): RunContext => {
  const { via } = live.terms
  if (trail.length === 0) return { via, previous: none }
  const earlier = [...trail]
  const last = earlier.at(-1)
  if (via === "continue" && last) inherit(live, last)
  // An answer claims no evidence, so it owes nothing for reading what was found.
  let previous = via === "answer" ? earlier : undefined
  return {
    via,
    get previous() {
      return (previous ??= earlier.map((attempt) => view(live, attempt)))
    }
  }
}
