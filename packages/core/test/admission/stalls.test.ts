import { expect, it } from "@effect/vitest"
import { type Failure, Fanout, Ledger, Subagent, Task } from "@understudy/core"
import { Clock, Duration, Effect, Fiber, TestClock } from "effect"
import { defaults } from "../../src/internal/admission/breaker.js"
import { Circuit } from "../../src/internal/admission/circuit.js"
import { Alarm } from "../../src/internal/attempt/alarm.js"
import { SteadyClock } from "../../src/internal/attempt/clock.js"
import { elapse, failure } from "../support.js"

it.effect("a call that is interrupted just as a stated wait ends leaves no other call waiting", () =>
  Effect.gen(function* () {
    // This alarm has no timer, so the test can ring it late, as a busy event loop would.
    const alarm = new Alarm(yield* Effect.clockWith((clock) => Effect.succeed(SteadyClock.of(clock))), () => () => {})
    const circuit = new Circuit(defaults, true)
    circuit.pause(failure("transient", "rate_limited", { retryAfter: Duration.seconds(30) }), 0)
    const wait = (task: number) =>
      Effect.fork(circuit.wait({ task, tries: 0, canReroute: false, deadline: Infinity, alarm, onChange: () => {} }))
    const [cutOff, patient] = [yield* wait(1), yield* wait(2)]
    yield* TestClock.adjust("30 seconds")
    yield* Fiber.interrupt(cutOff)
    expect(circuit.dueAt()).toBe(30_000)
    circuit.ring(30_000)
    expect(yield* Fiber.join(patient)).toBe("call")
  })
)

it.effect("a paced call whose attempt has lent its place does not hold up the call that borrowed it", () =>
  Effect.gen(function* () {
    let isRefused = false
    const read = (query: string) =>
      Ledger.observe(
        "api",
        query
      )(
        Effect.suspend(() => {
          if (query !== "refused" || isRefused) return Effect.as(Effect.sleep(500), query)
          isRefused = true
          return Effect.delay(Effect.fail(failure("transient", "rate_limited")), 10)
        })
      )
    const reader = Subagent.make({ name: "reader", run: read })
    const sleeper = Subagent.reasoning({ name: "sleeper", run: () => Effect.as(Effect.sleep("5 seconds"), "slept") })
    const limited: Subagent.Evidence<string, unknown> = Subagent.make({
      name: "limited",
      concurrency: 1,
      run: (role: string): Effect.Effect<unknown, Failure.Failure, Ledger.Ledger> => {
        if (role === "borrower") return read(role)
        if (role === "lender")
          return Effect.all([read(role), Effect.delay(Subagent.run(sleeper, "x"), 5)], { concurrency: 2 })
        return Effect.delay(Fanout.nested([Task.make(limited, "lender"), Task.make(limited, "borrower")]), 20)
      }
    })
    const tasks = [Task.make(reader, "accepted"), Task.make(reader, "refused"), Task.make(limited, "parent")]
    const report = yield* elapse(Fanout.run(tasks))
    expect(report.gaps).toEqual([])
    expect(yield* Clock.currentTimeMillis).toBeLessThan(10_000)
  })
)
