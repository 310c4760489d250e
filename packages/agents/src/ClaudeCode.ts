/** Claude Code as a subagent. It needs a `CommandExecutor`, such as the one in `NodeContext.layer`. */
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import type { Evidence } from "@understudy/core/Subagent"
import type { Task } from "@understudy/core/Task"
import type { NoInfer } from "effect/Types"
import * as Cli from "./internal/cli/agent.js"
import { reader } from "./internal/cli/claude.js"
import * as Replay from "./internal/cli/claudeReplay.js"
import { flag } from "./internal/cli/dialect.js"
import * as check from "./internal/check.js"

export type { Saved } from "./internal/cli/claudeReplay.js"

/** The options of `make`. */
export interface Options<Decoded = never, ROutput = never, RRetry = never> extends Cli.Options<
  Decoded,
  ROutput,
  RRetry
> {
  /** The most that one attempt may cost, in US dollars. The CLI enforces it. Default: no limit. */
  readonly maxCost?: number | undefined
}

/**
 * Makes an evidence subagent that gives its input to `claude -p`, and records the tools that it calls.
 *
 * @example
 * ```ts
 * import { ClaudeCode } from "@understudy/agents"
 * import { Task } from "@understudy/core"
 *
 * const scout = ClaudeCode.make({ name: "scout", maxTurns: 8, args: ["--allowedTools", "Read,Grep,Glob"] })
 * const task = Task.make(scout, "Where is authentication handled?")
 * ```
 * @experimental
 */
export const make = <Decoded = never, ROutput = never, RRetry = never>(
  options: Options<Decoded, ROutput, RRetry>
): Evidence<string, Cli.Result<Decoded>, CommandExecutor | NoInfer<ROutput | RRetry>> => {
  const { name, model, maxTurns, maxCost, args = [] } = options
  if (maxCost !== undefined && !(Number.isFinite(maxCost) && maxCost > 0)) {
    check.reject(`ClaudeCode.make "${name}"`, `maxCost must be a number above 0, but is ${maxCost}`)
  }
  return Cli.make("ClaudeCode.make", "claude", options, (secrets) => ({
    args: (session) => [
      ...["-p", "--output-format", "stream-json", "--verbose", "--include-partial-messages"],
      ...flag("--model", model),
      ...flag("--max-turns", maxTurns),
      ...flag("--max-budget-usd", maxCost),
      ...flag("--resume", session),
      ...args
    ],
    env: { CLAUDE_CODE_FORWARD_SUBAGENT_TEXT: "1" },
    reader: () => reader(secrets)
  }))
}

/**
 * Makes a task that audits the saved transcript of one of Claude Code's own subagents, and starts no process.
 *
 * It is exported for `understudy hook`, which is the usual way to get this audit.
 *
 * @example
 * ```ts
 * import { ClaudeCode } from "@understudy/agents"
 * import { Promises } from "@understudy/core"
 *
 * declare const transcript: string
 *
 * const ending = { status: "completed", text: "It is in src/login.ts." } as const
 * const report = await Promises.run([ClaudeCode.replay({ name: "Explore", prompt: "Find the login", transcript, ending })])
 * ```
 * @experimental
 */
export const replay = (saved: Replay.Saved): Task<string> => Replay.replay(saved)
