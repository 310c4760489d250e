/** Any `LanguageModel` of `@effect/ai`, which must be installed, or of Effect 4's `effect/ai`. */
import type * as LanguageModel from "@effect/ai/LanguageModel"
import * as Classify from "@understudy/core/Classify"
import type { Failure } from "@understudy/core/Failure"
import * as Redact from "@understudy/core/Redact"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Inspectable from "effect/Inspectable"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Stream from "effect/Stream"
import { fromEither } from "./internal/fromEither.js"
import * as Draft from "./internal/model/draft.js"
import { ask, isMalformed, responseOf, untraced } from "./internal/model/effectAi.js"
import { Outline } from "./internal/model/effectAiOutline.js"
import * as Reply from "./internal/model/effectAiReply.js"
import { prompt, toolkit } from "./internal/model/effectAiRequest.js"
import * as check from "./internal/model/options.js"
import * as Reported from "./internal/model/reported.js"
import type { Model, Price, Request, TurnHooks } from "./Model.js"

/** What a `LanguageModel` does not say about itself. */
export interface Options {
  readonly name: string
  /** Whose API it speaks, for spans, such as `anthropic`. Default: none is named. */
  readonly provider?: string | undefined
  /** Names the ledger source and the circuit, so give each endpoint its own. Default: `name`. */
  readonly source?: string | undefined
  /** The provider's key, so that it is masked even where a server echoes it in plain words. */
  readonly secrets?: ReadonlyArray<Redact.Secret> | undefined
  /** Applies `maxOutputTokens`, for which each provider has its own setting. Default: the layer's limit stands. */
  readonly limitOutput?: (<A, E, R>(turn: Effect.Effect<A, E, R>, tokens: number) => Effect.Effect<A, E, R>) | undefined
  /**
   * Default: true. On Effect 3, a streamed call with an unknown name or broken JSON comes back alone, with no usage,
   * and without streaming an unknown tool fails the turn instead of going back to the model.
   */
  readonly stream?: boolean | undefined
  /** Default: every turn costs 0. */
  readonly price?: Price | undefined
  /**
   * The most tokens, in and out, that all the agents which use this model spend in any minute. Default: no limit.
   *
   * @experimental
   */
  readonly tokensPerMinute?: number | undefined
  /** Counts text, reasoning and streamed arguments, once the provider has decoded them. Default: 64 MiB. */
  readonly maxBytes?: number | undefined
}

const thrown = (error: unknown, secrets: ReadonlyArray<Redact.Secret>): Failure =>
  Option.fromNullable(responseOf(error)).pipe(
    Option.flatMap((response) => Reported.modelMistake(response, secrets)),
    Option.getOrElse(() => Classify.error(error, { secrets }))
  )

/** An error part holds whatever the provider put in its error event. */
const errorPart = (error: unknown, secrets: ReadonlyArray<Redact.Secret>): Failure =>
  Predicate.isError(error)
    ? thrown(error, secrets)
    : Reported.errorEvent(Inspectable.stringifyCircular({ error }), secrets)

/**
 * Makes a model of the `LanguageModel` that you provide to the run.
 *
 * The provider's errors can hold the API key. So they are replaced by masked copies, and its own spans and Effect's
 * debug log of unhandled errors are off during a turn. Caching and structured output are the layer's to set.
 *
 * @example
 * ```ts
 * import { Agent } from "@understudy/agents"
 * import * as EffectAiModel from "@understudy/agents/EffectAiModel"
 * import type { Redacted } from "effect"
 *
 * declare const apiKey: Redacted.Redacted<string>
 *
 * // Its tasks require a LanguageModel.
 * const writer = Agent.make({ name: "writer", model: EffectAiModel.make({ name: "sonnet", secrets: [apiKey] }) })
 * ```
 */
export const make = (options: Options): Model<LanguageModel.LanguageModel> => {
  const { limitOutput, name, provider, secrets = [], stream = true } = options
  const where = `EffectAiModel.make "${name}"`
  const maxBytes = check.maxBytes(where, options.maxBytes)
  const price = check.price(where, options.price)
  const tokensPerMinute = check.tokensPerMinute(where, options.tokensPerMinute)
  const stateTag = `effect-ai/${name}`

  const turn = Effect.fnUntraced(function* (
    request: Request,
    alive: Effect.Effect<void>,
    { onUsage, onText }: TurnHooks = {}
  ) {
    let draft = Draft.empty
    let bytes = 0
    const outline = new Outline()
    const known = [...secrets]
    const parts = Stream.suspend(() => ask(prompt(request, stateTag), toolkit(request), stream))
    const read = Stream.runForEach(parts, (part) => {
      if (part.type === "error") return Effect.fail(errorPart(part.error, known))
      bytes += Reply.size(part)
      if (bytes > maxBytes) return Effect.fail(Draft.tooLarge("reply", maxBytes))
      draft = Reply.read(draft, part)
      outline.add(part)
      if (part.type === "text-delta") onText?.(part.delta)
      if (part.type === "finish") onUsage?.(Draft.usage(draft, price))
      return alive
    })
    const { maxOutputTokens } = request
    const reply = yield* (
      limitOutput && maxOutputTokens !== undefined ? limitOutput(read, maxOutputTokens) : read
    ).pipe(
      // Raw errors hold the key. The provider's spans would end with them, and a stream's fibers would log them.
      untraced((sent) => known.push(...sent)),
      Effect.withUnhandledErrorLogLevel(Option.none()),
      Effect.map(() => draft),
      Effect.catchAllCause((cause) => {
        if (Cause.isInterruptedOnly(cause)) return Effect.interrupt
        const error = Cause.squash(cause)
        const mistake = isMalformed(error) ? Reply.mistakenCall(draft, request) : Option.none()
        return Option.isSome(mistake) ? Effect.succeed(mistake.value) : Effect.fail(thrown(error, known))
      })
    )
    return yield* fromEither(
      Draft.toTurn({ ...reply, outline: outline.entries(reply.calls) }, request, price, stateTag)
    )
  })

  return { name, provider, source: Redact.text(options.source ?? name, secrets), secrets, tokensPerMinute, turn }
}
