import { Fanout, Subagent, Task, Telemetry } from "@understudy/core"
import * as Effect from "effect/Effect"
import * as Metric from "effect/Metric"
import { expect, it } from "vitest"
import { metrics } from "./metrics.js"

it("metrics go to the registry that the fan-out runs with", async () => {
  const agent = Subagent.reasoning({ name: "counted", run: (text: string) => Effect.succeed(text) })
  const counted = Effect.map(metrics, (all) => all.filter(({ labels }) => labels.subagent === "counted"))
  const own = await Effect.andThen(Fanout.run([Task.reasoning(agent, "x")]), counted).pipe(
    Effect.provideService(Metric.MetricRegistry, new Map()),
    Effect.provide(Telemetry.layer),
    Effect.runPromise
  )
  expect(own.find(({ name }) => name === "understudy.tasks")).toMatchObject({ state: { count: 1 } })
  expect(await Effect.runPromise(counted)).toEqual([])
})
