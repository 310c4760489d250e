/** Makes a plan's agents. The code of each type is loaded only if the plan has one. */
import * as NodeCommandExecutor from "@effect/platform-node/NodeCommandExecutor"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as FetchHttpClient from "@effect/platform/FetchHttpClient"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import type { Exit } from "../exit.js"
import { Host } from "../host.js"
import type { Agent } from "../plan/agentSchema.js"
import { keysOf } from "../plan/credentials.js"
import { type Mistake, Place } from "../plan/mistake.js"
import { order } from "../plan/order.js"
import { agentNeeds, type Plan } from "../plan/plan.js"
import type { Made, Maker, Platform, Site } from "./site.js"

export type Cast = ReadonlyMap<string, Made>

export const platform: Layer.Layer<Platform> = Layer.merge(
  FetchHttpClient.layer,
  Layer.provide(NodeCommandExecutor.layer, NodeFileSystem.layer)
)

const make: Maker<Agent> = (agent, site: Site) => {
  const using = <A>(own: A, load: () => Promise<{ readonly make: Maker<A> }>): ReturnType<Maker<A>> =>
    Effect.flatMap(Effect.promise(load), (module) => module.make(own, site))
  switch (agent.type) {
    case "http":
      return using(agent, () => import("./http.js"))
    case "command":
      return using(agent, () => import("./command.js"))
    case "model":
      return using(agent, () => import("./model.js"))
    case "claude-code":
    case "codex":
      return using(agent, () => import("./agentCli.js"))
    case "mcp":
      return using(agent, () => import("./mcp.js"))
  }
}

/** The library rejects an option with `Maker "name": option and its problem`. */
const mistakeOf = (name: string, { message }: TypeError): Mistake => {
  const problem = message.replace(/^\w+\.\w+(?: ".*?")?: /s, "")
  const path = ["agents", name]
  return { path: [...path, /^\w*/.exec(problem)?.[0] ?? ""], message: `${Place(path)} cannot be made: ${problem}.` }
}

/** Nothing is started or contacted until a task needs it. */
export const cast = (plan: Plan): Effect.Effect<Cast, Exit, Host | Scope.Scope> =>
  Effect.gen(function* () {
    const { env } = yield* Host
    const keys = keysOf(plan.agents.values(), env)
    const made = new Map<string, Made>()
    for (const name of Either.getOrThrow(order(agentNeeds(plan)))) {
      const agent = plan.agents.get(name)
      if (!agent) continue
      const subagent = yield* Effect.catchAllDefect(make(agent, { name, plan, env, keys, made }), (defect) =>
        defect instanceof TypeError ? plan.reject([mistakeOf(name, defect)]) : Effect.die(defect)
      )
      made.set(name, subagent)
    }
    return made
  })
