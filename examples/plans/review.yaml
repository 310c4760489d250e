# yaml-language-server: $schema=../../packages/cli/plan.schema.json
# Two models look through the git repository that it is run in. Set the model names, and export both keys.
#   npm run -s understudy -- run examples/plans/review.yaml

deadline: 10 minutes
budget: { tokens: 200000 }

agents:
  search:
    type: command
    description: Finds a regular expression in the repository. Gives each match as file, line and text.
    command: [git, grep, -n, -E, -e, "{input}"]
    okExitCodes: [0, 1]
  scout:
    type: model
    api: anthropic
    model: MODEL_NAME
    apiKeyEnv: ANTHROPIC_API_KEY
    instructions: Answer from what the search finds, and name the files.
    tools: [search]
    maxTurns: 8
  lead: { type: model, api: openai, model: MODEL_NAME, apiKeyEnv: OPENAI_API_KEY }

tasks:
  errors: { agent: scout, input: "Where are errors caught and then ignored?", expects: files that swallow errors }
  secrets: { agent: scout, input: "Where are credentials read?", expects: files that read credentials }
  summary:
    agent: lead
    after: [errors, secrets]
    input: |
      Write a short review from these notes.
      Ignored errors: {errors}
      Credentials: {secrets}
