/**
 * Random failures, scripts, scenarios and policies, which shrink towards the plainest and print as they are written.
 */
import * as Failure from "@understudy/core/Failure"
import type { Policy } from "@understudy/core/Policy"
import * as Recovery from "@understudy/core/Recovery"
import type { Subagent } from "@understudy/core/Subagent"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as FastCheck from "effect/FastCheck"
import { categories, reasons } from "./internal/script/vocabulary.js"
import type { Faults } from "./Laws.js"
import type { Scenario, TaskSpec } from "./Scenario.js"

type Arbitrary<A> = FastCheck.Arbitrary<A>

/** Shrinks towards the first. */
const weighted = <A>(...choices: ReadonlyArray<readonly [weight: number, arbitrary: Arbitrary<A>]>): Arbitrary<A> =>
  FastCheck.oneof({ withCrossShrink: true }, ...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })))

/** `constantFrom` tries only its first value when it shrinks, and this tries the ones between. */
const oneOf = <const A>(...values: ReadonlyArray<A>): Arbitrary<A> =>
  FastCheck.noBias(FastCheck.nat(values.length - 1)).map((index) => values[index] as A) // The index is in range.

const oneIn = <A>(times: number, arbitrary: Arbitrary<A>): Arbitrary<A | undefined> =>
  weighted<A | undefined>([times - 1, FastCheck.constant(undefined)], [1, arbitrary])

/** With a `minLength`, the last item would survive shrinking. */
const upTo = <A>(maxLength: number, item: Arbitrary<A>): Arbitrary<Array<A>> =>
  FastCheck.array(item, { maxLength }).filter(({ length }) => length > 0)

/** Leaves out what is undefined, so that a shrunk value shows only what matters. */
const sparse = <A>(fields: { readonly [Key in keyof A]-?: Arbitrary<A[Key] | undefined> }): Arbitrary<A> =>
  FastCheck.record<Record<string, unknown>>(fields).map(
    (record) => Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as A // Same keys.
  )

const printed = <A extends object>(value: A, text: string): A =>
  Object.defineProperty(value, FastCheck.toStringMethod, { value: () => text })

const kind = oneOf(...categories.flatMap((category) => reasons[category].map((reason) => ({ category, reason }))))

/** Waits in seconds, both under and over the 60 that core will wait for. */
const statedWait = oneOf(1, 5, 60, 61, 600)

/** A failure of any class and known reason, at times with a stated wait. */
export const failure: Arbitrary<Failure.Failure> = FastCheck.tuple(kind, oneIn(4, statedWait)).map(
  ([{ category, reason }, seconds]) => {
    const wait = seconds === undefined ? {} : { retryAfter: Duration.seconds(seconds) }
    const made = Failure.make(category, { reason, message: `Injected: ${reason}`, ...wait })
    return printed(made, `${made._tag}(${reason}${seconds === undefined ? "" : `, retry after ${seconds}s`})`)
  }
)

const ending: Arbitrary<string> = weighted<string>(
  [6, oneOf("503", "401", "404", "400", "429", "403")],
  [2, statedWait.map((seconds) => `429 retry after ${seconds}s`)],
  [3, oneOf("hang", "die", "succeed")],
  [2, oneOf("context_overflow", "turns")],
  [3, kind.map(({ reason }) => reason)]
)

const step: Arbitrary<string> = FastCheck.tuple(
  oneIn(5, oneOf("find 1 item", "find 3 items")),
  oneIn(5, oneOf("take 1s", "take 30s", "take 3m")),
  ending
).map((clauses) => clauses.filter((clause) => clause !== undefined).join(" and "))

/** A script of one to four steps, such as `"503, find 3 items and hang"`. At times its last step goes on forever. */
export const script: Arbitrary<string> = FastCheck.tuple(upTo(4, step), oneIn(4, FastCheck.constant(" forever"))).map(
  ([steps, suffix = ""]) => steps.join(", ") + suffix
)

/**
 * Generates scripts for some of these subagents at some of these tasks, for `Laws.check`.
 *
 * @example
 * ```ts
 * import { Arbitraries, Injected } from "@understudy/testing"
 *
 * const prices = Injected.subagent("prices")
 *
 * // Gives values such as { "prices#tea": "503, find 3 items and hang" }
 * const faults = Arbitraries.faults([prices], ["tea", "gin"])
 * ```
 */
export const faults = (
  subagents: ReadonlyArray<Subagent<never, unknown, unknown>>,
  tasks: ReadonlyArray<string>
): Arbitrary<Faults> => {
  const sites = subagents.flatMap(({ name }) => tasks.map((task) => `${name}#${task}`))
  return sparse<Faults>(Object.fromEntries(sites.map((site) => [site, oneIn(2, script)])))
}

const scriptOrSuccess = weighted([1, FastCheck.constant("succeed")], [1, script])

const keyAt = (index: number): string => "abcd".charAt(index)

const specs = (depth: number, maxLength: number): Arbitrary<Scenario["tasks"]> => {
  const spec = sparse<Omit<TaskSpec, "partial">>({
    script: weighted<string | undefined>([1, FastCheck.constant(undefined)], [3, script]),
    kind: oneIn(2, oneOf("reasoning", "write", "idempotent write")),
    fallbacks: oneIn(3, upTo(2, scriptOrSuccess)),
    answer: oneIn(4, scriptOrSuccess),
    repair: oneIn(3, oneOf("new input", "same input", "declines", "dies")),
    split: oneIn(3, oneOf(2, 3)),
    after: oneIn(4, oneOf("its value", "its outcome")),
    tasks: depth > 0 ? oneIn(5, specs(depth - 1, 2)) : FastCheck.constant(undefined)
  })
  return upTo(maxLength, spec).map((list) =>
    Object.fromEntries(
      list.map(({ after, split, ...rest }, index) => [
        keyAt(index),
        // The parts of a split would each run the same nested tasks, writes and all.
        {
          ...rest,
          ...(split && !rest.tasks && { split }),
          ...(after && index > 0 && { after: keyAt(index - 1), ...(after === "its outcome" && { partial: true }) })
        }
      ])
    )
  )
}

/** Up to four tasks, nested up to three levels deep, with every kind of recovery, dependencies and limits. */
export const scenario: Arbitrary<Scenario> = sparse<Scenario>({
  tasks: specs(2, 4),
  concurrency: oneIn(4, oneOf(1, 2)),
  deadline: oneIn(6, oneOf("1 second", "45 seconds", "5 minutes")),
  threshold: oneIn(4, oneOf(1, 2)),
  approves: oneIn(3, FastCheck.constant(true)),
  partitioned: oneIn(4, FastCheck.constant(true)),
  streamed: oneIn(3, FastCheck.constant(true))
}).map(({ streamed, ...rest }) =>
  streamed && !rest.partitioned && Object.values(rest.tasks).every(({ after }) => !after) ? { ...rest, streamed } : rest
)

const nth =
  (index: number): Policy =>
  ({ allowed }) =>
    Effect.succeed(allowed[index] ?? allowed[0])

const moves = {
  first: nth(0),
  second: nth(1),
  third: nth(2),
  stop: () => Effect.succeed(Recovery.Stop()),
  "always answer": () => Effect.succeed(Recovery.Answer()),
  "always reroute": () => Effect.succeed(Recovery.Reroute({ to: "fallback-1" })),
  "always repair": () => Effect.succeed(Recovery.Repair()),
  die: () => Effect.dieMessage("Injected: the policy dies")
} satisfies Record<string, Policy>

const move = weighted<keyof typeof moves>(
  [3, oneOf("first", "second", "third")],
  [1, oneOf("stop", "always answer", "always reroute", "always repair", "die")]
)

/** A policy whose choice depends on how many attempts a task has had. It may choose what is not allowed, or die. */
export const policy: Arbitrary<Policy> = upTo(4, move).map((names) =>
  printed<Policy>(
    (situation) => moves[names[situation.attempts.length % names.length] ?? "first"](situation),
    `Policy(${names.join(", ")})`
  )
)
