import { inspect } from "node:util"
import { describe, expect, it } from "@effect/vitest"
import { Fanout, Task, Telemetry } from "@understudy/core"
import { Effect } from "effect"
import { metrics } from "./metrics.js"
import { echo, failing, forbidden, source } from "./support.js"
import { traced } from "./traced.js"

describe("telemetry", () => {
  const run = (name: string) =>
    Fanout.run({ tea: Task.make(failing(name, forbidden).agent, "x", { fallbacks: [echo().agent] }) })
  const attemptsOf = (name: string) =>
    Effect.map(metrics, (all) =>
      all.filter((metric) => metric.name === "understudy.attempts" && metric.labels.subagent === name)
    )

  it.effect("is off until its layer is provided", () =>
    Effect.gen(function* () {
      expect((yield* traced(run("quiet"))).spans).toEqual([])
      expect(yield* attemptsOf("quiet")).toEqual([])
    })
  )

  it.effect("gives nested spans with the GenAI names, and metrics", () =>
    Effect.gen(function* () {
      const { spans, result } = yield* traced(Effect.provide(run("loud"), Telemetry.layer))
      expect(result.complete).toBe(true)
      expect(spans.map(({ name }) => name)).toEqual([
        "invoke_workflow fanout",
        "invoke_agent loud",
        "execute_tool loud",
        "invoke_agent echo",
        "execute_tool echo"
      ])
      expect(Object.fromEntries(spans[1]!.attributes)).toMatchObject({
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.agent.name": "loud",
        "error.type": "permission/forbidden"
      })
      expect(spans[2]?.parent).toMatchObject({ value: { spanId: spans[1]?.spanId } })
      expect(yield* attemptsOf("loud")).toMatchObject([{ state: { count: 1 } }])
    })
  )

  it.effect("puts no value in a span", () =>
    Effect.gen(function* () {
      const task = Task.make(source("db", (_: string) => Effect.succeed("the-private-row")).agent, "x")
      const { spans } = yield* traced(Effect.provide(Fanout.run([task]), Telemetry.layer))
      expect(spans.map(({ status }) => status._tag)).toEqual(["Ended", "Ended", "Ended"])
      expect(inspect(spans, { depth: null })).not.toContain("the-private-row")
    })
  )
})
