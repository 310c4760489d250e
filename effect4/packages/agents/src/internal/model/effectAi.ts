/** Agents' `effectAi.ts` on Effect 4: what differs between `@effect/ai` and `effect/ai`. */
import * as Redact from "@understudy/core/Redact"
import * as AiError from "effect/ai/AiError"
import * as LanguageModel from "effect/ai/LanguageModel"
import type * as Prompt from "effect/ai/Prompt"
import type * as Response from "effect/ai/Response"
import * as Tool from "effect/ai/Tool"
import type * as Toolkit from "effect/ai/Toolkit"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { TracerDisabledWhen } from "effect/http/HttpClient"
import * as HttpClientRequest from "effect/http/HttpClientRequest"
import * as Option from "effect/Option"
import type * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import * as Tracer from "effect/Tracer"
import type * as Model from "../../Model.js"
import { inHeaders } from "../http/credentials.js"
import type { Draft } from "./draft.js"

/**
 * Shows the model the real JSON Schema but accepts any arguments. Providers ask for strict mode unless told otherwise,
 * and then refuse a schema that has an optional field or a bound.
 */
export const toolOf = ({ description, name, parameters }: Model.Tool): Unchecked =>
  Tool.dynamic(name, { description, parameters: { ...parameters } }).annotate(Tool.Strict, false)

type Unchecked = Tool.Tool<
  string,
  {
    readonly parameters: Schema.Unknown
    readonly success: Schema.Unknown
    readonly failure: Schema.Never
    readonly failureMode: "error"
  }
>

type Tools = Record<string, Unchecked>

export type Part = Response.Part<Tools, "deferred"> | Response.StreamPart<Tools, "deferred">

/** The parts of a reply. Its tool calls are not run, and one with an unknown name or broken JSON is passed on. */
export const ask = (
  prompt: Prompt.Prompt,
  toolkit: Toolkit.WithHandler<Tools>,
  stream: boolean
): Stream.Stream<Part, unknown, LanguageModel.LanguageModel> => {
  const options = { prompt, toolkit, disableToolCallResolution: true, toolCallValidation: "deferred" } as const
  return stream
    ? LanguageModel.streamText(options)
    : Stream.fromIterableEffect(Effect.map(LanguageModel.generateText(options), (response) => response.content))
}

const credentialsOf = (request: HttpClientRequest.HttpClientRequest): ReadonlyArray<string> => [
  ...inHeaders(request.headers).secrets,
  ...Option.toArray(HttpClientRequest.toUrl(request)).flatMap(({ href }) => Redact.find(href))
]

/** A tracer whose spans go nowhere, and are no other span's parent. */
const silenced = (tracer: Tracer.Tracer): Tracer.Tracer => ({
  context: tracer.context?.bind(tracer),
  span: (options) =>
    new Tracer.NativeSpan({
      ...options,
      annotations: Context.add(options.annotations, Tracer.DisablePropagation, true)
    })
})

/**
 * Runs a turn without the provider's spans, and tells `sent` the credentials of each request, which errors do not hold.
 * Every `HttpClient` shows its request to `TracerDisabledWhen`, but only while tracing is on.
 */
export const untraced =
  (sent: (credentials: ReadonlyArray<string>) => void) =>
  <A, E, R>(turn: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    turn.pipe(
      Effect.provideService(TracerDisabledWhen, (request) => {
        sent(credentialsOf(request))
        return true
      }),
      Effect.provideService(Tracer.DisablePropagation, false),
      Effect.withTracerEnabled(true),
      Effect.updateService(Tracer.Tracer, silenced)
    )

export const tokensOf = ({
  usage
}: Response.FinishPart): Pick<Draft, "inputTokens" | "cachedTokens" | "cacheWriteTokens" | "outputTokens"> => {
  const { uncached = 0, cacheRead = 0, cacheWrite = 0, total = uncached + cacheRead + cacheWrite } = usage.inputTokens
  const { text = 0, reasoning = 0, total: outputTokens = text + reasoning } = usage.outputTokens
  return { inputTokens: total, cachedTokens: cacheRead, cacheWriteTokens: cacheWrite, outputTokens }
}

/** The response that an error is about, if it has one. */
export const responseOf = (error: unknown): { readonly status: number; readonly body: string } | undefined => {
  const http = AiError.isAiError(error) && "http" in error.reason ? error.reason.http : undefined
  return http?.response && { status: http.response.status, body: http.body ?? "" }
}

/** Whether an error says that what the model wrote could not be read, as from a provider that checks calls itself. */
export const isMalformed = (error: unknown): boolean =>
  AiError.isAiError(error) && ["ToolNotFoundError", "ToolParameterValidationError"].includes(error.reason._tag)
