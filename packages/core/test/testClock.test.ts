/** Users fork a run and move `TestClock` once. Effect 4's waits only two turns for the run to reach its first sleep. */
import { describe, expect, it } from "@effect/vitest"
import { Event, Fanout, Promises, Subagent, Task } from "@understudy/core"
import { Effect, Fiber, Stream, TestClock } from "effect"
import { vi } from "vitest"
import { range, source, unavailable } from "./support.js"

const flaky = () =>
  source("flaky", (n: number, call) => (call === 1 ? Effect.fail(unavailable) : Effect.as(Effect.sleep("1 second"), n)))
    .agent

const tasks = (agent = flaky()) => range(20).map((n) => Task.make(agent, n))

const nested = (depth: number): Effect.Effect<unknown, unknown> => {
  const parent = Subagent.reasoning({ name: `level ${depth}`, run: (_: null) => Effect.orDie(nested(depth - 1)) })
  return depth === 0 ? Fanout.run(tasks()) : Subagent.run(parent, null)
}

describe("one move of the test clock finishes", () => {
  const runs: Record<string, () => Effect.Effect<unknown, unknown>> = {
    "a fan-out": () => Fanout.run(tasks()),
    "one subagent": () => Subagent.run(flaky(), 1),
    "a fan-out that can be stopped": () => Fanout.run(tasks(), { stopWhen: Effect.never }),
    "a fan-out three subagents down": () => nested(3),
    "a stream of tasks": () =>
      Stream.runDrain(Fanout.stream(Stream.fromIterable(tasks().map((task) => ["key", task] as const)))),
    "a stream of events": () => Stream.runDrain(Event.stream(Fanout.run(tasks())))
  }
  for (const [name, run] of Object.entries(runs)) {
    it.effect(name, () =>
      Effect.gen(function* () {
        const fiber = yield* Effect.fork(run())
        yield* TestClock.adjust("1 minute")
        for (let turn = 0; turn < 100; turn++) yield* TestClock.adjust(0)
        expect(yield* Fiber.poll(fiber)).toMatchObject({ value: { _tag: "Success" } })
      })
    )
  }
})

it("a run that was left waiting on fake timers does not hold up a later one", async () => {
  const agent = Subagent.fromPromise({ name: "echo", run: (text: string) => Promise.resolve(text) })
  vi.useFakeTimers({ toFake: ["setImmediate"] })
  const left = Promises.call(agent, "left")
  vi.useRealTimers()
  expect(await Promise.all([left, Promises.call(agent, "later")])).toEqual(["left", "later"])
})
