import { describe, expect, it } from "@effect/vitest"
import { Event, Fanout, Ledger, Retry, Task } from "@understudy/core"
import { Chunk, Deferred, Duration, Effect, Option, Schedule, Stream } from "effect"
import { echo, elapse, forbidden, once, range, source, unavailable } from "./support.js"

const eventsOf = <A>(effect: Effect.Effect<A>) =>
  Effect.map(elapse(Stream.runCollect(Event.stream(effect))), Chunk.toArray)

describe("events", () => {
  it.effect("tell a task's story in order, and end with the report", () =>
    Effect.gen(function* () {
      const flaky = source<string, string>("flaky", (_: string, call) =>
        Effect.zipRight(Ledger.progress(0, 1), Effect.fail(call === 1 ? unavailable : forbidden))
      )
      const events = yield* eventsOf(Fanout.run({ tea: Task.make(flaky.agent, "x", { fallbacks: [echo().agent] }) }))
      expect(events.map(({ _tag }) => _tag).join(" ")).toBe(
        "Started Progress Retrying Started Progress TakenOver Started Settled Finished"
      )
      expect(events[2]).toMatchObject({ key: "tea", failure: { reason: "unavailable" } })
      expect(events.at(-1)).toMatchObject({ result: { complete: true } })
    })
  )

  it.effect("tell of circuits, and why a task waits", () =>
    Effect.gen(function* () {
      const { agent } = source(
        "api",
        (n: number, call) => (call <= 10 ? Effect.fail(unavailable) : Effect.succeed(n)),
        once
      )
      const events = yield* eventsOf(
        Fanout.run(
          range(12).map((n) => Task.make(agent, n)),
          { concurrency: 1 }
        )
      )
      expect(events.flatMap((event) => (event._tag === "CircuitChanged" ? [event.state] : []))).toEqual([
        "open",
        "half_open",
        "closed"
      ])
      expect(events).toContainEqual({ _tag: "Waiting", key: "10", on: "circuit", detail: "api" })
    })
  )

  it.effect("tell of a local retry, and of its end", () =>
    Effect.gen(function* () {
      const flaky = source("a", (_: string) =>
        Retry.transient(Schedule.fromDelay(300))(Effect.delay(Effect.fail(unavailable), 5))
      )
      const events = yield* eventsOf(Fanout.run({ tea: Task.make(flaky.agent, "x") }))
      expect(events.slice(1, 3)).toMatchObject([
        { _tag: "Retrying", key: "tea", delay: Duration.millis(300) },
        { _tag: "Waiting", on: "nothing" }
      ])
    })
  )

  it.effect("give an outcome as soon as it exists, and leaving interrupts the run", () =>
    Effect.gen(function* () {
      let isInterrupted = false
      const stuck = source("stuck", (_: string) =>
        Effect.onInterrupt(Effect.never, () => Effect.sync(() => (isInterrupted = true)))
      )
      const run = Fanout.run({ stuck: Task.make(stuck.agent, "x"), quick: Task.make(echo().agent, "x") })
      const first = yield* Effect.map(
        Stream.runHead(Stream.filter(Event.stream(run), (event) => event._tag === "Settled")),
        Option.getOrThrow
      )
      expect([first.key, isInterrupted]).toEqual(["quick", true])
    })
  )

  it.effect("a slow listener stalls nothing, loses no outcome, and is told what it missed", () =>
    Effect.gen(function* () {
      const done = yield* Deferred.make<void>()
      const chatty = source("chatty", (_: number) =>
        Effect.forEach(range(2_000), (n) => Ledger.progress(n + 1, 2_000), { discard: true })
      )
      const run = Effect.zipLeft(
        Fanout.run(range(10).map((n) => Task.make(chatty.agent, n))),
        Deferred.succeed(done, undefined)
      )
      const events = [...(yield* Stream.runCollect(Stream.tap(Event.stream(run), () => Deferred.await(done))))]
      const dropped = events.reduce((sum, event) => sum + (event._tag === "Dropped" ? event.count : 0), 0)
      expect(events.filter(({ _tag }) => _tag === "Settled")).toHaveLength(10)
      expect(events.filter(({ _tag }) => _tag === "Progress" || _tag === "Started").length + dropped).toBe(20_010)
      expect(events.length).toBeLessThan(2 * 4_096 + 30)
    })
  )
})
