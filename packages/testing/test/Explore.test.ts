import { runInThisContext } from "node:vm"
import { expect, it } from "@effect/vitest"
import { Fanout, Subagent, Task } from "@understudy/core"
import { Explore, Laws } from "@understudy/testing"
import { Effect } from "effect"
import { claimAll, claiming, items, mirror, price, prices } from "./support/coordinators.js"

const honest = claiming(claimAll(price))

/** It fills a gap only once three calls in a row have failed, with jittered waits between them. */
const deep = claiming(claimAll((item) => Effect.catchTag(price(item), "TransientError", () => Effect.succeed("4.50"))))

it.effect("every combination is tried once", () =>
  Effect.gen(function* () {
    const tried = (faults: Array<string>, maxFaults: number) =>
      Effect.map(Explore.run(honest, { faults, maxFaults }), (found) => found.tried)
    // Each of two tasks succeeds or meets one of two faults that end it.
    expect(yield* tried(["401", "404"], 2)).toBe(3 * 3)
    expect(yield* tried(["401", "404"], 1)).toBe(1 + 2 * 2)
    // A 503 brings another call about, so each task can meet none to three of them.
    expect(yield* tried(["503"], 6)).toBe(4 * 4)
    expect(yield* tried(["503"], 0)).toBe(1)
  })
)

it.effect("faults reach the calls that only recovery makes", () =>
  Effect.gen(function* () {
    const guess = (item: string) => Effect.orElseSucceed(Subagent.run(mirror, item), () => "4.50")
    const found = yield* Explore.run(claiming(claimAll((item) => Effect.orElse(price(item), () => guess(item)))))
    expect(found).toMatchObject({ faultCount: 2, verdict: { faults: { "prices#tea": "401", "mirror#tea": "401" } } })
  })
)

it.effect("the counterexample is a smallest one", () =>
  Effect.gen(function* () {
    const faults = ["401", "503"]
    expect(yield* Explore.run(deep, { faults, maxFaults: 2 })).toMatchObject({ _tag: "Passed" })
    const found = yield* Explore.run(deep, { faults, maxFaults: 5 })
    expect(found).toMatchObject({
      _tag: "Broken",
      faultCount: 3,
      verdict: { faults: { "prices#tea": "503, 503, 503" } }
    })
  })
)

it.effect("the printed line, pasted into a test, reproduces the run exactly", () =>
  Effect.gen(function* () {
    const found = yield* Effect.flip(Explore.check(deep, { faults: ["503"], maxFaults: 3 }))
    const line = found.message.split("\n").at(-1)!
    const pasted = runInThisContext(`(Laws, coordinator) => function* () { ${line} }`) as (
      laws: typeof Laws,
      coordinator: Laws.Coordinator
    ) => () => Generator<never, void, never>

    const again: unknown = yield* Effect.flip(Effect.gen(pasted(Laws, deep)))
    expect(again).toBeInstanceOf(Laws.BrokenLaw)
    expect((again as Laws.BrokenLaw).verdict).toEqual((found as Laws.BrokenLaw).verdict)
    yield* Effect.gen(pasted(Laws, honest))
  })
)

it.effect("it says how many were tried, and whether that was all", () =>
  Effect.gen(function* () {
    const describe = (maxSchedules: number) =>
      Effect.map(Explore.run(honest, { faults: ["401", "404"], maxSchedules }), Explore.describe)
    expect(yield* describe(9)).toBe("Tried 9 schedules, which is every one of up to 2 faults. Every law held.")
    expect(yield* describe(8)).toBe(
      "Tried 8 schedules, and then maxSchedules cut the search short. No law broke, but not every schedule of 2 faults was tried."
    )
  })
)

it.effect("a check does not pass on part of a search", () =>
  Effect.map(Effect.flip(Explore.check(honest, { maxSchedules: 3 })), (error) => {
    expect(error).toMatchObject({ _tag: "CutShort", tried: 3 })
  })
)

it.effect("names with quotes and line breaks stay text in what is printed", () =>
  Effect.gen(function* () {
    const task = 'a "b"\nc'
    const run = Effect.filterOrFail(Fanout.run({ [task]: Task.make(prices, "tea") }), ({ complete }) => complete)
    const found = yield* Explore.run(Laws.coordinator({ tasks: [task], run: () => run }))
    expect(Explore.describe(found).split("\n").at(-1)).toContain(String.raw`{ "prices#a \"b\"\nc": "401" }`)
  })
)

it("a search that could find nothing is refused", async () => {
  const idle = claiming(Effect.succeed(items.map((task) => ({ task, status: "missing" }))))
  await expect(Effect.runPromise(Explore.run(idle))).rejects.toThrow(/called no Injected subagent/)
  await expect(Effect.runPromise(Explore.run(honest, { faults: [] }))).rejects.toThrow(/at least one fault/)
  await expect(Effect.runPromise(Explore.run(honest, { faults: ["503, 503"] }))).rejects.toThrow(/must be one step/)
  await expect(Effect.runPromise(Explore.run(honest, { maxFaults: -1 }))).rejects.toThrow(/maxFaults must be/)
})
