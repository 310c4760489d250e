import { Effect, Metric } from "effect"

/** Every metric so far. Effect 4's version of this file gives the same. */
export const metrics = Effect.map(Metric.snapshot, (all) =>
  all.map(({ metricKey, metricState }) => ({
    name: metricKey.name,
    labels: Object.fromEntries(metricKey.tags.map(({ key, value }) => [key, value])),
    state: metricState
  }))
)
