/** Shows an attempt the ones before it, and notices when it builds on their work. */
import { NodeInspectSymbol, symbolRedactable } from "effect/Inspectable"
import * as Struct from "effect/Struct"
import type { Attempt } from "../../Attempt.js"
import * as Failure from "../../Failure.js"
import type { RunContext } from "../definition/subagent.js"
import { keysOf } from "../ledger/identity.js"
import { none } from "../report/work.js"
import type { RunningAttempt } from "./running.js"

/** If an attempt reads one of these, the earlier attempt's failed calls count against it too. */
const work = ["findings", "progress", "draft", "checkpoint", "children"] as const

/** Going on from findings that were cut at their limit would leave a hole in the result. */
const noteOmission = ({ ledger }: RunningAttempt, { subagent: source, omitted }: Attempt): void => {
  const query = "the findings of an earlier attempt"
  const keys = keysOf("observe", source, query, query)
  if (!omitted?.findings || ledger.hasMissed(keys)) return
  const message = `It went on from an attempt whose last ${omitted.findings} findings were not kept`
  const failure = Failure.make("validation", { reason: "incomplete", message, attempted: { source, query } })
  ledger.fail(ledger.begin(keys, "observe", source, query), "skipped", failure)
}

const inherit = ({ ledger, spec }: RunningAttempt, earlier: Attempt): void => {
  const isOwn = earlier.subagent === spec.agent.name
  ledger.inherit(earlier, { isOwn, repeats: isOwn && earlier.prompt === spec.prompt })
}

const view = (attempt: RunningAttempt, earlier: Attempt): Attempt => {
  let isInherited = false
  const shown = { ...earlier }
  for (const field of work) {
    const get = (): unknown => {
      if (!isInherited) inherit(attempt, earlier)
      isInherited = true
      // A draft that covered 3 of 5 items still does when a fallback returns it, so its progress comes too.
      if (field === "draft") attempt.ledger.inheritProgress(earlier.progress)
      if (field === "findings") noteOmission(attempt, earlier)
      return earlier[field]
    }
    Object.defineProperty(shown, field, { get })
  }
  // Printing must change no verdict. It leaves the work out, or parsing the text would be a way round the audit.
  const printed = { value: (): object => Struct.omit(earlier, ...work) }
  const printers = { toJSON: printed, [NodeInspectSymbol]: printed, [symbolRedactable]: printed }
  return Object.freeze(Object.defineProperties(shown, printers))
}

export const contextFor = (attempt: RunningAttempt): RunContext => {
  const { via, earlier } = attempt.spec
  const last = earlier.at(-1)
  if (!last) return { via, previous: none }
  if (via === "continue") inherit(attempt, last)
  // An answer claims no evidence, so it may read what was found without taking on the failed calls.
  return { via, previous: via === "answer" ? [...earlier] : earlier.map((one) => view(attempt, one)) }
}
