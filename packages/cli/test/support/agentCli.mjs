// Stands in for Claude Code or Codex: it reads one file, and answers with how it was started.
import { text } from "node:stream/consumers"

const args = process.argv.slice(2)
const hasKey = Boolean(process.env[args[0] === "exec" ? "CODEX_API_KEY" : "ANTHROPIC_API_KEY"])
const answer = JSON.stringify({ args, hasKey, prompt: await text(process.stdin) })

const claude = [
  { type: "system", subtype: "init", session_id: "s" },
  { type: "assistant", message: { id: "m", content: [{ type: "tool_use", id: "t", name: "Read", input: {} }] } },
  { type: "user", message: { content: [{ type: "tool_result", tool_use_id: "t", content: "text" }] } },
  { type: "result", subtype: "success", is_error: false, result: answer, num_turns: 2 }
]
const read = {
  type: "command_execution",
  command: "cat a",
  aggregated_output: "text",
  exit_code: 0,
  status: "completed"
}
const codex = [
  { type: "thread.started", thread_id: "s" },
  { type: "item.completed", item: { id: "1", ...read } },
  { type: "item.completed", item: { id: "2", type: "agent_message", text: answer } },
  { type: "turn.completed", usage: { input_tokens: 1, cached_input_tokens: 0, output_tokens: 1 } }
]
for (const event of args[0] === "exec" ? codex : claude) console.log(JSON.stringify(event))
