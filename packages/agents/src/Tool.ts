/** What an agent's model may call. Every call is entered in the ledger. */
import type { Failure } from "@understudy/core/Failure"
import * as Promises from "@understudy/core/Promises"
import type { PromiseContext, Subagent } from "@understudy/core/Subagent"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { NoInfer } from "effect/Types"
import { type Dynamic, members } from "./internal/agent/dynamicTools.js"
import { type AnySchema, decode, described, jsonSchema } from "./internal/agent/schema.js"
import { ShownToModel } from "./internal/agent/shown.js"
import { canonical } from "./internal/json.js"
import { reject, writes as checkWrites } from "./internal/check.js"
import * as internal from "./internal/agent/tool.js"
import type { Arguments, Tool } from "./internal/agent/tool.js"
import { toToolName } from "./internal/text.js"

export type { StandardSchema } from "./internal/agent/schema.js"
export type { Tool }

/** Any tool at all. */
export type Any = Tool<unknown>

/** What a tool requires. */
export type Needs<T> = T extends Tool<infer R> ? R : never

/** A tool whose `run` takes an `A`. */
export interface Options<Parameters, A, E, R> {
  /** From 1 to 64 letters, digits, `_` or `-`. */
  readonly name: string
  readonly description: string
  /** Describes the arguments, which must be an object. */
  readonly parameters: Parameters
  /**
   * A string goes to the model as it is, a `Content` with its files, and anything else as JSON. A successful call is
   * kept as the finding `{ tool, arguments, result }`.
   */
  readonly run: (args: A) => Effect.Effect<unknown, NoInfer<E> | Failure, R>
  /**
   * Whether it changes the world. Default false. The calls of a turn run up to 8 at a time, but in order if one writes.
   * A write that is not idempotent is not made again with the same arguments, unless another write has come between or
   * the tool `polls`.
   */
  readonly writes?: boolean | "idempotent" | undefined
  /**
   * Whether it is meant to be called until its result changes, so that repeats are no `loop`. Default false. Only
   * `maxTurns` and the time limits then end them, so have it wait a little before it answers.
   */
  readonly polls?: boolean | undefined
  /**
   * Whether a call needs a person's yes, from `Approval` or the `ask` of `Promises`. Default false. A function is given
   * the decoded arguments, and the person is asked unless it returns `false`.
   */
  readonly approve?: boolean | ((args: A) => boolean) | undefined
  /** The ledger source, and so the circuit. Default: the name. */
  readonly source?: string | undefined
  /** How to read errors of your own. */
  readonly classify?: ((error: E) => Failure) | undefined
}

type Heading = Pick<
  Options<object, never, never, never>,
  "name" | "description" | "parameters" | "writes" | "polls" | "approve"
>

const describe = (maker: string, heading: Heading): Omit<Any, symbol> => {
  const { name, description, parameters, writes = false, polls = false, approve = false } = heading
  const where = `${maker} ${JSON.stringify(name)}`
  if (!Predicate.isString(name) || !/^[\w-]{1,64}$/.test(name)) {
    reject(where, "name must be 1 to 64 letters, digits, _ or -")
  }
  if (!Predicate.hasProperty(parameters, "type") || parameters.type !== "object") {
    reject(where, "parameters must describe an object, as Schema.Struct and z.object do")
  }
  checkWrites(where, writes)
  if (!Predicate.isBoolean(polls)) reject(where, "polls must be true or false")
  if (!Predicate.isBoolean(approve) && !Predicate.isFunction(approve)) {
    reject(where, "approve must be true, false or a function of the arguments")
  }
  return { name, description, parameters, writes, polls, asks: approve !== false }
}

const NOT_AN_EFFECT = "run must return an Effect. For an async function, use Tool.fromPromise"

const build = <A, E, R, RParameters>(
  maker: string,
  options: Options<object, A, E, R>,
  check: (args: Arguments) => Effect.Effect<A, string, RParameters>
): Tool<R | RParameters> => {
  const { name, run, classify, source = name } = options
  const where = `${maker} "${name}"`
  const heading = describe(maker, options)
  if (!Predicate.isFunction(run)) reject(where, "run must be a function")
  if (run.constructor.name === "AsyncFunction") reject(where, NOT_AN_EFFECT)
  const manner = { writes: heading.writes, ...(classify && { classify }) }
  const workOn = (checked: A): ReturnType<typeof run> => {
    const work = run(checked)
    if (Effect.isEffect(work)) return work
    // A promise that nobody handles would end the process if it rejected.
    Promise.resolve(work).catch(() => undefined)
    return reject(where, NOT_AN_EFFECT)
  }
  return {
    ...heading,
    [internal.invoke]: (args, retry) =>
      Effect.matchEffect(check(args), {
        onFailure: (problem) => internal.mistaken(name, canonical(args), problem),
        onSuccess: (checked) => {
          const work = Effect.suspend(() => workOn(checked))
          const made = internal.callDirectly(internal.targetOf(name, source, args), work, manner, retry)
          return internal.onceApproved({ ...options, name }, args, checked, made)
        }
      })
  }
}

/**
 * Makes a tool of an Effect.
 *
 * `parameters` is an `effect/Schema`, or a Standard Schema that can give a JSON Schema, as Zod's can. Arguments that do
 * not fit go back to the model, and `run` is not run. To an `effect/Schema`, an unknown property does not fit.
 *
 * @example
 * ```ts
 * import { Tool } from "@understudy/agents"
 * import type { Failure } from "@understudy/core"
 * import { type Effect, Schema } from "effect"
 *
 * declare const fetchPrice: (item: string) => Effect.Effect<number, Failure.Failure>
 *
 * const price = Tool.make({
 *   name: "price",
 *   description: "The list price of an item.",
 *   parameters: Schema.Struct({ item: Schema.String }),
 *   run: ({ item }) => fetchPrice(item)
 * })
 * ```
 */
export const make = <A, I = never, RParameters = never, R = never, E = never>(
  options: Options<AnySchema<A, I, RParameters>, NoInfer<A>, E, R>
): Tool<NoInfer<R | RParameters>> => {
  const { json, decode } = described(`Tool.make "${options.name}"`, "parameters", options.parameters)
  return build("Tool.make", { ...options, parameters: json }, decode)
}

/** A tool whose `run` is an async function that takes an `A`. */
export interface PromiseOptions<Parameters, A> extends Omit<Options<Parameters, A, unknown, never>, "run"> {
  /** Two minutes of silence end the agent's attempt, so a slow one calls `heartbeat`. */
  readonly run: (args: A, context: Pick<PromiseContext, "signal" | "heartbeat">) => PromiseLike<unknown>
  /**
   * It makes exactly one request, so a rate limit, a 4xx or a refused connection shows that its write has not landed.
   * Default false: a write that throws may have landed, unless its failure says `landed: false`.
   */
  readonly singleRequest?: boolean | undefined
}

/**
 * Makes a tool of an async function.
 *
 * What it throws is read by `classify`, or else by `Classify.error`.
 *
 * @example
 * ```ts
 * import { Tool } from "@understudy/agents"
 * import { z } from "zod"
 *
 * declare const fetchPrice: (item: string, signal: AbortSignal) => Promise<number>
 *
 * const price = Tool.fromPromise({
 *   name: "price",
 *   description: "The list price of an item.",
 *   parameters: z.object({ item: z.string() }),
 *   run: ({ item }, { signal }) => fetchPrice(item, signal)
 * })
 * ```
 */
export const fromPromise = <A, I = never, RParameters = never>(
  options: PromiseOptions<AnySchema<A, I, RParameters>, NoInfer<A>>
): Tool<NoInfer<RParameters>> => {
  const where = `Tool.fromPromise "${options.name}"`
  const { json, decode } = described(where, "parameters", options.parameters)
  if (!Predicate.isFunction(options.run)) reject(where, "run must be a function")
  const run = (args: A): Effect.Effect<unknown, Failure> =>
    Effect.flatMap(
      Promises.toEffect((context) => options.run(args, context), options),
      (value) =>
        Effect.isEffect(value) && !Option.isOption(value) && !Either.isEither(value)
          ? Effect.dieMessage(`${where}: run returned an Effect, which was not run. Use Tool.make`)
          : Effect.succeed(value)
    )
  return build("Tool.fromPromise", { ...options, parameters: json, classify: undefined, run }, decode)
}

/**
 * Makes a tool whose arguments are described by a plain JSON Schema, and are not checked against it.
 *
 * `run` gets any JSON object, and fails with `invalid_input` to send it back to the model.
 *
 * @example
 * ```ts
 * import { Tool } from "@understudy/agents"
 * import { Failure } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * const count = Tool.fromJsonSchema({
 *   name: "count",
 *   description: "Counts the characters of a text.",
 *   parameters: { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
 *   run: ({ text }) =>
 *     typeof text === "string"
 *       ? Effect.succeed(text.length)
 *       : Effect.fail(new Failure.ValidationError({ reason: "invalid_input", message: "text must be a string" }))
 * })
 * ```
 */
export const fromJsonSchema = <R, E = never>(options: Options<object, Arguments, E, R>): Tool<NoInfer<R>> =>
  build("Tool.fromJsonSchema", options, Effect.succeed)

const Input = Schema.Struct({ input: Schema.String })

const asTask = <I, R>(subagent: Subagent<I, unknown, R>, input: I): ReturnType<typeof internal.nested<I, R>> =>
  Effect.provideService(internal.nested(subagent, input), ShownToModel, subagent)

/**
 * Makes a tool of a subagent, with one string argument, `input`.
 *
 * Each call is a nested task, with the subagent's own retries and limits.
 *
 * @example
 * ```ts
 * import { Command, Tool } from "@understudy/agents"
 *
 * const grep = Command.make({ name: "grep", command: ["grep", "-rn", "-e", "{input}", "src"], okExitCodes: [0, 1] })
 * const search = Tool.fromSubagent(grep, { description: "Finds the lines of source that match a pattern." })
 * ```
 */
export const fromSubagent = <R>(
  subagent: Subagent<string, unknown, R>,
  options: {
    readonly description: string
    /** Default: the subagent's name, with `_` for each character that a tool's name cannot have. */
    readonly name?: string | undefined
    /** Whether the subagent changes the world, so that its calls are made in order and not repeated. Default false. */
    readonly writes?: boolean | "idempotent" | undefined
    /** Whether it is meant to be called until its result changes. Default false. */
    readonly polls?: boolean | undefined
    /** Whether a call needs a person's yes. Default false. */
    readonly approve?: boolean | ((args: { readonly input: string }) => boolean) | undefined
  }
): Tool<R> => {
  const { name = toToolName(subagent.name) } = options
  const heading = describe("Tool.fromSubagent", { ...options, name, parameters: jsonSchema(Input) })
  return {
    ...heading,
    [internal.invoke]: (args) =>
      Effect.matchEffect(decode(Input, "error")(args), {
        onFailure: (problem) => internal.mistaken(name, canonical(args), problem),
        onSuccess: (checked) =>
          internal.onceApproved({ ...options, name }, args, checked, asTask(subagent, checked.input))
      })
  }
}

/**
 * Makes a tool of a subagent whose input is an object of arguments, which a JSON Schema describes.
 *
 * It is for giving an MCP tool retries and limits of its own, as a plan does. The arguments are not checked against the
 * schema.
 *
 * @example
 * ```ts
 * import { Tool } from "@understudy/agents"
 * import * as Mcp from "@understudy/agents/Mcp"
 *
 * declare const wiki: Mcp.Server
 *
 * const search = Tool.fromSubagentWithSchema(Mcp.subagent(wiki, { tool: "search", concurrency: 2 }), {
 *   description: "Searches the wiki.",
 *   parameters: { type: "object", properties: { query: { type: "string" } }, required: ["query"] }
 * })
 * ```
 * @experimental
 */
export const fromSubagentWithSchema = <R>(
  subagent: Subagent<Arguments, unknown, R>,
  options: Omit<Parameters<typeof fromSubagent>[1], "approve"> & {
    readonly parameters: object
    /** Whether a call needs a person's yes. Default false. */
    readonly approve?: boolean | ((args: Arguments) => boolean) | undefined
  }
): Tool<R> => {
  const { name = toToolName(subagent.name) } = options
  const heading = describe("Tool.fromSubagentWithSchema", { ...options, name })
  return {
    ...heading,
    [internal.invoke]: (args) => internal.onceApproved({ ...options, name }, args, args, asTask(subagent, args))
  }
}

/**
 * Stands for a group of tools that is listed again before each of an agent's turns.
 *
 * So `tools` should be quick. If the first listing fails, so does the attempt. If a later one does, the agent keeps the
 * tools that it had.
 *
 * @example
 * ```ts
 * import { Agent, type Model, Tool } from "@understudy/agents"
 * import * as Mcp from "@understudy/agents/Mcp"
 *
 * declare const model: Model.Model
 * declare const wiki: Mcp.Server
 *
 * const scout = Agent.make({ name: "scout", model, tools: [Tool.dynamic({ name: "wiki", tools: Mcp.tools(wiki) })] })
 * ```
 * @experimental
 */
export const dynamic = <R = never, RTools = never>(options: {
  /** Names the group in errors. The model does not see it. */
  readonly name: string
  readonly tools: Effect.Effect<ReadonlyArray<Tool<RTools>>, Failure, R>
}): Tool<NoInfer<R | RTools>> => {
  const { name, tools } = options
  if (!Effect.isEffect(tools)) reject(`Tool.dynamic "${name}"`, "tools must be an effect that gives a list of tools")
  const group: Dynamic<R | RTools> = {
    ...describe("Tool.dynamic", { name, description: name, parameters: { type: "object" }, writes: true }),
    [members]: tools,
    [internal.invoke]: () => Effect.dieMessage(`The tools of "${name}" were called before they were listed`)
  }
  return group
}
