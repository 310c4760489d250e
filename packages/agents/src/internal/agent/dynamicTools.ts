/** Tools that are known only once an agent is at work, and can change while it works. */
import { type Failure, PermanentError } from "@understudy/core/Failure"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type { Tool } from "./tool.js"

export const members: unique symbol = Symbol.for("@understudy/agents/Tool/members")

/** Stands among an agent's tools for those that it lists. */
export interface Dynamic<R> extends Tool<R> {
  readonly [members]: Effect.Effect<ReadonlyArray<Tool<R>>, Failure, R>
}

export const isDynamic = <R>(tool: Tool<R>): tool is Dynamic<R> => Predicate.hasProperty(tool, members)

const expand = <R>(tools: ReadonlyArray<Tool<R>>): Effect.Effect<ReadonlyArray<Tool<R>>, Failure, R> =>
  Effect.forEach(tools, (tool) => (isDynamic(tool) ? Effect.flatMap(tool[members], expand) : Effect.succeed([tool])), {
    concurrency: "unbounded"
  }).pipe(Effect.map((lists) => lists.flat()))

/** Lists the tools as they are now. What `settle` rejects, such as two of one name, is the task's failure. */
export const current = <A, R>(
  tools: ReadonlyArray<Tool<R>>,
  settle: (tools: ReadonlyArray<Tool<R>>) => A
): Effect.Effect<A, Failure, R> =>
  Effect.flatMap(expand(tools), (listed) =>
    Effect.try({
      try: () => settle(listed),
      catch: (error) =>
        new PermanentError({ reason: "precondition", message: error instanceof Error ? error.message : String(error) })
    })
  )
