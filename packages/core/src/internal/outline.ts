/** Tasks as data, so that a journal can tell whether it has seen them before. */
import type { Grounding } from "../Attempt.js"
import * as Redact from "../Redact.js"
import { After, type Plan, planOf } from "./task.js"
import { toSafeText, toText } from "./text.js"

/** What can be said of a task without running it. Only `secrets` and `echoes` hold credentials. */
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
  /** The whole input as text, or nothing if it is made from other tasks. */
  readonly input: string
  readonly prompt: string
  readonly expects: string | undefined
  /** The credentials that its subagents declare. */
  readonly secrets: ReadonlyArray<Redact.Secret>
  /** What looks like a credential in its input. */
  readonly echoes: ReadonlyArray<string>
}

/** Outlines the tasks of a fan-out, in order. It throws if one is not a task. */
export const outline = (where: string, tasks: object): ReadonlyArray<Outline> => {
  const plans = Object.entries(tasks).map(([key, task]): [Plan, string] => [planOf(where, `"${key}"`, task), key])
  const keys = new Map(plans.toReversed())
  return plans.map(([{ agent, fallbacks, answer, input, ...plan }, key]) => {
    const secrets = [agent, ...fallbacks, answer].flatMap((holder) => holder?.secrets ?? [])
    const after = input instanceof After ? input.upstreams.map(([name, upstream]) => keys.get(upstream) ?? name) : []
    const text = input instanceof After ? "" : toText(input)
    return {
      key,
      grounding: plan.grounding,
      subagent: agent.name,
      fallbacks: fallbacks.map(({ name }) => name),
      answer: answer?.name,
      repairs: plan.repair !== undefined,
      splits: plan.split !== undefined,
      after,
      input: Redact.text(text, secrets),
      prompt: toSafeText(plan.prompt ?? (input instanceof After ? `(made from ${after.join(", ")})` : text), secrets),
      expects: plan.expects,
      secrets,
      echoes: Redact.find(text)
    }
  })
}
