/** Turns a scenario's fan-out into core's tasks and options. */
import { type Fanout, type Subagent, Task } from "@understudy/core"
import { Effect } from "effect"
import { type Group, inputOf, splitOf } from "./facts.js"
import type { FanoutSpec, TaskSpec } from "./scenario.js"

export type Value = ReadonlyArray<string>

export type Agent = Subagent.Subagent<string, Value>

export type Tasks = Readonly<Record<string, Task.Task<Value>>>

const taskOf = (
  agents: ReadonlyMap<string, Agent>,
  { grounding, agent, fallbacks, answer, splits }: TaskSpec,
  input: string | Task.After<string>
): Task.Task<Value> => {
  // An evidence task names only evidence subagents, which `Task.make` checks again when it runs.
  const named = (name: string) => agents.get(name) as Subagent.Evidence<string, Value>
  const options = { fallbacks: fallbacks?.map(named), split: splits ? splitOf : undefined }
  return grounding === "evidence"
    ? Task.make(named(agent), input, options)
    : Task.reasoning(named(agent), input, { ...options, answer: answer === undefined ? undefined : named(answer) })
}

const tasksOf = (agents: ReadonlyMap<string, Agent>, group: Group): Tasks => {
  const tasks: Record<string, Task.Task<Value>> = {}
  for (const task of group.tasks) {
    const input = inputOf(group, task)
    const upstreams = task.after && Object.fromEntries(task.after.map((key) => [key, tasks[key]!]))
    const toInput = (given: Readonly<Record<string, unknown>>): string => {
      group.upstreamValues.set(task.key, given)
      return input
    }
    const after =
      upstreams && (task.takesOutcomes ? Task.afterSettled(upstreams, toInput) : Task.after(upstreams, toInput))
    tasks[task.key] = taskOf(agents, task, after ?? input)
  }
  return tasks
}

/** Runs the fan-out with `run`. It gives undefined if the scenario has its caller interrupt it. */
export const runFanout = <A, R>(
  agents: ReadonlyMap<string, Agent>,
  group: Group,
  { concurrency, cut, tokenBudget }: FanoutSpec,
  run: (tasks: Tasks, options: Fanout.Options) => Effect.Effect<A, never, R>
): Effect.Effect<A | undefined, never, R> =>
  Effect.clockWith((clock) => {
    // A partition runs `stopWhen` anew for each takeover, so it waits for a time and not for a duration.
    const cutAt = clock.unsafeCurrentTimeMillis() + (cut?.after ?? 0)
    const untilCut = Effect.suspend(() => Effect.sleep(Math.max(0, cutAt - clock.unsafeCurrentTimeMillis())))
    const running = run(tasksOf(agents, group), {
      concurrency,
      deadline: cut?.by === "deadline" ? cut.after : undefined,
      stopWhen: cut?.by === "stopWhen" ? untilCut : undefined,
      budget: tokenBudget === undefined ? undefined : { tokens: tokenBudget }
    })
    if (cut?.by !== "caller") return running
    return running.pipe(
      Effect.timeoutTo({
        duration: cut.after,
        onSuccess: (a): A | undefined => a,
        onTimeout: () => undefined
      })
    )
  })
