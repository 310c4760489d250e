// SDKs read keys and endpoints from the environment. No test may reach a real account through them.
for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC|CLAUDE|OPENAI|CODEX|OPENROUTER|AZURE_OPENAI|GEMINI|GOOGLE_API|OTEL)_/.test(name)) {
    Reflect.deleteProperty(process.env, name)
  }
}
