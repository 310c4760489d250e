import { describe, expect, it } from "@effect/vitest"
import { Ledger } from "@understudy/core"
import { Data, Effect, Option, Redacted, Schema } from "effect"
import { failure, once, unavailable } from "../support.js"
import { outcomeOf } from "./subagents.js"

class Account {
  readonly #id: number
  constructor(id: number) {
    this.#id = id
  }
  id() {
    return this.#id
  }
}

const ids = new WeakMap<object, number>()

class Compiled {
  readonly table = "accounts"
  constructor(id: number) {
    ids.set(this, id)
  }
}

class Page {
  constructor(readonly number: number) {}
}

class Search extends Schema.Class<Search>("Search")({ text: Schema.String }) {}

const cycle = (name: string) => {
  const node: Record<string, unknown> = { name }
  return Object.assign(node, { node })
}

/** How a task ends that fails on one query, and then succeeds on another. */
const endAfter = (failed: unknown, succeeded: unknown) =>
  Effect.map(
    outcomeOf(() =>
      Effect.zipRight(
        Effect.ignore(Ledger.observe("db", failed)(Effect.fail(failure("permanent", "not_found")))),
        Ledger.observe("db", succeeded)(Effect.succeed("row"))
      )
    ),
    ({ outcome }) => outcome._tag
  )

describe("a success does not make up for another query that reads alike", () => {
  const long = "x".repeat(20_000)
  const pairs: Record<string, [unknown, unknown]> = {
    blobs: [new Blob(["a"]), new Blob(["b"])],
    "blobs in a field": [{ file: new Blob(["a"]) }, { file: new Blob(["b"]) }],
    "private fields": [new Account(1), new Account(2)],
    headers: [new Headers({ page: "1" }), new Headers({ page: "2" })],
    functions: [() => 1, () => 2],
    "a number and its text": [7, "7"],
    "an object and its JSON": [{ id: 7 }, '{"id":7}'],
    "NaN and null": [[NaN], [null]],
    "redacted values": [Redacted.make("one"), Redacted.make("two")],
    "redacted values in an option": [Option.some(Redacted.make("one")), Option.some(Redacted.make("two"))],
    "instances of a schema's class": [new Search({ text: "a" }), new Search({ text: "b" })],
    "credentials that are masked": ["Bearer made-up-token-0001", "Bearer made-up-token-0002"],
    "text that differs beyond the cut": [`${long}a`, `${long}b`],
    bytes: [Uint8Array.of(0x80).buffer, Uint8Array.of(0x81).buffer],
    "symbols as names": [{ price: { [Symbol.for("gt")]: 5 } }, { price: { [Symbol.for("lt")]: 5 } }],
    "fields that are not enumerated": [1, 2].map((value) => Object.defineProperty({}, "id", { value })) as [
      object,
      object
    ],
    "fields kept in a WeakMap": [new Compiled(1), new Compiled(2)],
    symbols: [Symbol("row"), Symbol("row")]
  }
  for (const [name, pair] of Object.entries(pairs)) {
    it.effect(name, () => Effect.map(endAfter(...pair), (end) => expect(end).toBe("Incomplete")))
  }
})

describe("a success makes up for an equal query", () => {
  const blob = new Blob(["a"])
  const queries: Record<string, () => unknown> = {
    "plain data": () => ({ ids: [1, 2], at: new Date(0) }),
    "a class with public fields": () => new Page(3),
    "an instance of a schema's class": () => new Search({ text: "a" }),
    "an option": () => Option.some({ id: 1 }),
    "a URL": () => new URL("http://127.0.0.1/a"),
    "a map": () => new Map([["a", new Set([1])]]),
    bytes: () => Uint8Array.of(1, 2),
    "a new signal": () => ({ id: 1, signal: new AbortController().signal }),
    "a hashed value": () => Data.struct({ id: 1 }),
    "the same blob": () => ({ blob }),
    "a cycle": () => cycle("a")
  }
  for (const [name, make] of Object.entries(queries)) {
    it.effect(name, () => Effect.map(endAfter(make(), make()), (end) => expect(end).toBe("Delivered")))
  }
})

describe("a write of unknown outcome is not repeated", () => {
  const pairs = {
    "with a new object that reads alike": [new Blob(["a"]), new Blob(["a"])],
    "with its fields in another order": [{ pay: [{ to: "a", sum: 5 }] }, { pay: [{ sum: 5, to: "a" }] }]
  }
  for (const [name, queries] of Object.entries(pairs)) {
    it.effect(name, () =>
      Effect.gen(function* () {
        let writes = 0
        const lost = Effect.failSync(() => (writes++, unavailable))
        const write = (query: unknown) => Effect.ignore(Ledger.perform("store", query)(lost))
        const { report } = yield* outcomeOf(() => Effect.forEach(queries, write), once)
        expect([writes, report.escalations.length]).toEqual([1, 1])
      })
    )
  }
})
