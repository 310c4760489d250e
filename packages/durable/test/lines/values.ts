import { Failure, Ledger, Subagent, Task } from "@understudy/core"
import { BigDecimal, Data, Duration, Effect, Either, Option, Redacted, Schema } from "effect"
import { NativeDate } from "../support/nativeDate.js"

class Order extends Schema.Class<Order>("Order")({ item: Schema.String }) {}
class Point extends Data.TaggedClass("Point")<{ readonly x: number }> {}

/** Each must have the same fingerprint on both lines. */
const inputs = {
  nothing: undefined,
  text: "\ud800 é \0",
  builtIn: [new Date(5), new Map([["a", 1n]]), new Set([NaN]), new Uint8Array([1]), new Error("why"), /x/],
  options: [Option.some(1), Option.none()],
  durations: [Duration.seconds(2), Duration.infinity],
  redacted: Redacted.make("made-up"),
  decimal: BigDecimal.make(15n, 1),
  classes: [new Order({ item: "tea" }), new Point({ x: 1 })]
}

/** So must these, though each line shows them differently in a prompt. */
const reshaped = [Duration.millis(2_000.5), Either.right(1), Either.right(undefined), Either.left({ why: "no" })]

const Rich = Schema.Struct({
  seen: NativeDate,
  count: Schema.BigInt,
  order: Order,
  note: Schema.optional(Schema.String),
  owner: Schema.Union(Schema.String, Schema.Undefined)
})
const rich = {
  seen: new Date(5),
  count: 2n ** 70n,
  order: new Order({ item: "gin" }),
  note: undefined,
  owner: undefined
}

const causes = {
  error: new TypeError("outer", { cause: new Error("inner") }),
  data: { code: 7, list: [1, "two"] },
  text: "just text"
}

/** Tasks whose inputs, values and failures are written by Effect's own code. */
export const values = () => {
  const calls: Array<string> = []
  const task = (name: string, input: unknown, result: Effect.Effect<unknown, Failure.Failure>, prompt?: string) => {
    const run = (_: unknown) => (calls.push(name), Ledger.observe("world", name)(result))
    return [name, Task.make(Subagent.make({ name, run }), input, { prompt })] as const
  }
  const failure = (cause: unknown) =>
    Failure.make("permanent", { reason: "not_found", message: "No", cause, retryAfter: Duration.millis(1.5) })
  const tasks = Object.fromEntries([
    ...Object.entries(inputs).map(([name, input]) => task(`input ${name}`, input, Effect.succeed(name))),
    ...Object.entries(causes).map(([name, cause]) => task(`cause ${name}`, name, Effect.fail(failure(cause)))),
    task("reshaped", reshaped, Effect.void, "Reshaped"),
    task("defect", "", Effect.die(new RangeError("a bug"))),
    task("void", "", Effect.void),
    task("rich", "", Effect.succeed(rich))
  ])
  const schemas = (key: string) => ({ value: key === "rich" ? Rich : key === "void" ? Schema.Void : undefined })
  return { calls, tasks, schemas }
}
