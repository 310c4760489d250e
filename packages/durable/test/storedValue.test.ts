import { expect, it } from "@effect/vitest"
import { Either, Option, Schema } from "effect"
import { maskNothing } from "../src/internal/masks.js"
import { decodeValue, encodeValue } from "../src/internal/storedValue.js"
import { NativeDate } from "./support/nativeDate.js"

const { Null, Number: Num, String: Text, Struct, Undefined, Union, Unknown } = Schema
const MaybeText = Union(Text, Undefined)
const [at, written] = [new Date(5), "1970-01-01T00:00:00.005Z"]

class Visit extends Schema.Class<Visit>("Visit")({ at: NativeDate, by: MaybeText }) {}

const Chain: Schema.Schema.AnyNoContext = Struct({
  at: NativeDate,
  next: Union(
    Schema.suspend(() => Chain),
    Undefined
  )
})

const cases: Readonly<Record<string, readonly [schema: Schema.Schema.AnyNoContext, value: unknown, json: unknown]>> = {
  "an optional field": [Struct({ at: NativeDate, by: Schema.optional(Text) }), { at, by: undefined }, { at: written }],
  "a field that may be undefined": [Struct({ by: MaybeText }), { by: undefined }, {}],
  "undefined beside null": [
    Struct({ at: NativeDate, a: Union(Null, Undefined), b: Union(Undefined, Null) }),
    { at, a: undefined, b: null },
    { at: written, b: null }
  ],
  "undefined in an unknown value": [
    Struct({ at: NativeDate, more: Unknown }),
    { at, more: { a: undefined, b: 1 } },
    { at: written, more: { b: 1 } }
  ],
  "a class": [Schema.Array(Visit), [new Visit({ at, by: undefined })], [{ at: written }]],
  "a recursive schema": [Chain, { at, next: { at, next: undefined } }, { at: written, next: { at: written } }],
  "a date that may be text": [Union(NativeDate, Text), at, written],
  "text that may be a number": [
    Struct({ at: NativeDate, n: Union(Num, Text) }),
    { at, n: "NaN" },
    { at: written, n: "NaN" }
  ],
  "an option of nothing": [Schema.Option(Schema.Void), Option.some(undefined), { _tag: "Some" }],
  "no value": [Union(NativeDate, Undefined), undefined, undefined]
}

it.each(Object.entries(cases))("a schema stores the same JSON on both lines, and reads it back: %s", (_, given) => {
  const [schema, value, data] = given
  expect(Either.getOrThrow(encodeValue(schema, value, maskNothing))).toStrictEqual({ as: "schema", data })
  expect(decodeValue(schema, { as: "schema", data })).toEqual(value)
})

it("a number that JSON cannot hold is refused, and not stored as text", () => {
  const stored = encodeValue(Struct({ at: NativeDate, n: Union(Num, Text) }), { at, n: Infinity }, maskNothing)
  expect(stored).toEqual(Either.left('its "n" is not plain JSON'))
})
