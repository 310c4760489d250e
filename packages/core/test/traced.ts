import { Effect, Tracer } from "effect"
import { elapse } from "./support.js"

export const traced = <A>(effect: Effect.Effect<A>) =>
  Effect.flatMap(Effect.tracer, (native) => {
    const spans: Array<Tracer.Span> = []
    const tracer = Tracer.make({
      // Effect 4's own tracer has no such hook.
      context: native.context?.bind(native),
      span: (...args) => spans[spans.push(native.span(...args)) - 1]!
    })
    return Effect.map(Effect.withTracer(elapse(effect), tracer), (result) => ({ result, spans }))
  })
