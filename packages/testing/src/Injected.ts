/** Subagents for a coordinator under test. The laws choose their faults, and they record what really happened. */
import type { Grounding } from "@understudy/core/Attempt"
import type { Failure } from "@understudy/core/Failure"
import * as Fanout from "@understudy/core/Fanout"
import type { Ledger } from "@understudy/core/Ledger"
import type { Subagent } from "@understudy/core/Subagent"
import type * as Task from "@understudy/core/Task"
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import type { NoInfer } from "effect/Types"
import { currentFrame, type Frame, siteOf } from "./internal/laws/world.js"
import { cast, findingsOf, play, type Role } from "./internal/script/play.js"

/** The options of any subagent, and what an injected one returns. A rate limit would outlast the run that spent it. */
export interface Options<I, A, G extends Grounding> extends Omit<Role<G>, "rateLimit"> {
  /** Makes a value of your own type from a number that no other call has. Default: text, as `"prices#tea 1001"`. */
  readonly value?: ((id: number, input: I) => A) | undefined
}

const make = <I, A, G extends Grounding>(
  name: string,
  options: Options<I, A, G>,
  first: (input: I, frame: Frame) => Effect.Effect<unknown, Failure, Ledger>
): Subagent<I, A, never, G> =>
  cast(name, options, (input: I, asCall, { previous }) =>
    Effect.flatMap(FiberRef.get(currentFrame), (frame) => {
      if (!frame)
        return Effect.dieMessage(`"${name}" is injected, and runs only under Laws or Explore. Use Script.subagent`)
      const { world, call, key } = frame
      const { grounding = "evidence", writes = false, value } = options
      call.part = { grounding, writes, isFollowUp: previous.length > 0 }
      if (frame.isStray) world.stray ??= { key, subagent: name, prompt: call.input }
      const atSource = Effect.suspend(() => {
        const { step, id } = world.reach(call)
        const label = `${siteOf(call)} ${id}`
        const findings = findingsOf(step, label)
        call.reached = { at: world.now, step, findings }
        const result = Effect.sync(() => (value ? value(id, input) : (label as A))) // `A`'s own default.
        return play(step, findings, result)
      })
      return Effect.zipRight(first(input, frame), asCall(atSource))
    })
  )

/**
 * Stands in for one of your subagents. It keeps no state, so one can serve every test.
 *
 * @example
 * const prices = Injected.subagent("prices", { value: (id) => ({ pence: id }) })
 */
export const subagent = <I = unknown, A = string, G extends Grounding = "evidence">(
  name: string,
  options: Options<I, A, G> = {}
): Subagent<I, NoInfer<A>, never, NoInfer<G>> => make(name, options, () => Effect.void)

/**
 * Stands in for a subagent that delegates: it runs nested tasks, needs them all, and then makes a call of its own.
 *
 * @example
 * const shop = Injected.parent("shop", () => ({ tea: Task.make(prices, "tea") }))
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
