import { expect, it } from "@effect/vitest"
import { Delegation, Tool } from "@understudy/agents"
import { Effect, Option, Schema } from "effect"
import { source } from "../support/specialists.js"
import { call, play } from "./scripted.js"
import { bothWays, type Shape, testShapes } from "./shapes.js"

const { Array: List, Boolean: Flag, Number: Num, String: Text, Struct, optional } = Schema

/** A shape with one field, whose values are listed bare. */
const field = (
  type: Schema.Struct.Field,
  strict: Shape["strict"],
  values: {
    fits?: Array<unknown>
    reads?: Array<[unknown, unknown]>
    misfits: Array<unknown>
    refused?: Array<unknown>
  },
  ...says: Array<string>
): Shape => {
  const wrap = (a: unknown) => (a === undefined ? {} : { a })
  return {
    schema: Struct({ a: type }),
    fits: (values.fits ?? []).map(wrap),
    reads: (values.reads ?? []).map(([sent, value]) => [wrap(sent), wrap(value)]),
    misfits: values.misfits.map(wrap),
    refused: (values.refused ?? []).map(wrap),
    says,
    strict
  }
}

const about =
  (description: string) =>
  <A>(schema: Schema.Schema<A>): Schema.Schema<A> =>
    schema.pipe(Schema.annotations({ description }))

class Order extends Schema.Class<Order>("Order")({ item: Text, count: Num }) {}

interface Tree {
  readonly size: number
  readonly parts: ReadonlyArray<Tree>
}

const Tree: Schema.Schema<Tree> = Struct({ size: Num, parts: List(Schema.suspend(() => Tree)) }).pipe(
  Schema.annotations({ identifier: "Tree" })
)

class Step extends Schema.Class<Step>("Step")({
  cost: Num,
  next: optional(Schema.suspend((): Schema.Schema<Step> => Step))
}) {}

const Circle = Struct({ kind: Schema.Literal("circle"), radius: Num })
const Square = Struct({ kind: Schema.Literal("square"), side: Num })
const Length = Schema.transform(Text, Num, { decode: (text) => text.length, encode: (count) => "x".repeat(count) })
const tea = { item: "tea", count: 2 }
const notNumbers = ["NaN", "Infinity", "-Infinity", "1", null]

testShapes({
  "a string": field(Text, "both", { fits: ["", "tea"], misfits: [1, null, undefined] }),
  "a boolean": field(Flag, "both", { fits: [true, false], misfits: ["true", 0, null] }),
  "a number": field(Num, "both", { fits: [0, -1.5], misfits: notNumbers }),
  "an integer": field(Schema.Int, "both", { fits: [3], misfits: [1.5, ...notNumbers] }),
  "a bounded number": field(Num.pipe(Schema.between(1, 5)), "both", { fits: [1, 5], misfits: [0.5, 6, ...notNumbers] }),
  "a positive number": field(Num.pipe(Schema.positive()), "both", { fits: [0.1], misfits: [0, "Infinity"] }),
  "a number or a string": field(Schema.Union(Num, Text), "both", { fits: [1, "NaN", "tea"], misfits: [null] }),
  "an optional string": field(optional(Text), "anthropic", { fits: ["tea", undefined], misfits: [null, 1] }),
  "an optional number": field(optional(Num), "anthropic", { fits: [1, undefined], misfits: notNumbers }),
  "an optional union": field(optional(Schema.Union(Flag, Schema.UndefinedOr(Text))), "anthropic", {
    fits: [true, "tea", undefined],
    misfits: [null]
  }),
  "a nullable string": field(Schema.NullOr(Text), "both", { fits: [null, "tea"], misfits: [undefined, 1] }),
  "an optional nullable string": field(optional(Schema.NullOr(Text)), "anthropic", {
    fits: [null, "tea", undefined],
    misfits: [1]
  }),
  "a field with a default": field(Schema.optionalWith(Num, { default: () => 5 }), "anthropic", {
    fits: [1],
    reads: [[undefined, 5]],
    misfits: notNumbers
  }),
  "an option": field(Schema.OptionFromNullOr(Num), "both", {
    reads: [
      [null, Option.none()],
      [1, Option.some(1)]
    ],
    misfits: [undefined, "NaN"]
  }),
  "one literal": field(Schema.Literal("tea"), "both", { fits: ["tea"], misfits: ["gin", null] }),
  "several literals": field(Schema.Literal("tea", "gin"), "both", { fits: ["tea", "gin"], misfits: ["rum"] }),
  "literals of several types": field(Schema.Literal("all", 1, true), "both", {
    fits: ["all", 1, true],
    misfits: ["1", 2, false]
  }),
  "a tagged union": field(Schema.Union(Circle, Square), "both", {
    fits: [
      { kind: "circle", radius: 1 },
      { kind: "square", side: 2 }
    ],
    misfits: [{ kind: "circle", side: 2 }, { kind: "square", side: "NaN" }, { radius: 1 }]
  }),
  "an array": field(List(Num), "both", { fits: [[], [1, 2]], misfits: [["NaN"], [null], 1] }),
  "a bounded array": field(List(Text).pipe(Schema.minItems(2), Schema.maxItems(3)), "both", {
    fits: [["a", "b"]],
    misfits: [["a"], ["a", "b", "c", "d"]]
  }),
  "an array that is not empty": field(Schema.NonEmptyArray(Num), "both", {
    fits: [[1], [1, 2]],
    misfits: [[], [1, "NaN"]]
  }),
  "a tuple": field(Schema.Tuple(Text, Num), "neither", {
    fits: [["a", 1]],
    misfits: [["a"], ["a", "NaN"], ["a", 1, 2]]
  }),
  "a record": field(Schema.Record({ key: Text, value: Num }), "neither", {
    fits: [{}, { tea: 1 }],
    misfits: [{ tea: "NaN" }, { tea: null }, [1]]
  }),
  "a record with known keys": field(Schema.Record({ key: Schema.Literal("x", "y"), value: Num }), "both", {
    fits: [{ x: 1, y: 2 }],
    misfits: [{ x: 1 }]
  }),
  anything: field(Schema.Unknown, "neither", { fits: [null, "NaN", { deep: [1] }], misfits: [] }),
  "a length": field(Text.pipe(Schema.minLength(4), Schema.maxLength(5)), "both", {
    fits: ["four", "fives"],
    misfits: ["two", "sixsix"]
  }),
  "a string that is not empty": field(Schema.NonEmptyString, "both", { fits: ["a"], misfits: [""] }),
  "a pattern": field(Text.pipe(Schema.pattern(/^[A-Z]+-\d+$/)), "both", { fits: ["TEA-1"], misfits: ["tea"] }),
  "a brand": field(Text.pipe(Schema.brand("Sku")), "both", { fits: ["tea"], misfits: [1] }),
  "a described rule of one's own": field(
    Num.pipe(
      about("An even count."),
      Schema.filter((count) => count % 2 === 0)
    ),
    "both",
    { fits: [2], misfits: notNumbers, refused: [3] },
    "An even count."
  ),
  "a described number": field(Num.pipe(about("In pence.")), "both", { fits: [1], misfits: notNumbers }, "In pence."),
  "a described optional field": field(
    optional(Text.pipe(Schema.minLength(2), about("A note."))),
    "anthropic",
    { fits: ["ok", undefined], misfits: ["a", null] },
    "A note."
  ),
  "described literals": field(
    Schema.Literal("tea", "gin").pipe(about("A drink.")),
    "both",
    { fits: ["gin"], misfits: ["rum"] },
    "A drink."
  ),
  "a number in a string": field(
    Schema.NumberFromString,
    "both",
    { reads: [["4.5", 4.5]], misfits: [4.5], refused: ["lots"] },
    "number"
  ),
  "a date": field(Schema.Date, "both", {
    reads: [["2024-05-06T00:00:00.000Z", new Date("2024-05-06")]],
    misfits: [0],
    refused: ["soon"]
  }),
  "a transformation of one's own": field(Length, "both", { reads: [["tea", 3]], misfits: [3] }),
  "a class in a field": field(Order, "both", {
    reads: [[tea, new Order(tea)]],
    misfits: [{ item: "tea" }, { ...tea, count: "NaN" }]
  }),
  "a named struct in a field": field(Struct({ item: Text }).pipe(Schema.annotations({ identifier: "Query" })), "both", {
    fits: [{ item: "tea" }],
    misfits: [{}]
  }),
  "a class": { schema: Order, reads: [[tea, new Order(tea)]], misfits: [{ ...tea, count: "NaN" }], strict: "both" },
  "a named and described struct": {
    schema: Struct({ item: Text }).pipe(Schema.annotations({ identifier: "Query", description: "What to look up." })),
    fits: [{ item: "tea" }],
    misfits: [{}],
    says: ["What to look up."],
    strict: "both"
  },
  "a recursive struct": {
    schema: Tree,
    fits: [{ size: 1, parts: [{ size: 2, parts: [{ size: 3, parts: [] }] }] }],
    misfits: [{ size: 1, parts: [{ size: 2, parts: [{ size: "NaN", parts: [] }] }] }],
    strict: "openai"
  },
  "a recursive class": {
    schema: Step,
    reads: [[{ cost: 1, next: { cost: 2 } }, new Step({ cost: 1, next: new Step({ cost: 2 }) })]],
    misfits: [{ cost: 1, next: { cost: 2, next: null } }],
    strict: "neither"
  },
  "a record at the top": {
    schema: Schema.Record({ key: Text, value: Flag }),
    fits: [{ tea: true }],
    misfits: [{ tea: 1 }],
    strict: "neither"
  },
  "the empty struct": { schema: Struct({}), fits: [{}], misfits: [], strict: "neither" }
})

it.effect.each([
  [Struct({ item: Text }), { item: "tea" }, { item: "tea", more: 1 }],
  [Struct({ in: List(Struct({ item: Text })) }), { in: [{ item: "tea" }] }, { in: [{ item: "tea", more: 1 }] }],
  [Order, new Order(tea), { ...tea, more: 1 }]
] as const)(
  "a struct is closed: another field is a mistake in a call, and dropped from an answer (%#)",
  ([schema, kept, sent]) =>
    Effect.map(bothWays(schema, sent), (fared) =>
      expect(fared).toEqual({ admitted: [false, false], runs: [], answers: [kept] })
    )
)

it.effect("the pattern of a record's keys is shown", () =>
  Effect.gen(function* () {
    const schema = Schema.Record({ key: Text.pipe(Schema.pattern(/^x/)), value: Num })
    expect(yield* bothWays(schema, { x1: 1 })).toMatchObject({ admitted: [true, true], runs: [{ x1: 1 }] })
    expect(yield* bothWays(schema, { y: 1 })).toMatchObject({ admitted: [false, false], runs: [] })
  })
)

it.effect("the model is told of every mistake, by its path", () =>
  Effect.gen(function* () {
    const parameters = Struct({ item: Text, lines: List(Struct({ count: Num })), note: optional(Text) })
    const tool = Tool.make({ name: "order", description: "Orders.", parameters, run: () => Effect.void })
    const sent = { lines: [{ count: "NaN" }], note: null, more: 1 }
    const { told } = yield* play([call("order", sent), "Done."], [tool])
    for (const problem of [/item: .*missing/i, /lines\.0\.count: Expected number/, /note: Expected string/, /more: /])
      expect(told(1)).toMatch(problem)
  })
)

it.effect("the delegate tool has one schema", () =>
  Effect.gen(function* () {
    const { parameters } = yield* Delegation.make({ specialists: [source("a"), source("b")] })
    const description = expect.any(String) as string
    expect(parameters).toMatchObject({ required: ["tasks"], additionalProperties: false })
    expect(parameters).toHaveProperty("properties.tasks", expect.objectContaining({ minItems: 1, maxItems: 100 }))
    expect(parameters).toHaveProperty("properties.tasks.items", {
      type: "object",
      required: ["specialist", "prompt"],
      properties: {
        specialist: { type: "string", enum: ["a", "b"] },
        prompt: { type: "string", pattern: "\\S", description },
        followUp: { type: "string", description }
      },
      additionalProperties: false
    })
  })
)
