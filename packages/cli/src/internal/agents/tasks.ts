/** Makes a plan's tasks. */
import type * as Subagent from "@understudy/core/Subagent"
import * as Task from "@understudy/core/Task"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import type { Exit } from "../exit.js"
import type { Host } from "../host.js"
import { order } from "../plan/order.js"
import { type Plan, taskNeeds } from "../plan/plan.js"
import type * as Written from "../plan/schema.js"
import { fillResults } from "../plan/template.js"
import { type Cast, cast as castOf, platform } from "./cast.js"
import type { Made, Platform } from "./site.js"

export type Ready = Task.Task<unknown, Platform>

/** The plan's rules have checked every name. */
const named = <A>(all: ReadonlyMap<string, A>, name: string): A => Option.getOrThrow(Option.fromNullable(all.get(name)))

const isEvidence = (agent: Made): agent is Subagent.Subagent<string, unknown, Platform, "evidence"> =>
  agent.grounding === "evidence"

export const taskOf = (plan: Plan, cast: Cast, written: Written.Task, input: string | Task.After<string>): Ready => {
  const defaults = named(plan.agents, written.agent)
  const task = { fallbacks: defaults.fallbacks, answer: defaults.answer, ...written }
  const { prompt, expects } = task
  const agent = named(cast, task.agent)
  const fallbacks = (task.fallbacks ?? []).map((name) => named(cast, name))
  if (task.grounding !== "reasoning" && isEvidence(agent)) {
    return Task.make(agent, input, { prompt, expects, fallbacks: fallbacks.filter(isEvidence) })
  }
  const answer = task.answer === undefined ? undefined : named(cast, task.answer)
  return Task.reasoning(agent, input, { prompt, expects, fallbacks, answer })
}

/** The tasks in the order of the file, which is the order of the report. */
const tasksOf = (plan: Plan, cast: Cast): Record<string, Ready> => {
  const made = new Map<string, Ready>()
  const pick = (names: Iterable<string>): Record<string, Ready> =>
    Object.fromEntries(Array.from(names, (name) => [name, named(made, name)]))
  for (const key of Either.getOrThrow(order(taskNeeds(plan)))) {
    const task = named(plan.tasks, key)
    const { input = "", after = [] } = task
    const fill = (results: Readonly<Record<string, unknown>>): string =>
      fillResults(input, results, (name) => plan.tasks.has(name))
    made.set(key, taskOf(plan, cast, task, after.length === 0 ? fill({}) : Task.after(pick(after), fill)))
  }
  return pick(plan.tasks.keys())
}

/** Makes a plan's tasks for as long as `use` runs, and afterwards ends the servers that they started. */
export const withTasks = <A, E, R>(
  plan: Plan,
  use: (tasks: Record<string, Ready>) => Effect.Effect<A, E, R>
): Effect.Effect<A, E | Exit, Exclude<Exclude<R, Scope.Scope>, Platform> | Host> =>
  castOf(plan).pipe(
    Effect.flatMap((cast) => use(tasksOf(plan, cast))),
    Effect.scoped,
    Effect.provide(platform)
  )
