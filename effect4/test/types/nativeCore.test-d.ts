/** Core's public types are Effect 4's own. Nothing here goes through the seam. */
import {
  Approval,
  Event,
  type Failure,
  Fanout,
  Ledger,
  type Outcome,
  Promises,
  Report,
  Retry,
  Subagent,
  Task,
  Telemetry
} from "@understudy/core"
import { Interceptor } from "@understudy/core/Interceptor"
import { Context, Effect, Layer, Redacted, Result, Schedule, Schema, Stream } from "effect"
import { expectTypeOf, test } from "vitest"

class Db extends Context.Service<Db, { readonly row: unknown }>()("Db") {}
class Rates extends Context.Service<Rates, number>()("Rates") {}
class Price extends Schema.Class<Price>("Price")({ amount: Schema.FiniteFromString }) {}

const run = (item: string) => Ledger.observe("db", item)(Db.useSync(({ row }) => row))
const prices = Subagent.make({
  name: "prices",
  run,
  output: Price,
  timeout: { minutes: 1, seconds: 30 },
  secrets: [Redacted.make("made-up")]
})

test("an output schema gives its type, and needs what decoding needs", () => {
  expectTypeOf(prices).toEqualTypeOf<Subagent.Subagent<string, Price, Db, "evidence">>()
  const output = Schema.Number as Schema.Codec<number, number, Rates, "only for encoding">
  expectTypeOf(Subagent.make({ name: "a", run, output })).toEqualTypeOf<
    Subagent.Subagent<string, number, Db | Rates, "evidence">
  >()
})

test("a schedule reads the failure, and adds its services", () => {
  const retry = Schedule.exponential("1 second").pipe(
    Schedule.setInputType<Failure.Failure>(),
    Schedule.while(({ input, attempt }) => input.reason !== "timeout" && attempt < 3),
    Schedule.tap(() => Rates)
  )
  expectTypeOf(Subagent.make({ name: "a", run, retry })).toEqualTypeOf<
    Subagent.Subagent<string, unknown, Db | Rates, "evidence">
  >()
  expectTypeOf(Retry.transient(retry)(Effect.succeed(1))).toEqualTypeOf<Effect.Effect<number, never, Rates>>()
  expectTypeOf(Retry.defaultSchedule).toEqualTypeOf<Schedule.Schedule<unknown>>()
})

test("streams, sinks and layers are Effect 4's", () => {
  const outcomes = Fanout.stream(Stream.make(["tea", Task.make(prices, "tea")] as const))
  expectTypeOf(outcomes).toEqualTypeOf<Stream.Stream<Outcome.Outcome<Price>, never, Db>>()
  expectTypeOf(Stream.run(outcomes, Report.totals)).toEqualTypeOf<Effect.Effect<Report.Totals, never, Db>>()
  expectTypeOf(Event.stream(Effect.succeed(1))).toExtend<Stream.Stream<Event.Event<number>>>()
  expectTypeOf(Telemetry.layer).toEqualTypeOf<Layer.Layer<never>>()
  expectTypeOf(Approval.layer(() => Rates.useSync((rate) => rate > 1))).toEqualTypeOf<
    Layer.Layer<never, never, Rates>
  >()
  expectTypeOf(Layer.succeed(Interceptor, { call: (_, work) => work })).toEqualTypeOf<Layer.Layer<never>>()
  expectTypeOf(Promises.call(prices, "tea", { layer: Layer.succeed(Db, { row: 1 }) })).toEqualTypeOf<Promise<Price>>()
})

test("failures are caught by tag, and a witnessed call ends with a Result", () => {
  const caught = Effect.catchTag(Subagent.run(prices, "tea"), "TransientError", ({ isRetryable }) =>
    Effect.succeed(isRetryable)
  )
  expectTypeOf(caught).toEqualTypeOf<
    Effect.Effect<Price | true, Exclude<Failure.Failure, Failure.TransientError>, Db>
  >()
  const witnessed = Effect.flatMap(Ledger.witness("observe", "db", "q"), (end) => end(Result.succeed(1)))
  expectTypeOf(witnessed).toEqualTypeOf<Effect.Effect<void, never, Ledger.Ledger>>()
})
