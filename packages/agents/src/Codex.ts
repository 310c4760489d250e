/** Codex as a subagent. It needs a `CommandExecutor`, such as the one in `NodeContext.layer`. */
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import type { Evidence } from "@understudy/core/Subagent"
import type { NoInfer } from "effect/Types"
import * as Cli from "./internal/cli/agent.js"
import { reader } from "./internal/cli/codex.js"
import { LOG_FILTER } from "./internal/cli/codexLog.js"
import { flag } from "./internal/cli/dialect.js"
import { reveal } from "./internal/secret.js"

/** The options of `make`. Codex has no turn limit, so `maxTurns` ends it after that many rounds of tool calls. */
export type Options<Decoded = never, ROutput = never, RRetry = never> = Cli.Options<Decoded, ROutput, RRetry>

/**
 * Makes an evidence subagent that gives its input to `codex exec`, and records the tools that it calls.
 *
 * @example
 * ```ts
 * import { Codex } from "@understudy/agents"
 * import { Task } from "@understudy/core"
 *
 * const scout = Codex.make({ name: "scout", args: ["--sandbox", "read-only"], writes: false })
 * const task = Task.make(scout, "Where is authentication handled?")
 * ```
 * @experimental
 */
export const make = <Decoded = never, ROutput = never, RRetry = never>(
  options: Options<Decoded, ROutput, RRetry>
): Evidence<string, Cli.Result<Decoded>, CommandExecutor | NoInfer<ROutput | RRetry>> => {
  const { model, maxTurns, args = [] } = options
  return Cli.make("Codex.make", "codex", options, (secrets, isWritable) => ({
    args: (session) => ["exec", "--json", ...flag("--model", model), ...args, ...flag("resume", session)],
    env: { RUST_LOG: `${reveal(options.env?.["RUST_LOG"] ?? "error")},${LOG_FILTER}` },
    reader: () => reader(secrets, isWritable, maxTurns)
  }))
}
