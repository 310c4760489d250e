/** The commands that give a plan's tasks to a store: `run --store`, `submit` and `retry`. */
import * as Report from "@understudy/core/Report"
import * as Durable from "@understudy/durable/Durable"
import type { DurableError } from "@understudy/durable/DurableError"
import * as Runs from "@understudy/durable/Runs"
import type { Store } from "@understudy/durable/Store"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import type { Platform } from "../agents/site.js"
import { type Ready, withTasks } from "../agents/tasks.js"
import { attend } from "../attend.js"
import type { Exit } from "../exit.js"
import { type Host, tell } from "../host.js"
import * as Output from "../output.js"
import { loadRunnable } from "../plan/load.js"
import type { Plan } from "../plan/plan.js"
import { untilStopped } from "../stop.js"
import { plural, quote } from "../text.js"
import { payloadFor, planIn } from "./payload.js"
import { type Named, withStore } from "./store.js"

type Args = Named & Output.Forms

const nextSteps = (id: string): Effect.Effect<void, DurableError, Host | Store> =>
  Effect.flatMap(Runs.get(id), ({ status }) => {
    if (status === "waiting") return tell('The run waits for an answer. Give it with "understudy answer TASK yes|no".')
    return status === "stopped"
      ? tell("The run is saved. Run it again with the same store and ID to go on.")
      : Effect.void
  })

const carryOn = (
  plan: Plan,
  tasks: Record<string, Ready>,
  args: Args
): Effect.Effect<void, DurableError | Exit, Host | Store | Platform | Scope.Scope> =>
  Effect.gen(function* () {
    const id = args.runId
    const payload = yield* payloadFor(plan, id)
    const attended = yield* attend(plan, (options) => Durable.run(tasks, { ...options, id, payload }))
    yield* Effect.ignore(nextSteps(id))
    return yield* Output.conclude(attended.report, args, attended.wasStopped)
  })

export const run = (plan: Plan, args: Args): Effect.Effect<void, Exit, Host> =>
  withTasks(plan, (tasks) => withStore(args.store, { create: true })(carryOn(plan, tasks, args)))

export const submit = (
  args: Args & { readonly plan: string; readonly wait: boolean }
): Effect.Effect<void, Exit, Host> =>
  Effect.gen(function* () {
    const id = args.runId
    const plan = yield* loadRunnable(args.plan)
    yield* Output.prepare(args, args.plan, args.store)
    yield* withTasks(plan, (tasks) =>
      Effect.gen(function* () {
        const payload = yield* payloadFor(plan, id)
        yield* Durable.submit(tasks, { id, payload })
        yield* tell(`The run ${quote(id)} is left for the workers.`)
        if (payload.text === undefined) {
          yield* tell(`The plan seems to hold a credential, so it was not stored. Workers will read ${plan.path}.`)
        }
        if (!args.wait && !args.json && args.html === undefined) return
        return yield* Output.conclude(Report.toJson(yield* Durable.join(tasks, { ...plan.limits, id })), args)
      }).pipe(withStore(args.store, { create: true }))
    )
  }).pipe(untilStopped)

export const retry = (args: Args & { readonly plan: Option.Option<string> }): Effect.Effect<void, Exit, Host> =>
  Effect.gen(function* () {
    const id = args.runId
    const stored = yield* Runs.get(id)
    // The plan comes first, so that a key that is still unset leaves the run as it was.
    const plan = yield* Option.match(args.plan, { onNone: () => planIn(id, stored.payload), onSome: loadRunnable })
    yield* Output.prepare(args, plan.path, args.store)
    yield* withTasks(plan, (tasks) =>
      Effect.gen(function* () {
        // Each of these refuses other tasks, which must happen before the run is reopened.
        yield* payloadFor(plan, id)
        if (["finished", "waiting"].includes(stored.status)) yield* Durable.join(tasks, { ...plan.limits, id })
        const { retried, withheld } = yield* Runs.retry(id)
        yield* tell(
          ...withheld.map((key) => `${quote(key)} is not run again: a write of it may have landed.`),
          retried.length === 0 ? "No task can be retried." : `Retrying ${plural(retried.length, "task")}.`
        )
        const { status } = yield* Runs.get(id)
        if (status !== "queued" && status !== "running") return yield* carryOn(plan, tasks, args)
        yield* tell("The run was submitted, so a worker will take it. Waiting for its report.")
        const report = yield* untilStopped(Durable.join(tasks, { ...plan.limits, id }))
        return yield* Output.conclude(Report.toJson(report), args)
      })
    )
  }).pipe(withStore(args.store, { create: false }))
