packages:
  - packages/*

ignoredBuiltDependencies:
  - "@parcel/watcher"
  - esbuild
  - msgpackr-extract

# The agent CLIs' SDKs are here for their published types alone, so their programs are left out.
ignoredOptionalDependencies:
  - "@anthropic-ai/claude-agent-sdk-*"
overrides:
  "@openai/codex-sdk>@openai/codex": "-"
