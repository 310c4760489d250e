import { Classify, Fanout, Ledger, Subagent, Task } from "@understudy/core"
import { Effect, Schedule } from "effect"
import type { Workload } from "./workload.js"

/** Runs the workload, and gives the values that it delivered. */
export type Contender = (workload: Workload) => Promise<ReadonlyArray<unknown>>

const agents = {
  promise: ({ timeoutMillis, work }: Workload) =>
    Subagent.fromPromise({ name: "work", run: work, timeout: timeoutMillis, retry: Schedule.recurs(2) }),
  effect: ({ timeoutMillis, work }: Workload) =>
    Subagent.make({
      name: "work",
      run: (input: number) =>
        Ledger.observe("work", input)(Effect.tryPromise({ try: () => work(input), catch: Classify.error })),
      timeout: timeoutMillis,
      retry: Schedule.recurs(2)
    })
}

export const fanout = (workload: Workload, kind: keyof typeof agents = "promise") => {
  const agent = agents[kind](workload)
  return Fanout.run(
    workload.inputs.map((input) => Task.make(agent, input)),
    { concurrency: workload.concurrency }
  )
}

const understudy =
  (kind: keyof typeof agents): Contender =>
  async (workload) =>
    (await Effect.runPromise(fanout(workload, kind))).outcomes.filter(({ _tag }) => _tag === "Delivered")

const partition =
  (wrap: (attempt: Effect.Effect<number, unknown>, workload: Workload) => Effect.Effect<number, unknown>): Contender =>
  async (workload) => {
    const { inputs, concurrency, work } = workload
    const branch = (input: number) =>
      wrap(Effect.tryPromise({ try: () => work(input), catch: (error) => error }), workload)
    return (await Effect.runPromise(Effect.partition(inputs, branch, { concurrency })))[1]
  }

/** This file runs from `dist`. */
const peer = async (file: string, name: string) =>
  ((await import(`../peers/${file}.mjs`)) as Record<string, Contender>)[name]!

export const contenders = {
  understudy: () => understudy("promise"),
  understudyEffect: () => understudy("effect"),
  bare: () => partition((attempt) => attempt),
  stock: () =>
    partition((attempt, { timeoutMillis }) =>
      attempt.pipe(Effect.timeout(timeoutMillis), Effect.retry(Schedule.recurs(2)))
    ),
  cockatielTuned: () => peer("cockatiel", "tuned"),
  cockatiel: () => peer("cockatiel", "documented"),
  langgraph: () => peer("langgraph", "send")
}
