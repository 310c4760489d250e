/** What a simulated effect subagent does: the steps of its task, through core's public API. */
import { type Failure, Fanout, Ledger, Retry, Subagent } from "@understudy/core"
import { Cause, Effect, Exit, Fiber, Option, Schedule } from "effect"
import { type Attempt, type Call, type Facts, type Group, inputOf } from "./facts.js"
import { type Agent, runFanout } from "./groups.js"
import type { CallStep, NestingStep, Step } from "./scenario.js"
import type { Sharing } from "./sharing.js"
import { begin, finish, stretch } from "./work.js"

/** What the attempts of one run have in common. */
export interface Environment {
  readonly facts: Facts
  readonly sharing: Sharing
  readonly agents: ReadonlyMap<string, Agent>
}

/** Where in an attempt a step is taken. */
interface Place extends Environment, Pick<Group, "enclosedBy" | "isForked"> {
  readonly attempt: Attempt
}

type Action = Effect.Effect<unknown, Failure.Failure, Ledger.Ledger>

/** There is no jitter, which would make one task's waits depend on how many others drew before it. */
export const backoff = (retries: number): Schedule.Schedule<unknown> =>
  Schedule.spaced(20).pipe(Schedule.intersect(Schedule.recurs(retries)))

const callWork = (place: Place, step: CallStep, call: Call): Action =>
  Effect.gen(function* () {
    const { facts } = place
    const ending = yield* Effect.uninterruptible(
      Effect.zipLeft(
        Effect.sync(() => begin(facts, call, step)),
        Ledger.usage({ tokens: step.tokens })
      )
    )
    if (step.inside) {
      yield* stretch(facts, call, step.takes, step.cleanUp)
      yield* Effect.tapError(take({ ...place, enclosedBy: call }, step.inside), () =>
        Effect.sync(() => (call.worked = "failed"))
      )
    }
    yield* finish(facts, call, step, ending)
  })

const makeCall = (place: Place, step: CallStep): Action => {
  const { facts, sharing, attempt } = place
  const { source } = step
  const query = `${attempt.input} ${step.name}`
  const inLedger =
    step.do === "read" || step.do === "consult"
      ? (step.do === "read" ? Ledger.observe : Ledger.consult)(source, query)
      : Ledger.perform(source, query, { idempotent: step.do === "idempotent write" })
  const once = Effect.suspend(() => {
    let call = facts.startCall(attempt, step.do, source, query)
    const nextTry = (): Call => (call = facts.startCall(attempt, step.do, source, query))
    const work = Effect.suspend(() => {
      if (call.ending !== undefined) {
        const repeats = { call, isRetried: !!step.retried }
        call.result = "failed"
        nextTry().repeats = repeats
      }
      return callWork(place, step, call)
    })
    return Effect.onExit(inLedger(work), (exit) =>
      Effect.sync(() => {
        const failure = Exit.isFailure(exit) ? Option.getOrUndefined(Cause.failureOption(exit.cause)) : undefined
        // The ledger may have been about to make a failed call again, and then held it back.
        const hasOwnFailure = call.worked === "failed" && !(step.inside && "onFailure" in step.inside)
        if (hasOwnFailure && failure?.message !== call.ending && call.ending !== "die") nextTry()
        if (failure || Exit.isSuccess(exit)) call.result = failure ? "failed" : "succeeded"
      })
    )
  })
  const made = sharing.under(attempt, step.under, step.retried ? Retry.transient(backoff(2))(once) : once)
  if (step.onFailure === "fail") return made
  return Effect.catchAll(made, () => {
    if (step.onFailure === "swallow") return Effect.void
    attempt.calls.findLast((call) => call.query === query)!.isWaived = true
    return Ledger.waive({ source, query }, "the scenario says so")
  })
}

/** Runs the nested tasks, and gives the failure of each that has no result, by its key. */
const runNested = (
  { agents }: Place,
  step: NestingStep,
  group: Group
): Effect.Effect<ReadonlyArray<readonly [string, Failure.Failure]>, never, Ledger.Ledger> => {
  if (step.do === "Subagent.run") {
    return Effect.match(Subagent.run(agents.get(step.task.agent)!, inputOf(group, step.task)), {
      onSuccess: (value) => {
        group.delivered.push(...value)
        return []
      },
      onFailure: (failure) => [[step.task.key, failure] as const]
    })
  }
  return Effect.map(runFanout(agents, group, step.fanout, Fanout.nested), (report) => {
    group.report = report
    const outcomes = Object.values(report?.outcomes ?? {})
    group.delivered.push(...outcomes.flatMap((one) => (one._tag === "Delivered" ? one.value : [])))
    return outcomes.flatMap((one) => ("failure" in one ? [[one.key, one.failure] as const] : []))
  })
}

const nest = (place: Place, step: NestingStep): Action =>
  Effect.gen(function* () {
    const { facts, sharing, attempt, enclosedBy, isForked } = place
    const [spec, tasks] = step.do === "Subagent.run" ? [undefined, [step.task]] : [step.fanout, step.fanout.tasks]
    const group = facts.startGroup({ spec, tasks, parent: attempt, enclosedBy, isForked })
    const running = runNested(place, step, group)
    const use = "nested tasks under another task's context"
    const placed = step.underOtherContext ? sharing.underOtherContext(attempt, use, running) : running
    const missing = yield* Effect.onExit(placed, (exit) =>
      Effect.sync(() => {
        group.endTick = facts.tick()
        if (Exit.isSuccess(exit)) for (const [key] of exit.value) group.missing.set(key, step.onFailure === "waive")
      })
    )
    for (const [key, failure] of missing) {
      if (step.onFailure === "fail") return yield* Effect.fail(failure)
      if (step.onFailure === "swallow") continue
      const miss =
        step.do === "Subagent.run" ? { source: step.task.agent, query: inputOf(group, step.task) } : { source: key }
      yield* Ledger.waive(miss, "the scenario says so")
    }
  })

const take = (place: Place, step: Step): Action => {
  switch (step.do) {
    case "Fanout.nested":
    case "Subagent.run":
      return nest(place, step)
    case "join":
    case "borrow":
      return place.sharing.step(place.attempt, step)
    case "fork":
      return Effect.gen(function* () {
        place.attempt.hasForked = true
        const fiber = yield* Effect.fork(take({ ...place, isForked: true }, step.forked))
        yield* take(place, step.beside)
        yield* Fiber.join(fiber)
      })
    case "throw":
      return place.attempt.id.endsWith("@1") ? Effect.die("throw") : Effect.void
    default:
      return makeCall(place, step)
  }
}

export const takeSteps = (environment: Environment, attempt: Attempt): Action =>
  Effect.forEach(attempt.task.steps, (step) =>
    take({ ...environment, attempt, enclosedBy: undefined, isForked: false }, step)
  )
