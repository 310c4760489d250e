/** Any language model of the AI SDK, version 6 or 7, under Understudy's own loop. It imports nothing from the SDK. */
import * as Redact from "@understudy/core/Redact"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Stream from "effect/Stream"
import { fromEither } from "./internal/fromEither.js"
import { reject } from "./internal/check.js"
import { errorPart, partsOf } from "./internal/model/aiSdkCall.js"
import { Reply } from "./internal/model/aiSdkReply.js"
import { callOptions } from "./internal/model/aiSdkRequest.js"
import * as Draft from "./internal/model/draft.js"
import * as check from "./internal/model/options.js"
import type { Model, Price, Request, TurnHooks } from "./Model.js"

/** What a provider package gives, as in `google("gemini-3-pro")`. */
export interface LanguageModel {
  /** `v3` is AI SDK 6, and `v4` is AI SDK 7. */
  readonly specificationVersion: "v3" | "v4"
  readonly provider: string
  readonly modelId: string
  doGenerate(options: never): PromiseLike<unknown>
  doStream(options: never): PromiseLike<unknown>
}

/** The model, and what it does not say about itself. */
export interface Options {
  /** The provider's model. For an ID alone, pass `gateway(id)`. */
  readonly model: LanguageModel
  /** Names the ledger source and the circuit, so give each endpoint its own. Default: its provider and its ID. */
  readonly source?: string | undefined
  /** The provider's key, so that it is masked even where a server echoes it in plain words. */
  readonly secrets?: ReadonlyArray<Redact.Secret> | undefined
  /** The SDK's settings for every call, such as `temperature`, `headers` and `providerOptions`. */
  readonly settings?: Readonly<Record<string, unknown>> | undefined
  /** Default: true. */
  readonly stream?: boolean | undefined
  /** Default: every turn costs 0. */
  readonly price?: Price | undefined
  /**
   * The most tokens, in and out, that all the agents which use this model spend in any minute. Default: no limit.
   *
   * @experimental
   */
  readonly tokensPerMinute?: number | undefined
  /** Counts text, reasoning and arguments, once the provider package has decoded them. Default: 64 MiB. */
  readonly maxBytes?: number | undefined
}

/** OpenTelemetry's names, where they differ from the start of the SDK's. */
const providers: ReadonlyArray<readonly [RegExp, string]> = [
  [/^(google\.)?vertex/, "gcp.vertex_ai"],
  [/^google/, "gcp.gemini"],
  [/^(amazon-)?bedrock/, "aws.bedrock"],
  [/^azure/, "azure.ai.openai"],
  [/^mistral/, "mistral_ai"],
  [/^xai/, "x_ai"]
]

const checked = (model: LanguageModel): LanguageModel => {
  const version: unknown = Predicate.hasProperty(model, "doStream") && model.specificationVersion
  if (version === "v3" || version === "v4") return model
  return reject(
    "AiSdkModel.make",
    Predicate.isString(version)
      ? `model follows specification ${version}, but only v3 (AI SDK 6) and v4 (AI SDK 7) are read. Upgrade its provider package`
      : 'model must be a provider\'s language model, as in google("gemini-3-pro"). For an ID alone, use gateway(id)'
  )
}

/**
 * Makes a model of a language model of AI SDK 6 or 7.
 *
 * Each turn is one request: the SDK's own retries and telemetry are not involved. The output limit is the provider
 * package's, unless the agent sets `maxOutputTokens`. An output schema is asked for in the instructions, since the
 * adapter cannot tell which models enforce one. Tools that the provider runs, and files that the model makes, are left
 * out of a turn.
 *
 * @example
 * ```ts
 * import { createGoogleGenerativeAI } from "@ai-sdk/google"
 * import { AiSdkModel } from "@understudy/agents"
 *
 * declare const apiKey: string
 *
 * const google = createGoogleGenerativeAI({ apiKey })
 * const model = AiSdkModel.make({ model: google("gemini-3-pro"), secrets: [apiKey] })
 * ```
 */
export const make = (options: Options): Model => {
  const { secrets = [], settings, stream = true } = options
  const model = checked(options.model)
  const name = model.modelId
  const where = `AiSdkModel.make "${name}"`
  const maxBytes = check.maxBytes(where, options.maxBytes)
  const price = check.price(where, options.price)
  const stateTag = `ai-sdk/${model.provider}/${name}`

  const turn = Effect.fnUntraced(function* (
    request: Request,
    alive: Effect.Effect<void>,
    { keptAlive = alive, onUsage, onText }: TurnHooks = {}
  ) {
    const reply = new Reply()
    const call = { ...settings, ...callOptions(request, model, stateTag) }
    yield* Stream.runForEach(partsOf(model, call, stream, secrets), (part) => {
      if (part.type === "error") return Effect.fail(errorPart(part.error, secrets))
      if (part.type === "raw" || part.type === "ping") return keptAlive
      const piece = reply.read(part)
      onText?.(piece)
      if (part.type === "finish") onUsage?.(Draft.usage(reply.draft, price))
      return reply.bytes > maxBytes ? Effect.fail(Draft.tooLarge("reply", maxBytes)) : alive
    })
    return yield* fromEither(Draft.toTurn(reply.draft, request, price, stateTag))
  })

  return {
    name,
    provider: providers.find(([pattern]) => pattern.test(model.provider))?.[1] ?? model.provider.split(".")[0],
    source: Redact.text(options.source ?? `${model.provider}/${name}`, secrets),
    secrets,
    tokensPerMinute: check.tokensPerMinute(where, options.tokensPerMinute),
    turn
  }
}
