/** Subagents for a coordinator under test. The laws choose their faults, and they record what really happened. */
import type { Grounding } from "@understudy/core/Attempt"
import type { Failure } from "@understudy/core/Failure"
import * as Fanout from "@understudy/core/Fanout"
import type { Ledger } from "@understudy/core/Ledger"
import type { Subagent } from "@understudy/core/Subagent"
import type * as Task from "@understudy/core/Task"
import * as Effect from "effect/Effect"
import type { NoInfer } from "effect/Types"
import { currentAttempt, type CurrentAttempt, scriptKeyOf } from "./internal/laws/recording.js"
import { findingsOf, runStep } from "./internal/script/step.js"
import { makeSubagent, type SubagentOptions } from "./internal/script/subagent.js"

/**
 * The options of any subagent, and what an injected one returns. There is no `rateLimit`, which would carry over from
 * run to run.
 */
export interface Options<I, A, G extends Grounding> extends Omit<SubagentOptions<G>, "rateLimit"> {
  /**
   * Makes a value of your own type from a number that no other call has. Put that number in the value, and in each item
   * of a list. Default: text, as `"prices#tea 1001"`.
   */
  readonly value?: ((id: number, input: I) => A) | undefined
}

const make = <I, A, G extends Grounding>(
  name: string,
  options: Options<I, A, G>,
  first: (input: I, current: CurrentAttempt) => Effect.Effect<unknown, Failure, Ledger>
): Subagent<I, A, never, G> =>
  makeSubagent(name, options, (input: I, asCall, { previous }) =>
    Effect.flatMap(currentAttempt.get, (current) => {
      if (!current)
        return Effect.dieMessage(`"${name}" is injected, and runs only under Laws or Explore. Use Script.subagent`)
      const { recording, call, key } = current
      const { grounding = "evidence", writes = false, value } = options
      call.injected = { grounding, writes, isFollowUp: previous.length > 0 }
      if (current.isUnattributed) recording.unattributed ??= { key, subagent: name, prompt: call.input }
      const atSource = Effect.suspend(() => {
        const { step, id } = recording.reach(call)
        const label = `${scriptKeyOf(call)} ${id}`
        const findings = findingsOf(step, label)
        call.reached = { at: recording.now, step, findings }
        const result = Effect.sync(() => (value ? value(id, input) : (label as A))) // `A`'s own default.
        return runStep(step, findings, result)
      })
      return Effect.zipRight(first(input, current), asCall(atSource))
    })
  )

/**
 * Stands in for one of your subagents, under `Laws`, `Explore` or `Scenario`. Each call returns a value that no other
 * does. It keeps no state, so one can serve every test.
 *
 * Real subagents can be mixed in, and can be the parents of injected ones. They get no faults, and of their values the
 * laws know only that one was returned.
 *
 * @example
 * ```ts
 * import { Injected } from "@understudy/testing"
 *
 * const prices = Injected.subagent("prices", { value: (id) => ({ pence: id }) })
 * const buyer = Injected.subagent("buyer", { writes: true })
 * ```
 */
export const subagent = <I = unknown, A = string, G extends Grounding = "evidence">(
  name: string,
  options: Options<I, A, G> = {}
): Subagent<I, NoInfer<A>, never, NoInfer<G>> => make(name, options, () => Effect.void)

/**
 * Stands in for a subagent that delegates: it runs nested tasks, needs them all, and then makes a call of its own.
 *
 * @example
 * ```ts
 * import { Task } from "@understudy/core"
 * import { Injected } from "@understudy/testing"
 *
 * const prices = Injected.subagent("prices")
 * const shop = Injected.parent("shop", () => ({ tea: Task.make(prices, "tea") }))
 * ```
 */
export const parent = <I = unknown, A = string, G extends Grounding = "evidence">(
  name: string,
  tasks: (input: I) => Readonly<Record<string, Task.Task>>,
  options: Options<I, A, G> & { readonly nested?: Fanout.Options | undefined } = {}
): Subagent<I, NoInfer<A>, never, NoInfer<G>> =>
  make(name, options, (input, { call }) => {
    const nested = tasks(input)
    call.needs = Object.keys(nested).map((key) => `${call.task}/${key}`)
    return Fanout.nested(nested, options.nested)
  })
