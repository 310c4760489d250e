import { Failure, Fanout, Ledger, type Outcome, Subagent, type Task } from "@understudy/core"
import { Cause, Effect, Exit, Fiber, Option, Schedule, TestClock } from "effect"
import { assert } from "@effect/vitest"

export const failure = (category: Failure.Category, reason: string, more: Partial<Failure.Fields> = {}) =>
  Failure.make(category, { reason, message: `${category} ${reason}`, ...more })

export const unavailable = failure("transient", "unavailable")
export const forbidden = failure("permission", "forbidden")
export const tooLarge = failure("budget", "tokens")

export const once = { retry: Schedule.stop }

/** A subagent whose every attempt is one read of the source that bears its name. */
export const source = <I, A>(
  name: string,
  read: (input: I, call: number) => Effect.Effect<A, Failure.Failure>,
  options: Omit<Subagent.Options, "name"> = {}
) => {
  const calls: Array<I> = []
  const agent = Subagent.make({
    name,
    ...options,
    run: (input: I) => Ledger.observe(name, input)(Effect.suspend(() => read(input, calls.push(input))))
  })
  return { agent, calls }
}

export const echo = (name = "echo") => source(name, (input: string) => Effect.succeed(`${name}:${input}`))

export const failing = <A = string>(name: string, error: Failure.Failure, options?: Omit<Subagent.Options, "name">) =>
  source<string, A>(name, () => Effect.fail(error), options)

export const thinker = (name: string, run: (input: string) => Effect.Effect<string, Failure.Failure>) =>
  Subagent.reasoning({ name, run })

/** Runs an effect to its end on virtual time. */
export const elapse = <A, E, R>(effect: Effect.Effect<A, E, R>) =>
  Effect.gen(function* () {
    const fiber = yield* Effect.fork(effect)
    while (Option.isNone(yield* Fiber.poll(fiber))) {
      const [next] = [...(yield* TestClock.sleeps())].sort((a, b) => a - b)
      yield* next === undefined ? TestClock.adjust(0) : TestClock.setTime(next)
    }
    return yield* Fiber.join(fiber)
  })

export const runOne = <A, R>(task: Task.Task<A, R>, options?: Fanout.Options) =>
  Effect.map(elapse(Fanout.run({ task }, options)), (report) => ({ report, outcome: report.outcomes.task }))

export const as = <O extends Outcome.Outcome, Tag extends O["_tag"]>(tag: Tag, outcome: O | undefined) => {
  assert.strictEqual(outcome?._tag, tag, JSON.stringify(outcome && "failure" in outcome && outcome.failure))
  return outcome as Extract<O, { _tag: Tag }>
}

export const defectOf = <A, E, R>(effect: Effect.Effect<A, E, R>) =>
  Effect.map(Effect.exit(effect), (exit) => (Exit.isFailure(exit) ? String(Cause.squash(exit.cause)) : "no defect"))

export const range = (length: number) => Array.from({ length }, (_, index) => index)
