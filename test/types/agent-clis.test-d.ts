import type { SDKAssistantMessage, SDKUserMessage } from "@anthropic-ai/claude-agent-sdk"
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import * as ClaudeCode from "@understudy/agents/ClaudeCode"
import * as Codex from "@understudy/agents/Codex"
import * as Command from "@understudy/agents/Command"
import type { Subagent } from "@understudy/core/Subagent"
import { Schema } from "effect"
import { expectTypeOf, test } from "vitest"
// These imports put every event that the stand-ins play through the type checker.
import type {} from "../../packages/agents/test/ClaudeCode.test.js"
import type {} from "../../packages/agents/test/Codex.test.js"

type Process<I, A> = Subagent<I, A, CommandExecutor, "evidence">

test("the published event types resolve, so the check of the stand-ins can fail", () => {
  expectTypeOf<SDKAssistantMessage["message"]>().not.toBeAny()
  expectTypeOf<SDKUserMessage["message"]>().not.toBeAny()
})

test("a command's types follow from command, as and output", () => {
  const command = ["ls", "{input}"]
  expectTypeOf(Command.make({ name: "a", command })).toEqualTypeOf<Process<string, string>>()
  expectTypeOf(Command.make({ name: "a", command, as: "lines" })).toEqualTypeOf<
    Process<string, ReadonlyArray<string>>
  >()
  const typed = Command.make({ name: "a", command: (n: number) => ["seq", `${n}`], as: "json", output: Schema.Number })
  expectTypeOf(typed).toEqualTypeOf<Process<number, number>>()
})

test("an agent CLI gives text, or what its output decodes", () => {
  expectTypeOf(ClaudeCode.make({ name: "a" })).toEqualTypeOf<Process<string, string>>()
  expectTypeOf(Codex.make({ name: "a", output: Schema.NumberFromString })).toEqualTypeOf<Process<string, number>>()
})
