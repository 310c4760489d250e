import { Fanout, Subagent, Task } from "@understudy/core"
import { Effect, Schedule } from "effect"
import type { Workload } from "./workload.js"

/** Runs the workload, and gives the values that it delivered. */
export type Contender = (workload: Workload) => Promise<ReadonlyArray<unknown>>

export const fanout = ({ inputs, concurrency, timeoutMillis, work }: Workload) => {
  const agent = Subagent.fromPromise({ name: "work", run: work, timeout: timeoutMillis, retry: Schedule.recurs(2) })
  return Effect.runPromise(
    Fanout.run(
      inputs.map((input) => Task.make(agent, input)),
      { concurrency }
    )
  )
}

const partition =
  (wrap: (attempt: Effect.Effect<number, unknown>, workload: Workload) => Effect.Effect<number, unknown>): Contender =>
  async (workload) => {
    const { inputs, concurrency, work } = workload
    const branch = (input: number) =>
      wrap(Effect.tryPromise({ try: () => work(input), catch: (error) => error }), workload)
    return (await Effect.runPromise(Effect.partition(inputs, branch, { concurrency })))[1]
  }

const peer = async (file: string, name: string) =>
  ((await import(`./peers/${file}.mjs`)) as Record<string, Contender>)[name]!

export const contenders = {
  understudy: (): Contender => async (workload) =>
    (await fanout(workload)).outcomes.filter(({ _tag }) => _tag === "Delivered"),
  bare: () => partition((attempt) => attempt),
  stock: () =>
    partition((attempt, { timeoutMillis }) =>
      attempt.pipe(Effect.timeout(timeoutMillis), Effect.retry(Schedule.recurs(2)))
    ),
  cockatielTuned: () => peer("cockatiel", "tuned"),
  cockatiel: () => peer("cockatiel", "documented"),
  langgraph: () => peer("langgraph", "send")
}
