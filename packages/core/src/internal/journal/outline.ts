/** Tasks as data, so that a journal can tell whether it has seen them before. */
import * as Option from "effect/Option"
import type { Grounding } from "../../Attempt.js"
import * as Redact from "../../Redact.js"
import { After, type TaskSpec, taskSpecOf } from "../definition/task.js"
import { forHash } from "../text/mask/stable.js"
import { toSafeText, toText } from "../text/text.js"
import { exactText } from "./exactText.js"

/** What can be said of a task without running it. Its input, secrets and echoes may hold credentials. */
export interface Outline {
  readonly key: string
  readonly grounding: Grounding
  readonly subagent: string
  readonly fallbacks: ReadonlyArray<string>
  readonly answer: string | undefined
  readonly repairs: boolean
  readonly splits: boolean
  /** The keys of the tasks that its input is made from. */
  readonly after: ReadonlyArray<string>
  /** Whether that is done with `Task.afterSettled`. */
  readonly takesOutcomes: boolean
  /** Set if that is done with `Task.afterOutcomes`, so that its input is already known. */
  readonly isDerived?: true | undefined
  /** The input as `forHash` gives it, so inputs that differ only in what looks like a credential are alike. */
  readonly input: string
  /** The input's type and its whole text, with nothing masked. Never store it. */
  readonly exactInput: string
  readonly prompt: string
  readonly expects: string | undefined
  /** The credentials that its subagents declare. */
  readonly secrets: ReadonlyArray<Redact.Secret>
  /** The same, by the name of the subagent that declares them. */
  readonly secretsBy: ReadonlyMap<string, ReadonlyArray<Redact.Secret>>
  /** What looks like a credential in its input. */
  readonly echoes: ReadonlyArray<string>
}

/** An input that is made from other tasks is known beforehand only if they have ended, and it can be made. */
const knownInput = (input: unknown): Option.Option<unknown> => {
  if (!After.is(input)) return Option.some(input)
  return input.ended ? Option.liftThrowable(() => input.toInput({}))() : Option.none()
}

/**
 * Outlines the tasks of a fan-out, in order. It throws if one is not a task.
 *
 * @example
 * ```ts
 * import { type Task, UnsafeJournal } from "@understudy/core"
 *
 * declare const tasks: Record<string, Task.Task<string>>
 *
 * const stored = UnsafeJournal.outline("MyJournal.run", tasks).map(({ key, subagent, prompt }) => ({
 *   key,
 *   subagent,
 *   prompt
 * }))
 * ```
 *
 * @experimental
 */
export const outline = (where: string, tasks: object): ReadonlyArray<Outline> => {
  const plans = Object.entries(tasks).map(([key, task]): [TaskSpec, string] => [
    taskSpecOf(where, `"${key}"`, task),
    key
  ])
  const keys = new Map(plans.toReversed())
  return plans.map(([{ agent, fallbacks, answer, input, ...plan }, key]) => {
    const holders = [agent, ...fallbacks, ...(answer ? [answer] : [])]
    const secretsOf = (name: string): ReadonlyArray<Redact.Secret> =>
      holders.flatMap((holder) => (holder.name === name ? holder.secrets : []))
    const secrets = holders.flatMap((holder) => holder.secrets)
    const ended = After.is(input) ? input.ended : undefined
    const upstreams = After.is(input) ? input.upstreams.map(([name, upstream]) => keys.get(upstream) ?? name) : []
    const after = ended?.map((outcome) => outcome.key) ?? upstreams
    const known = knownInput(input)
    const text = Option.isSome(known) ? toText(known.value) : ""
    const exact = Option.isSome(known) ? exactText(known.value) : ""
    return {
      key,
      grounding: plan.grounding,
      subagent: agent.name,
      fallbacks: fallbacks.map(({ name }) => name),
      answer: answer?.name,
      repairs: plan.repair !== undefined,
      splits: plan.split !== undefined,
      after,
      takesOutcomes: After.is(input) && input.takes === "outcomes",
      input: forHash(text, secrets),
      ...(ended && { isDerived: true as const }),
      exactInput: `${ended ? "derived" : typeof input} ${exact}`,
      prompt: toSafeText(plan.prompt ?? (Option.isSome(known) ? text : `(made from ${after.join(", ")})`), secrets),
      expects: plan.expects,
      secrets,
      secretsBy: new Map(holders.map(({ name }) => [name, secretsOf(name)])),
      echoes: Redact.find(text)
    }
  })
}
