/** Checks a request as a real provider would, and only then takes a step of the script. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Redacted from "effect/Redacted"
import * as Schema from "effect/Schema"
import { anthropic } from "./anthropic.js"
import { type DialectName, dialects, plain as plainDialect } from "./dialects.js"
import { openai } from "./openai.js"
import type { Protocol } from "./protocol.js"
import { Thoughts } from "./reasoning.js"
import { error, plain, render, type Response } from "./render.js"
import { responses } from "./responses.js"
import type { NextStep } from "./script.js"
import type { Incoming } from "./server.js"
import { type Request, toTurn } from "./step.js"
import { objection } from "./validate.js"

const parseObject = Schema.decodeEither(Schema.parseJson(Schema.Record({ key: Schema.String, value: Schema.Unknown })))

const decode = (protocol: Protocol, incoming: Incoming): Either.Either<Request, ParseResult.ParseError> =>
  Either.gen(function* () {
    const body = yield* parseObject(incoming.body)
    const conversation = yield* protocol.decode(body)
    const { authorization, "x-api-key": plainKey, ...headers } = incoming.headers
    const key = plainKey ?? authorization?.replace(/^Bearer /i, "")
    return {
      ...conversation,
      api: protocol.api,
      ...(protocol.isResponses && { isResponses: true }),
      turn: conversation.messages.filter((message) => message.role === "assistant").length,
      apiKey: key === undefined ? undefined : Redacted.make(key),
      headers,
      body
    }
  })

const explain = (issue: ParseResult.ParseError): string =>
  ParseResult.ArrayFormatter.formatErrorSync(issue)
    .map(({ message, path }) => `${["body", ...path].map(String).join(".")}: ${message.slice(0, 200)}`)
    .join("; ")

export const handler = (options: {
  readonly play: NextStep
  readonly record: (request: Request) => Effect.Effect<void>
  readonly apiKey: string | undefined
  readonly dialect: DialectName | undefined
}): ((incoming: Incoming) => Effect.Effect<Response | undefined>) => {
  const protocols = [anthropic, openai(options.dialect ? dialects[options.dialect] : plainDialect), responses]
  const thoughts = new Thoughts()
  return Effect.fnUntraced(function* (incoming: Incoming) {
    const protocol = protocols.find(({ path }) => incoming.method === "POST" && path.test(incoming.path))
    if (protocol === undefined) {
      return plain(404, "The fake provider serves POST /v1/messages, /v1/chat/completions and /v1/responses.")
    }
    // A 400 is never retried, so a mistake in a test shows at once.
    const reject = (message: string): Response => error(protocol, "invalid", message)

    const decoded = decode(protocol, incoming)
    if (Either.isLeft(decoded)) return reject(explain(decoded.left))
    const request = decoded.right
    yield* options.record(request)

    if (options.apiKey !== undefined && options.apiKey !== (request.apiKey && Redacted.value(request.apiKey))) {
      return error(protocol, "unauthorized")
    }
    const problem = objection(request) ?? protocol.objection?.(request) ?? thoughts.objection(request, protocol)
    if (problem !== undefined) return reject(problem)

    return yield* options.play(request).pipe(
      Effect.map((step) => {
        if (typeof step === "object" && step._tag === "Reply") thoughts.remember(toTurn(step.reply, request), request)
        return step === undefined
          ? reject(`The fake provider's script has no step left for "${request.model}" at turn ${request.turn}.`)
          : render(protocol, request, step)
      }),
      Effect.catchAllCause((cause) =>
        Effect.succeed(reject(`The fake provider's script threw: ${String(Cause.squash(cause))}`))
      )
    )
  })
}
