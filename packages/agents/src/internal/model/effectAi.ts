/** What differs between `@effect/ai` and Effect 4's `effect/ai`. Each line of Effect has its own version of this file. */
import type { HttpResponseError } from "@effect/ai/AiError"
import * as LanguageModel from "@effect/ai/LanguageModel"
import type * as Prompt from "@effect/ai/Prompt"
import type * as Response from "@effect/ai/Response"
import * as Tool from "@effect/ai/Tool"
import type * as Toolkit from "@effect/ai/Toolkit"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import type * as Model from "../../Model.js"
import { maybe } from "../json.js"
import type { Draft } from "./draft.js"
import { Tokens } from "./protocol.js"

type Tools = Record<string, Tool.Any>

export type Part = Response.Part<Tools> | Response.StreamPart<Tools>

/** Shows the model the real JSON Schema but accepts any arguments, or one wrong type would fail the whole turn. */
export const toolOf = ({ description, name, parameters }: Model.Tool): Tool.Any => {
  // A tool's type asks for a struct, while at run time it takes any schema.
  const unchecked: Schema.Struct<Schema.Struct.Fields> = Schema.Unknown.annotations({ jsonSchema: parameters }) as never
  return Tool.make(name, { description }).setParameters(unchecked)
}

/** The parts of a reply. Its tool calls are not run. */
export const ask = (
  prompt: Prompt.Prompt,
  toolkit: Toolkit.WithHandler<Tools>,
  stream: boolean
): Stream.Stream<Part, unknown, LanguageModel.LanguageModel> => {
  const options = { prompt, toolkit, disableToolCallResolution: true } as const
  return stream
    ? LanguageModel.streamText(options)
    : Stream.fromIterableEffect(Effect.map(LanguageModel.generateText(options), (response) => response.content))
}

/** Runs a turn without the provider's spans. `sent` is not called: an error holds its request, which `Classify` reads. */
export const untraced: (
  sent: (credentials: ReadonlyArray<string>) => void
) => <A, E, R>(turn: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R> = () => Effect.withTracerEnabled(false)

const readAnthropic = Schema.decodeUnknownOption(
  Schema.Struct({ anthropic: Schema.Struct({ usage: maybe(Schema.Struct({ cache_creation_input_tokens: Tokens })) }) })
)

export const tokensOf = ({
  metadata,
  usage
}: Response.FinishPart): Pick<Draft, "inputTokens" | "cachedTokens" | "cacheWriteTokens" | "outputTokens"> => {
  // The Anthropic provider leaves cached tokens out of the input, and states those that it wrote only in its metadata.
  const anthropic = Option.getOrUndefined(readAnthropic(metadata))?.anthropic
  const cachedTokens = usage.cachedInputTokens ?? 0
  const cacheWriteTokens = anthropic?.usage?.cache_creation_input_tokens ?? 0
  const inputTokens = (usage.inputTokens ?? 0) + (anthropic ? cachedTokens + cacheWriteTokens : 0)
  const outputTokens = Math.max(usage.outputTokens ?? 0, (usage.totalTokens ?? 0) - inputTokens)
  return { inputTokens, cachedTokens, cacheWriteTokens, outputTokens }
}

const isResponseError = (error: unknown): error is HttpResponseError => Predicate.isTagged(error, "HttpResponseError")

/** The response that an error is about, if it has one. */
export const responseOf = (error: unknown): { readonly status: number; readonly body: string } | undefined =>
  isResponseError(error) ? { status: error.response.status, body: error.body ?? "" } : undefined

/** Whether an error says that what the model wrote could not be read. */
export const isMalformed: (error: unknown) => boolean = Predicate.isTagged("MalformedOutput")
