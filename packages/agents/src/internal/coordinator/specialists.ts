/** Who can be delegated to, and the tool that a parent model is shown for it. */
import type { Grounding } from "@understudy/core/Attempt"
import type { Policy } from "@understudy/core/Policy"
import type { Subagent } from "@understudy/core/Subagent"
import type * as Task from "@understudy/core/Task"
import type * as Duration from "effect/Duration"
import * as Schema from "effect/Schema"
import { distinct, reject } from "../check.js"
import { shownAs } from "../jsonForm.js"
import { taskFor } from "../agent/tool.js"

const MAX_TASKS = 100

/** A subagent that takes a prompt. The parent calls it by the subagent's name. */
export interface Specialist<out R = never> {
  readonly subagent: Subagent<string, unknown, R>
  /** Tells the parent what it is for. */
  readonly description: string
  /** Default: the subagent's own. With `"reasoning"` the parent may stand in for a subagent that has tools. */
  readonly grounding?: Grounding | undefined
  /** Other subagents for the same prompt, in order of preference. */
  readonly fallbacks?: ReadonlyArray<Subagent<string, unknown, R>> | undefined
  /** The evidence that it provides, for the coverage note. Default: the prompt that it was given. */
  readonly expects?: string | undefined
}

/** What a specialist and its fallbacks require. */
export type Needs<S extends Specialist<unknown>> = S extends { readonly fallbacks: ReadonlyArray<infer Fallback> }
  ? Task.Needs<S["subagent"] | Fallback>
  : S extends Specialist<infer R>
    ? R
    : never

/** Who does the work. Each call of the tool is one fan-out, to which the limits here apply. */
export interface Options<S extends Specialist<unknown>, RPolicy = never> {
  readonly specialists: ReadonlyArray<S>
  /** The most attempts running at once. Default 8. */
  readonly concurrency?: number | undefined
  /** After this long the parent is given what was finished and found. Default: none. */
  readonly deadline?: Duration.DurationInput | undefined
  /** Chooses each recovery. Default `Policy.standard`. */
  readonly policy?: Policy<RPolicy> | undefined
}

/** One task, as a parent asks for it. */
export interface TaskRequest {
  readonly specialist: string
  readonly prompt: string
  /** The key of the task that this one goes on from. */
  readonly followUp?: string | undefined
}

/** The same, as a model writes it. */
export interface Asked extends Omit<TaskRequest, "followUp"> {
  readonly followUp?: string | null | undefined
}

/** Models fill an argument that they do not need with `null` or `""`. A result's id ends in its task's key. */
export const requestOf = ({ specialist, prompt, followUp }: Asked): TaskRequest => {
  const key = followUp?.split(/[#/]/).at(-1)?.trim()
  return { specialist, prompt, ...(key && { followUp: key }) }
}

/** Throws for a declaration that no task could be made from. */
export const byName = <R>(where: string, specialists: ReadonlyArray<Specialist<R>>): Map<string, Specialist<R>> => {
  if (!(specialists?.length > 0) || !specialists.every((one) => one?.subagent)) {
    reject(where, "specialists must be an array of at least one { subagent, description }")
  }
  for (const one of specialists) {
    if (![undefined, "evidence", "reasoning"].includes(one.grounding)) {
      reject(where, `grounding must be "evidence" or "reasoning"`)
    }
    task(one, "")
  }
  const names = specialists.map(({ subagent }) => subagent.name)
  distinct(where, "specialists", names)
  return new Map(specialists.map((one) => [one.subagent.name, one]))
}

/** `prompt` is what the report shows, if that is not the input. */
export const task = <R>(
  { subagent, grounding, fallbacks, expects }: Specialist<R>,
  input: string,
  prompt?: string
): Task.Task<unknown, R> => taskFor(subagent, input, { grounding, fallbacks, expects, prompt })

const PROMPT = "The whole task. The specialist sees nothing else, unless this is a follow-up."

const FOLLOW_UP =
  "The id of an earlier task of this specialist that has finished or stopped. It then goes on from that work, and the prompt need say only what is new. Leave it out for a new task."

export const parameters = (names: ReadonlyArray<string>): Schema.Schema<{ readonly tasks: ReadonlyArray<Asked> }> =>
  Schema.Struct({
    tasks: Schema.Array(
      Schema.Struct({
        specialist: Schema.Literal(...names),
        prompt: Schema.String.pipe(Schema.pattern(/\S/), Schema.annotations({ description: PROMPT })),
        followUp: Schema.optional(shownAs(Schema.NullOr(Schema.String), { type: "string", description: FOLLOW_UP }))
      })
    ).pipe(Schema.minItems(1), Schema.maxItems(MAX_TASKS))
  })

export const description = (specialists: ReadonlyArray<Specialist<unknown>>): string =>
  [
    "Gives tasks to specialists. The tasks of one call run in parallel, and failures that can recover are retried for you.",
    "The result may end with a takeover directive for the tasks that were not delivered: follow it.",
    "The specialists:",
    ...specialists.map(({ subagent, description }) => `- ${subagent.name}: ${description}`)
  ].join("\n")
