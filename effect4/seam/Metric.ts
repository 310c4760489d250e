import * as Native from "effect/Metric"

export * from "effect/Metric"

export const histogram = (
  name: string,
  boundaries: ReadonlyArray<number>,
  description: string
): Native.Histogram<number> => Native.histogram(name, { boundaries, description })
