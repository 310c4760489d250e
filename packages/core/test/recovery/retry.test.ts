import { describe, expect, it } from "@effect/vitest"
import type { Failure } from "@understudy/core"
import { Fanout, Ledger, Retry, Subagent, Task } from "@understudy/core"
import { Clock, Duration, Effect, Schedule } from "effect"
import { as, elapse, failing, failure, forbidden, runOne, source, unavailable } from "../support.js"

const eager = Schedule.recurs(5)

/** Fails with each error in turn, and then with the last for ever. */
const script = <E>(...errors: Array<E>) => {
  const times: Array<number> = []
  const effect = Effect.flatMap(Clock.currentTimeMillis, (now) =>
    Effect.fail(errors[times.push(now) - 1] ?? errors.at(-1)!)
  )
  return { times, effect }
}

const layers = {
  "Retry.transient": (effect: Effect.Effect<never, Failure.Failure>, retry?: Schedule.Schedule<unknown>) =>
    Retry.transient(retry)(effect),
  "a subagent": (effect: Effect.Effect<never, Failure.Failure>, retry?: Schedule.Schedule<unknown>) =>
    Subagent.run(Subagent.reasoning({ name: "a", retry, run: (_: string) => effect }), "x")
}

for (const [name, layer] of Object.entries(layers)) {
  const triesOf = (errors: Array<Failure.Failure>, retry?: Schedule.Schedule<unknown>) => {
    const { times, effect } = script(...errors)
    return Effect.map(elapse(Effect.flip(layer(effect, retry))), (error) => ({ times, error }))
  }

  describe(name, () => {
    it.effect("retries only what the table allows, whatever the schedule", () =>
      Effect.gen(function* () {
        const table = [
          [unavailable, 6],
          [failure("transient", "timeout"), 2],
          [failure("crash", "exit"), 2],
          [forbidden, 1],
          [failure("permanent", "not_found"), 1],
          [failure("validation", "invalid_input"), 1],
          [failure("business", "rule"), 1],
          [failure("budget", "tokens"), 1],
          [failure("transient", "network", { exhausted: true }), 1],
          [failure("transient", "network", { landed: true }), 1]
        ] as const
        for (const [error, tries] of table) {
          const ran = yield* triesOf([error], eager)
          expect([error.reason, ran.times.length, ran.error.exhausted]).toEqual([
            error.reason,
            tries,
            error.isRetryable || undefined
          ])
        }
      })
    )

    it.effect("rations crashes and timeouts apart from each other and from the rest", () =>
      Effect.gen(function* () {
        const { times } = yield* triesOf(
          [unavailable, failure("crash", "exit"), failure("transient", "timeout"), failure("crash", "defect")],
          eager
        )
        expect(times).toHaveLength(4)
      })
    )

    it.effect("makes three attempts by default, about 500 ms and 1 s apart", () =>
      Effect.gen(function* () {
        const [first, second, third, fourth] = (yield* triesOf([unavailable])).times
        expect(Math.abs(second! - first! - 500)).toBeLessThanOrEqual(101)
        expect(Math.abs(third! - second! - 1_000)).toBeLessThanOrEqual(201)
        expect(fourth).toBeUndefined()
      })
    )

    it.effect("waits for the longer of the schedule and the stated wait, up to 60 seconds", () =>
      Effect.gen(function* () {
        const stated = (millis: number) => failure("transient", "rate_limited", { retryAfter: Duration.millis(millis) })
        const { times, error } = yield* triesOf([stated(60_000), stated(10), stated(60_001)], Schedule.spaced(1_000))
        expect(times).toEqual([0, 60_000, 61_000])
        expect(error.retryAfter).toEqual(Duration.millis(60_001))
      })
    )

    it.effect("ends a schedule that never does at 100 attempts", () =>
      Effect.map(triesOf([unavailable], Schedule.forever), ({ times }) => expect(times).toHaveLength(100))
    )
  })
}

it.effect("a wait that would reach the deadline is not begun", () =>
  Effect.gen(function* () {
    const { agent, calls } = failing("a", failure("transient", "rate_limited", { retryAfter: Duration.seconds(10) }))
    const { outcome } = yield* runOne(Task.make(agent, "x"), { deadline: "10 seconds" })
    expect([calls.length, yield* Clock.currentTimeMillis]).toEqual([1, 0])
    expect(as("Gap", outcome).failure).toMatchObject({ reason: "rate_limited", retryAfter: Duration.seconds(10) })
  })
)

it.effect("a stated wait below zero is reported as none", () =>
  Effect.gen(function* () {
    const { agent } = failing("a", failure("transient", "rate_limited", { retryAfter: Duration.millis(-5_000) }))
    const { outcome } = yield* runOne(Task.make(agent, "x"))
    expect(as("Gap", outcome).failure.retryAfter).toEqual(Duration.zero)
  })
)

it.effect("layers of retry do not multiply, and a shared failure object is not marked", () =>
  Effect.gen(function* () {
    const { times, effect } = script(unavailable)
    const agent = source("a", (_: string) => effect.pipe(Retry.transient(), Retry.transient())).agent
    yield* elapse(Fanout.run([Task.make(agent, "x")]))
    expect(times).toHaveLength(3)
    expect(unavailable.exhausted).toBeUndefined()
  })
)

it.effect("what a local retry gave up on is not retried by the audit if the subagent passes over it", () =>
  Effect.gen(function* () {
    for (const query of ["tea", "?api_key=made-up"]) {
      const { times, effect } = script(unavailable)
      const run = (_: string) => Ledger.observe("db", query)(effect).pipe(Retry.transient(), Effect.either)
      as("Incomplete", (yield* runOne(Task.make(Subagent.make({ name: "a", run }), "x"))).outcome)
      expect(times).toHaveLength(3)
    }
  })
)

it.effect("a failure that is made from a spent one is spent too", () =>
  Effect.gen(function* () {
    const { times, effect } = script(unavailable)
    const run = (_: string) =>
      Ledger.observe(
        "db",
        "q"
      )(effect).pipe(
        Retry.transient(),
        Effect.mapError(() => failure("transient", "network"))
      )
    yield* runOne(Task.make(Subagent.make({ name: "a", run }), "x"))
    expect(times).toHaveLength(3)
  })
)

it.effect("a user's own error keeps its type and identity, and is not multiplied either", () =>
  Effect.gen(function* () {
    const own = { status: 503 }
    const classify = (_: typeof own) => unavailable
    const { times, effect } = script(own)
    const retried = effect.pipe(Retry.transient(undefined, { classify }), Retry.transient(undefined, { classify }))
    expect(yield* elapse(Effect.flip(retried))).toBe(own)
    yield* runOne(
      Task.make(Subagent.make({ name: "a", run: (_: string) => Ledger.observe("db", "q", { classify })(retried) }), "x")
    )
    expect(times).toHaveLength(6)
    yield* Effect.flip(Retry.transient()(effect))
    expect(times).toHaveLength(7)
  })
)

it.effect("a local backoff is not idleness", () =>
  Effect.gen(function* () {
    const flaky = source(
      "a",
      (_: string) =>
        Retry.transient(Schedule.spaced("10 seconds"))(
          Effect.flatMap(Clock.currentTimeMillis, (now) => (now === 0 ? Effect.fail(unavailable) : Effect.succeed(now)))
        ),
      { idleTimeout: "1 second" }
    )
    expect(as("Delivered", (yield* runOne(Task.make(flaky.agent, "x"))).outcome)).toMatchObject({
      value: 10_000,
      recovered: false
    })
  })
)
