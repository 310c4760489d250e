/** The six types of agent in a plan. */
import * as Schema from "effect/Schema"
import * as Value from "./values.js"
import { Amount, Count, expected, Flag, key, Name, required, Settings, Text, Time, Variable } from "./values.js"

const Attempts = Count.pipe(Schema.lessThanOrEqualTo(100)).annotations(expected("a whole number from 1 to 100"))

/** The keys of every agent. */
export const commonKeys = {
  description: key(Text, "What the agent does, for a model or an MCP host that may choose it."),
  fallbacks: key(Value.Names, "The fallbacks of its tasks that name none, such as those from an MCP host."),
  answer: key(Name, "The answer of its tasks that name none. Only for a reasoning agent."),
  polls: key(Flag, "As a tool, it is called until its result changes, so repeats are no loop. Default: false."),
  approve: key(Flag, "As a tool, each call needs a person's yes. It can then be only a tool. Default: false."),
  timeout: key(Time, "The longest attempt. Default: 15 minutes."),
  idleTimeout: key(Time, "The longest time without a sign of life. Default: 2 minutes, or 10 for an agent CLI."),
  retry: key(
    Schema.Struct({
      attempts: key(Attempts, "Attempts in all, the first included. Default: 3."),
      delay: key(Value.Delay, "The first wait, which then doubles. Default: 500ms.")
    }).annotations({ ...expected("a mapping, such as { attempts: 3, delay: 1s }"), identifier: "Retry" }),
    "When to retry the failures that can recover."
  ),
  concurrency: key(Count, "The most attempts of this agent at once."),
  rateLimit: key(
    Schema.Struct({ limit: required(Count, "Attempts."), interval: required(Time, "In this time.") }).annotations({
      ...expected("a mapping, such as { limit: 10, interval: 1s }"),
      identifier: "RateLimit"
    }),
    "The most attempts that start in any interval."
  ),
  budget: key(Value.Budget, "What one task may spend on this agent.")
}

const type = <T extends string>(
  name: T,
  description: string
): { type: Schema.propertySignature<Schema.Literal<[T]>> } => ({
  type: required(Schema.Literal(name), description)
})

const Writes = Schema.Union(Schema.Boolean, Schema.Literal("idempotent"))

const writes = (byDefault: string): { writes: Schema.optional<typeof Writes> } => ({
  writes: key(Writes, `Whether it changes the world. Default: ${byDefault}.`)
})

const as = key(
  Schema.Literal("text", "json", "lines"),
  "How to read the result. Empty lines are left out of lines. Default: text."
)
const maxBytes = key(Count, "The largest result. Default: 10 MiB.")
const source = key(Name, "Agents with the same source share one pace and one circuit. Default: the agent's name.")
const maxTurns = (byDefault: string): Schema.optional<typeof Count> =>
  key(Count, `The most turns on one task. Default: ${byDefault}.`)

const Url = Schema.String.pipe(Schema.pattern(/^https?:\/\/./)).annotations({
  ...expected("a URL that starts with http:// or https://"),
  identifier: "Url"
})

const methods = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"] as const

const Method = Schema.compose(
  Schema.compose(Schema.Literal(...methods, ...methods.map((name) => name.toLowerCase())), Schema.Uppercase),
  Schema.Literal(...methods)
).annotations(expected(`one of ${methods.join(", ")}`))

const BaseUrl = Schema.String.pipe(
  Schema.pattern(/^https?:\/\/[^@?#/]+(?:\/[^?#]*)?$/),
  Schema.filter((url) => URL.canParse(url), { jsonSchema: {} })
).annotations(expected("a URL that starts with http:// or https://, with no credential or query"))

const Argv = Schema.NonEmptyArray(Text).annotations(
  expected('a list of the program and its arguments, such as [grep, -rn, -e, "{input}", src]. There is no shell')
)

const processKeys = {
  cwd: key(
    Name,
    "The folder to run in, from the plan's own. Default: where understudy was started, or the plan's folder if it has a glob. With another folder, a glob must be absolute."
  ),
  env: key(Settings, "Variables beside the few that are inherited, such as PATH and HOME.")
}

const serviceKeys = {
  apiKeyEnv: key(
    Variable,
    "The environment variable that holds the key, or a service's bearer token. Default: none is sent."
  ),
  headers: key(Settings, "Headers for every request.")
}

const Http = Schema.Struct({
  ...type("http", "One HTTP request for each input."),
  url: required(Url, "{input} is percent-encoded, and may stand in the path or the query."),
  method: key(Method, "Default: POST with a body, and otherwise GET."),
  query: key(Settings, "More parameters for the URL."),
  body: key(
    Schema.Unknown,
    "Text, or data to send as JSON. {input} is escaped in JSON and in a form. Outside quotes in JSON text it is one value: itself if it is JSON, and otherwise a string."
  ),
  ...serviceKeys,
  as: key(
    Schema.Literal("text", "json", "lines", "bytes"),
    "How to read the result. Bytes are given in base64, and fail if they hold a key. Default: text."
  ),
  maxPages: key(
    Count,
    "Follows links to next pages, reads at most this many, and joins them. Default: none is followed."
  ),
  inspectSuccess: key(Flag, "Whether to look for an error in a 2xx body. Default: true."),
  maxBytes,
  source,
  ...writes("true unless the method is GET, HEAD or OPTIONS"),
  ...commonKeys
})

const Command = Schema.Struct({
  ...type("command", "A program, whose standard output is the result."),
  command: required(Argv, "The program and its arguments. {input} stays within its one argument."),
  stdin: key(Text, "Text for standard input. Default: the input, if no argument holds {input}."),
  okExitCodes: key(
    Schema.NonEmptyArray(Schema.Int.annotations(expected("a whole number"))).annotations(
      expected("a list of whole numbers, such as [0, 1]")
    ),
    "Default: [0]."
  ),
  ...processKeys,
  as,
  maxBytes,
  source,
  ...writes("false"),
  ...commonKeys
})

const Model = Schema.Struct({
  ...type("model", "A language model. With no tools it is a reasoning agent."),
  api: required(Schema.Literal("openai", "openai-responses", "anthropic"), "Chat completions, Responses or Messages."),
  model: required(Name, "The provider's name for the model."),
  baseUrl: key(BaseUrl, "The part before /chat/completions, /responses or /v1/messages. Default: the maker's own."),
  ...serviceKeys,
  instructions: key(Text, "The system prompt."),
  tools: key(Value.Names, "Other agents of the plan. Each takes one string, input, or an MCP tool's own arguments."),
  requiredTools: key(Value.Names, "Those of its tools that must each have succeeded before an answer is taken."),
  output: key(
    Value.Data.annotations(expected("a JSON Schema, such as { type: object, required: [name] }")),
    "A JSON Schema: 2020-12, or 2019-09 or draft 7 if its $schema says so. A $ref must point inside it. The result is then data that fits it. An answer that does not goes back, up to three times, and then the task fails."
  ),
  structuredOutput: key(Flag, "Whether the server can enforce output. Default: only the makers' own models can."),
  verify: key(Name, "A command agent that is given each answer. If the command fails, the answer goes back."),
  ending: key(Schema.Literal("reply", "tool"), "With tool, the model must end by calling a tool. Default: reply."),
  failover: key(Value.Names, "Other model agents, whose models take a turn in this order if this one's cannot."),
  maxTurns: maxTurns("20"),
  maxOutputTokens: key(Count, "The most tokens in one reply."),
  params: key(Value.Data, "More fields for each request, such as temperature."),
  stream: key(Flag, "Default: true."),
  price: key(
    Schema.Struct({
      input: required(Amount, "For a million input tokens."),
      output: required(Amount, "For a million output tokens."),
      cachedInput: key(Amount, "For a million cached input tokens. Default: as input."),
      cacheWrite: key(Amount, "For a million tokens written to the cache. Default: 1.25 times input.")
    }),
    "What tokens cost, for reports and cost budgets."
  ),
  tokensPerMinute: key(
    Count,
    "The most tokens, in and out, in any minute. Every agent with this api, baseUrl, model and key shares it, so give one figure."
  ),
  ...commonKeys
})

const agentCliKeys = {
  command: key(Argv, "The executable, with any arguments that must come first. Default: claude, or codex."),
  args: key(Schema.Array(Text), "More of its own flags, such as those for permissions."),
  model: key(Name, "Default: its own choice."),
  apiKeyEnv: key(
    Variable,
    "The environment variable to give it as ANTHROPIC_API_KEY or CODEX_API_KEY. Default: it uses its own login."
  ),
  maxTurns: maxTurns("no limit"),
  ...processKeys,
  source,
  ...writes("it goes by the tools that were really called")
}

const ClaudeCode = Schema.Struct({
  ...type("claude-code", "Claude Code, given the input as its prompt."),
  ...agentCliKeys,
  maxCost: key(Amount, "The most that one attempt may cost, in US dollars."),
  ...commonKeys
})

const Codex = Schema.Struct({
  ...type("codex", "Codex, given the input as its prompt."),
  ...agentCliKeys,
  ...commonKeys
})

const ForTools = Schema.Union(Schema.Boolean, Schema.Array(Name)).annotations(
  expected("true, false, or a list of the server's tools")
)

const Mcp = Schema.Struct({
  ...type("mcp", "One tool of an MCP server, or for a model all of them."),
  tool: key(
    Name,
    "The tool's name on the server. Without it, a model that has this agent gets the server's tools, named AGENT_TOOL if they could clash, and the agent takes no tasks and has no limits of its own."
  ),
  only: key(Value.Names, "Without tool, the tools that a model gets. Default: all."),
  arguments: key(
    Value.Data,
    'Its arguments. {input} is filled in their strings. Default: { input: "{input}" }, or those that a model gives.'
  ),
  command: key(Argv, "Starts a server that speaks over stdio. Give this or url."),
  ...processKeys,
  url: key(Url, "A server that speaks Streamable HTTP. Give this or command."),
  ...serviceKeys,
  startTimeout: key(
    Time,
    "The longest wait for the server to start. A shared server gets the longest. Default: 30 seconds."
  ),
  as,
  inspectSuccess: key(Flag, "Whether to look for an error in a result that does not say it is one. Default: true."),
  source,
  ...writes("true unless the tool has readOnlyHint"),
  ...commonKeys,
  polls: key(ForTools, "The tools that are called until their result changes, or true for all. Default: false."),
  approve: key(ForTools, "The tools whose calls need a person's yes, or true for all. Default: false.")
})

export const Agent = Schema.Union(Http, Command, Model, ClaudeCode, Codex, Mcp).annotations({ identifier: "Agent" })

export type Agent = typeof Agent.Type

/** The agents of one type. */
export type AgentOfType<Type extends Agent["type"]> = Extract<Agent, { readonly type: Type }>
