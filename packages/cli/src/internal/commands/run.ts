/** `understudy run`. */
import * as Fanout from "@understudy/core/Fanout"
import * as Report from "@understudy/core/Report"
import * as Effect from "effect/Effect"
import { cast, platform } from "../agents/cast.js"
import { tasksOf } from "../agents/tasks.js"
import { type Exit, refuse } from "../exit.js"
import { Host } from "../host.js"
import * as Output from "../output.js"
import { load } from "../plan/load.js"
import type { Plan } from "../plan/plan.js"
import { watch } from "../progress/watch.js"
import { untilStopped } from "../stop.js"

interface Args extends Output.Forms {
  readonly plan: string
  readonly store: string | undefined
  readonly runId: string | undefined
}

const inMemory = (plan: Plan, forms: Output.Forms): Effect.Effect<void, Exit, Host> =>
  Effect.gen(function* () {
    const { stopped } = yield* Host
    let wasStopped = false
    const stopWhen = Effect.map(stopped, () => (wasStopped = true))
    const tasks = tasksOf(plan, yield* cast(plan))
    const report = yield* watch([...plan.tasks.keys()], Fanout.run(tasks, { ...plan.limits, stopWhen }))
    return yield* Output.conclude(Report.toJson(report), forms, wasStopped)
  }).pipe(Effect.scoped, Effect.provide(platform))

export const run = (args: Args): Effect.Effect<void, Exit, Host> =>
  Effect.gen(function* () {
    const { store, runId } = args
    if ((store === undefined) !== (runId === undefined)) {
      return yield* refuse("--store and --run-id go together: the ID names the run in the store. Give both.")
    }
    const plan = yield* untilStopped(load(args.plan))
    if (plan.tasks.size === 0) {
      const message = 'The plan has no tasks. Add one under "tasks", or serve its agents with "understudy mcp".'
      return yield* plan.reject([{ path: ["tasks"], message }])
    }
    yield* Output.prepare(args, args.plan, ...(store === undefined ? [] : [store]))
    yield* inMemory(plan, args)
  })
