/** The tools of an MCP server, as subagents or as an agent's tools. It needs `@modelcontextprotocol/sdk`. */
import { type Failure, ValidationError } from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import type { Secret } from "@understudy/core/Redact"
import * as Subagent from "@understudy/core/Subagent"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import type * as Scope from "effect/Scope"
import type { NoInfer } from "effect/Types"
import { canonical } from "./internal/json.js"
import { reject, writes as checkWrites } from "./internal/check.js"
import * as Format from "./internal/format.js"
import { isShown } from "./internal/agent/shown.js"
import type { Approve } from "./internal/agent/tool.js"
import { call, writesOf } from "./internal/mcp/call.js"
import * as Result from "./internal/mcp/result.js"
import * as internal from "./internal/mcp/server.js"
import type { Server } from "./internal/mcp/server.js"
import type { Arguments } from "./internal/mcp/session.js"
import * as Stdio from "./internal/mcp/stdio.js"
import * as Streamable from "./internal/mcp/streamable.js"
import { declare } from "./internal/secret.js"
import * as Tool from "./Tool.js"
import { toToolName } from "./internal/text.js"

export type { Server }

/** The options of `server`: a `command` to start, or a `url` to reach. */
export type ServerOptions = (Stdio.Stdio | Streamable.Streamable) & {
  /** The longest wait for the handshake and the list of tools. Default 30 seconds. */
  readonly startTimeout?: Duration.DurationInput | undefined
  /**
   * More credentials to mask in what the server says. One that is only guessed, from the URL, a header's name or the
   * command's arguments, is masked in failures and never in a result.
   */
  readonly secrets?: ReadonlyArray<Secret> | undefined
}

/**
 * Gives an MCP server for the life of the scope.
 *
 * It is connected on first use, so one that does not start is the failure of the tasks that need it, and it is
 * connected again after it is lost. Every subagent and tool that is made from it shares its one process or session.
 *
 * @example
 * ```ts
 * import * as Mcp from "@understudy/agents/Mcp"
 * import { Subagent } from "@understudy/core"
 * import { Effect, type Redacted } from "effect"
 *
 * declare const token: Redacted.Redacted<string>
 *
 * const program = Effect.gen(function* () {
 *   const wiki = yield* Mcp.server({ command: ["node", "wiki-server.js"], env: { WIKI_TOKEN: token } })
 *   return yield* Subagent.run(Mcp.subagent(wiki, { tool: "search" }), { query: "tea" })
 * }).pipe(Effect.scoped)
 * ```
 */
export const server = (options: ServerOptions): Effect.Effect<Server, never, Scope.Scope> => {
  const where = "Mcp.server"
  const { startTimeout = "30 seconds", secrets = [] } = options
  if ("command" in options === "url" in options) reject(where, "give either a command or a url")
  const limit = Duration.decodeUnknown(startTimeout).pipe(
    Option.filter((duration) => Duration.toMillis(duration) > 0),
    Option.getOrElse(() => reject(where, `startTimeout must be a positive duration, such as "30 seconds"`))
  )
  const endpoint =
    "command" in options ? Stdio.endpoint(where, options, secrets) : Streamable.endpoint(where, options, secrets)
  return internal.make(endpoint, limit)
}

/** The options of `subagent`. */
export interface SubagentOptions<
  I = Arguments,
  F extends Format.Format = "text",
  Decoded = never,
  ROutput = never,
  RRetry = never
> extends Omit<Subagent.Options<RRetry>, "name"> {
  /** The tool's name on the server. */
  readonly tool: string
  /** Default: the tool's name. */
  readonly name?: string | undefined
  /** The tool's arguments for an input. Default: the input is the arguments. */
  readonly arguments?: ((input: I) => Arguments) | undefined
  /** How to read the result. Default `"text"`. `"json"` gives its structured content if it has any. */
  readonly as?: F | undefined
  /**
   * Decodes that value. One that does not fit is an `invalid_output` failure. The tool's own output schema is checked
   * too, as JSON Schema 2020-12 unless it names another draft. There `format` counts only up to draft 7, and
   * `$dynamicRef` never.
   */
  readonly output?: Subagent.Output<Decoded, ROutput> | undefined
  /** The ledger source, and so the circuit. Default: the name. */
  readonly source?: string | undefined
  /** Whether it changes the world. Default: what the tool's `readOnlyHint` and `idempotentHint` say, or else true. */
  readonly writes?: boolean | "idempotent" | undefined
  /** Whether to look for an error in a result without `isError`. Default true. Turn it off for data that has errors. */
  readonly inspectSuccess?: boolean | undefined
}

/**
 * Makes a subagent that calls one of a server's tools for each input.
 *
 * The server's progress goes to the ledger, and is a sign of life. A call that times out or is interrupted is cancelled
 * on the server. Images, audio and other binary content are left out of the text.
 *
 * @example
 * ```ts
 * import * as Mcp from "@understudy/agents/Mcp"
 * import { Task } from "@understudy/core"
 *
 * declare const wiki: Mcp.Server
 *
 * const search = Mcp.subagent(wiki, { tool: "search", arguments: (query: string) => ({ query }), writes: false })
 * const task = Task.make(search, "tea")
 * ```
 */
export const subagent = <
  I = Arguments,
  F extends Format.Format = "text",
  Decoded = never,
  ROutput = never,
  RRetry = never
>(
  server: Server,
  options: SubagentOptions<I, F, Decoded, ROutput, RRetry>
): Subagent.Subagent<
  NoInfer<I>,
  NoInfer<[Decoded] extends [never] ? Format.Formatted[F] : Decoded>,
  NoInfer<ROutput | RRetry>,
  "evidence"
> => {
  const { tool, name = tool, source = name, secrets = [], inspectSuccess = true } = options
  if (!Predicate.isString(tool) || tool === "") reject("Mcp.subagent", "tool must be the name of a tool")
  const as = Format.check(`Mcp.subagent "${name}"`, options.as)
  checkWrites(`Mcp.subagent "${name}"`, options.writes)
  const connection = server[internal.connection]()

  const run = (input: I): Effect.Effect<Format.Formatted[F], Failure, Ledger.Ledger> =>
    Effect.gen(function* () {
      const args = options.arguments ? options.arguments(input) : input
      if (!Predicate.isRecord(args)) {
        const message = `The arguments of ${tool} must be an object. The \`arguments\` option makes one from an input`
        return yield* new ValidationError({ reason: "invalid_input", message })
      }
      const query = `${tool} ${canonical(args)}`
      // Only the server can say whether the call is a write, and one that was never reached has written nothing.
      const lookUp = connection.use(({ tools }) => tools.find(tool))
      const listed = yield* Effect.catchAll(lookUp, (failure) => {
        // The ledger makes a throttled call again, and that must be a new try.
        const recorded = [Effect.fail(failure)]
        return Ledger.observe(source, query)(Effect.suspend(() => recorded.pop() ?? lookUp))
      })
      const { writes = writesOf(listed) } = options
      const record = writes
        ? Ledger.perform(source, query, { idempotent: writes === "idempotent" })
        : Ledger.observe(source, query)
      const isForModel = options.as === undefined && options.output === undefined && (yield* isShown(self))
      return yield* record(
        call(connection, {
          name: tool,
          args,
          read: (result, reading) =>
            isForModel
              ? // Without `as`, `F` is "text".
                (Result.shown(result, reading) as Either.Either<Format.Formatted[F], Failure>)
              : Result.value(result, { ...reading, as }),
          writes,
          isByHints: options.writes === undefined,
          inspectSuccess,
          ownsProgress: true
        })
      )
    })

  const masked = Format.secretsFor(as, [...connection.declared, ...secrets])
  const self = Subagent.make({ ...options, name, secrets: masked, run })
  return self
}

/** The options of `tools`. */
export interface ToolsOptions {
  /** The tools to offer, by their names on the server. Default: all. */
  readonly only?: ReadonlyArray<string> | undefined
  /** Put before each name, to tell the tools of two servers apart. */
  readonly prefix?: string | undefined
  /** Whether to look for an error in a result without `isError`. Default true. */
  readonly inspectSuccess?: boolean | undefined
  /** Overrides the server's hints, by tool or for all. */
  readonly writes?: Readonly<Record<string, boolean | "idempotent">> | boolean | "idempotent" | undefined
  /** The tools that are meant to be called until their result changes, so that their repeats are no loop. `true` is all. */
  readonly polls?: ReadonlyArray<string> | boolean | undefined
  /** The tools whose calls need a person's yes: a list, `true` for all, or by tool what `Tool.make` takes. Default: none. */
  readonly approve?: ReadonlyArray<string> | boolean | Readonly<Record<string, Approve<Arguments>>> | undefined
}

/** Anything that it cannot read is refused, since it would leave a tool free to be called. */
const approvalsOf = (approve: NonNullable<ToolsOptions["approve"]>): Readonly<Record<string, Approve<Arguments>>> => {
  if (Predicate.isBoolean(approve)) return {}
  if (Predicate.isIterable(approve) && !Predicate.isString(approve)) {
    return Record.fromIterableWith(approve, (name) => [String(name), true])
  }
  return Predicate.isRecord(approve)
    ? approve
    : reject("Mcp.tools", "approve must be true, a list of the names of tools, or a rule for each by its name")
}

/**
 * Connects, and gives a server's tools for an agent.
 *
 * It fails if an option names a tool that the server lacks. A character that models reject in a name becomes `_`. The
 * model is shown a result's text, then its `structuredContent` unless the text repeats it, and its images and PDFs.
 *
 * The list is as it is now, and a tool whose hints later say that it writes is no longer called. In `Tool.dynamic`, it
 * connects when a task needs it, and the agent follows the list as it changes.
 *
 * @example
 * ```ts
 * import { Agent, type Model } from "@understudy/agents"
 * import * as Mcp from "@understudy/agents/Mcp"
 * import { Effect } from "effect"
 *
 * declare const model: Model.Model
 * declare const wiki: Mcp.Server
 *
 * const scout = Effect.gen(function* () {
 *   const tools = yield* Mcp.tools(wiki, { only: ["search", "edit"], approve: ["edit"] })
 *   return Agent.make({ name: "scout", model, tools })
 * })
 * ```
 */
export const tools = (server: Server, options: ToolsOptions = {}): Effect.Effect<ReadonlyArray<Tool.Tool>, Failure> =>
  Effect.gen(function* () {
    const { only, prefix = "", inspectSuccess = true } = options
    const [overrides, forAll] = typeof options.writes === "object" ? [options.writes] : [{}, options.writes]
    const polls = typeof options.polls === "object" ? options.polls : []
    const approvals = approvalsOf(options.approve ?? false)
    const connection = server[internal.connection]()
    const offered = yield* connection.use(({ tools }) =>
      Effect.zipRight(
        // A misspelt override would leave the server's hint in force.
        Effect.forEach([...Object.keys(overrides), ...polls, ...Object.keys(approvals)], tools.find),
        only ? Effect.forEach(only, tools.find) : tools.all
      )
    )
    return offered.map((tool) => {
      const { name, description = name, inputSchema } = tool
      const stated = Option.getOrElse(Record.get(overrides, name), () => forAll)
      const writes = stated ?? writesOf(tool)
      const manner = { writes, isByHints: stated === undefined, inspectSuccess, ownsProgress: false }
      return Tool.fromJsonSchema({
        name: toToolName(`${prefix}${name}`),
        description,
        parameters: inputSchema,
        writes,
        polls: options.polls === true || polls.includes(name),
        approve: Option.getOrElse(Record.get(approvals, name), () => options.approve === true),
        run: (args) =>
          Effect.zipRight(
            declare(connection.declared),
            call(connection, { name, args, read: Result.content, ...manner })
          )
      })
    })
  })
