# yaml-language-server: $schema=../../packages/cli/plan.schema.json
# Agents for an MCP host, which sends the tasks. They work on the git repository that the server is started in.
#   npm run -s understudy -- mcp examples/plans/mcp.yaml

concurrency: 4
deadline: 10 minutes

agents:
  search:
    type: command
    description: Finds a regular expression in the repository.
    command: [git, grep, -n, -E, -e, "{input}"]
    okExitCodes: [0, 1]
    as: lines
  reader:
    type: claude-code
    description: Answers a question about the code by reading it.
    args: [--allowedTools, "Read,Grep,Glob"]
    maxTurns: 12
    fallbacks: [second]
  second:
    type: codex
    description: Gives a second opinion on the code.
    args: [--sandbox, read-only]
    writes: false
