import * as Effect from "effect/Effect"
import * as Metric from "effect/Metric"

export const metrics = Effect.map(Metric.snapshot, (all) =>
  all.map(({ id, attributes = {}, state }) => ({ name: id, labels: attributes, state }))
)
