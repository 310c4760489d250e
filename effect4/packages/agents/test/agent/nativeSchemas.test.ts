/** The shapes that only Effect 4 can write. `schemas.test.ts` has those of both lines. */
import { EmptyParams } from "effect/ai/Tool"
import * as DateTime from "effect/DateTime"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { expect, it } from "vitest"
import { jsonSchema } from "../../src/internal/agent/schema.js"
import { testShapes } from "./shapes.js"

const { Number: Num, String: Text, Struct } = Schema

interface Chain {
  readonly next?: Chain
}

const Chain: Schema.Codec<Chain> = Struct({ next: Schema.optionalKey(Schema.suspend(() => Chain)) })

class Line extends Schema.Class<Line>("Line")({ count: Num }, { description: "A line." }) {}

testShapes({
  "an optional key": {
    schema: Struct({ a: Schema.optionalKey(Num) }),
    fits: [{}, { a: 1 }],
    misfits: [{ a: null }, { a: "NaN" }],
    strict: "anthropic"
  },
  "a key that must be there, and may be undefined": {
    schema: Struct({ a: Schema.UndefinedOr(Text) }),
    reads: [[{ a: null }, { a: undefined }]],
    misfits: [{}],
    strict: "both"
  },
  "a described key": {
    schema: Struct({ a: Text.annotateKey({ description: "A name." }), b: Num.annotateKey({ description: "A size." }) }),
    fits: [{ a: "tea", b: 1 }],
    misfits: [{ a: "tea", b: "NaN" }],
    says: ["A name.", "A size."],
    strict: "both"
  },
  "a described key of a transformation or a class": {
    schema: Struct({
      a: Schema.FiniteFromString.annotateKey({ description: "A price." }),
      b: Line.annotateKey({ description: "The first line." })
    }),
    reads: [
      [
        { a: "4.5", b: { count: 1 } },
        { a: 4.5, b: new Line({ count: 1 }) }
      ]
    ],
    misfits: [{ a: 4.5, b: { count: 1 } }],
    says: ["A price.", "The first line."],
    strict: "both"
  },
  "a time with no description": {
    schema: Struct({ at: Schema.DateTimeUtc }),
    reads: [[{ at: "1970-01-01T00:00:00Z" }, { at: DateTime.makeUnsafe(0) }]],
    misfits: [{ at: 0 }],
    says: ["decoded as a DateTime.Utc"],
    strict: "both"
  },
  "a described optional field": {
    schema: Struct({ a: Schema.optional(Text).annotate({ description: "A note." }) }),
    fits: [{}, { a: "tea" }],
    misfits: [{ a: null }],
    says: ["A note."],
    strict: "anthropic"
  },
  "a rule that is described after it is made": {
    schema: Struct({ a: Num.check(Schema.makeFilter((count) => count % 2 === 0)).annotate({ description: "Even." }) }),
    fits: [{ a: 2 }],
    misfits: [{ a: "NaN" }],
    refused: [{ a: 3 }],
    says: ["Even."],
    strict: "both"
  },
  "a described transformation": {
    schema: Struct({ a: Schema.FiniteFromString.annotate({ description: "A price." }) }),
    reads: [[{ a: "4.5" }, { a: 4.5 }]],
    misfits: [{ a: 4.5 }],
    says: ["A price."],
    strict: "both"
  },
  "values that are not JSON": {
    schema: Struct({ at: Schema.Date.annotate({ description: "When." }), url: Schema.URL, big: Schema.BigInt }),
    reads: [
      [
        { at: "2024-05-06T00:00:00.000Z", url: "https://example.com/", big: "12" },
        { at: new Date("2024-05-06"), url: new URL("https://example.com/"), big: 12n }
      ]
    ],
    misfits: [{ at: 0, url: "https://example.com/", big: "12" }],
    says: ["When."],
    strict: "both"
  },
  "a number inside an option": {
    schema: Struct({ a: Schema.Option(Num) }),
    reads: [[{ a: { _tag: "Some", value: 1 } }, { a: Option.some(1) }]],
    misfits: [{ a: { _tag: "Some", value: "NaN" } }],
    strict: "both"
  },
  "an option of an optional field": {
    schema: Struct({ a: Schema.OptionFromOptional(Text) }),
    reads: [[{}, { a: Option.none() }]],
    misfits: [{ a: null }],
    strict: "anthropic"
  },
  "a group of checks": {
    schema: Struct({
      a: Num.check(Schema.isInt32()),
      b: Text.check(Schema.isBetweenLength(4, 5).and(Schema.isPattern(/^a/)))
    }),
    fits: [{ a: 1, b: "abcd" }],
    misfits: [
      { a: 2 ** 31, b: "abcd" },
      { a: 1, b: "abc" },
      { a: 1, b: "bcde" }
    ],
    strict: "both"
  },
  "renamed keys": {
    schema: Struct({ itemCount: Num }).pipe(Schema.encodeKeys({ itemCount: "item_count" })),
    reads: [[{ item_count: 1 }, { itemCount: 1 }]],
    misfits: [{ item_count: "NaN" }],
    strict: "both"
  },
  "a struct with other keys": {
    schema: Schema.StructWithRest(Struct({ total: Num }), [Schema.Record(Text, Num)]),
    fits: [{ total: 1, tea: 1 }],
    misfits: [{ tea: 1 }, { total: 1, tea: "NaN" }],
    strict: "neither"
  },
  "recursion without a name": {
    schema: Chain,
    fits: [{ next: { next: {} } }],
    misfits: [{ next: { next: null } }],
    strict: "neither"
  }
})

it("effect/ai's empty parameters list their properties, as OpenAI requires", () => {
  expect(jsonSchema(EmptyParams)).toEqual({ type: "object", properties: {}, additionalProperties: false })
})
