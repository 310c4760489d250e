/** Names that Effect 4 kept and gave another meaning. The source needs Effect 3's meaning from them on both lines. */
import { expect, it } from "@effect/vitest"
import { Array as Arr, Cause, Duration, Effect, Option, Predicate, Schema, Struct } from "effect"

it.effect("a partition gives what failed first", () =>
  Effect.gen(function* () {
    const results = yield* Effect.partition([1, 2], (n) => (n === 1 ? Effect.succeed(n) : Effect.fail(n)))
    expect(results).toEqual([[2], [1]])
    expect(Arr.partition([1, 2], (n) => n === 1)).toEqual([[2], [1]])
  })
)

it("arrays and functions are objects, but not records", () => {
  const values = [{}, [], () => 1, null]
  expect(values.map(Predicate.isObject)).toEqual([true, true, true, false])
  expect(values.map(Predicate.isRecord)).toEqual([true, false, false, false])
})

it("a literal admits each of its values", () => {
  const is = Schema.is(Schema.Literal("a", "b"))
  expect(["a", "b", "c"].map((value) => is(value))).toEqual([true, true, false])
})

it("a word is not read as a number", () => {
  const decode = Schema.decodeOption(Schema.NumberFromString)
  expect([decode("7"), decode("lots")]).toEqual([Option.some(7), Option.none()])
})

it("a negative duration is read as zero", () => {
  expect(Duration.toMillis(Duration.decode(-5))).toBe(0)
})

it("an empty cause counts as only an interruption", () => {
  expect([Cause.empty, Cause.fail(1)].map((cause) => Cause.isInterruptedOnly(cause))).toEqual([true, false])
})

it("several fields can be omitted at once", () => {
  expect(Struct.omit({ first: 1, second: 2, third: 3 }, "first", "second")).toEqual({ third: 3 })
})
