/** A provider of `effect/ai` for the Messages API, with what the tests need. `AnthropicClient.ts` says why. */
import * as LanguageModel from "effect/ai/LanguageModel"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Sse from "effect/encoding/Sse"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { AnthropicClient, unreadable } from "./AnthropicClient.js"
import { type Event, partsOf, reader } from "./reply.js"
import { bodyOf } from "./request.js"

const Config = Context.Reference<object>("AnthropicConfig", { defaultValue: () => ({}) })

export const withConfigOverride = <A, E, R>(work: Effect.Effect<A, E, R>, config: object) =>
  Effect.provideService(work, Config, config)

export const layer = ({ model }: { model: string }) =>
  Layer.effect(
    LanguageModel.LanguageModel,
    Effect.flatMap(AnthropicClient, (post) => {
      const send = (options: LanguageModel.ProviderOptions, stream: boolean) =>
        Effect.flatMap(Config, (config) => post({ model, stream, max_tokens: 4096, ...bodyOf(options), ...config }))
      return LanguageModel.make({
        generateText: (options) =>
          Effect.flatMap(send(options, false), ({ json }) =>
            json.pipe(
              Effect.mapError(() => unreadable()),
              Effect.flatMap((message) =>
                Effect.try({ try: () => partsOf(message as never), catch: () => unreadable("No message") })
              )
            )
          ),
        streamText: (options) =>
          Stream.unwrap(
            Effect.map(send(options, true), ({ stream }) => {
              const read = reader()
              return stream.pipe(
                Stream.decodeText,
                Stream.pipeThroughChannel(Sse.decode()),
                Stream.mapError(() => unreadable()),
                Stream.flatMap(({ data }) => Stream.fromIterable(read(JSON.parse(data) as Event)))
              )
            })
          )
      })
    })
  )
