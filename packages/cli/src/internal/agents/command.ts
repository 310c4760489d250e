/** `type: command`. */
import * as Command from "@understudy/agents/Command"
import * as Effect from "effect/Effect"
import type { Of } from "../plan/agentSchema.js"
import { INPUT, usesInput } from "../plan/template.js"
import { common, type Maker, processOf } from "./site.js"

export const make: Maker<Of<"command">> = (agent, site) => {
  const { command, okExitCodes, as, writes, maxBytes, stdin = usesInput(command) ? undefined : INPUT } = agent
  const options = { ...common(agent, site), ...processOf(agent, site) }
  return Effect.succeed(Command.make({ ...options, command, stdin, okExitCodes, as, writes, maxBytes }))
}
