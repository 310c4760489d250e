/** A model over HTTP. A turn is one request, unless the server rejects it for something that can be conceded. */
import * as Failure from "@understudy/core/Failure"
import * as Redact from "@understudy/core/Redact"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { constVoid } from "effect/Function"
import type { Model, Request, TurnHooks } from "../../Model.js"
import { askedBy, type Concessions, lasting } from "./concessions.js"
import { fromEither } from "../fromEither.js"
import * as Draft from "./draft.js"
import * as Endpoint from "./endpoint.js"
import * as History from "./history.js"
import * as check from "./options.js"
import { client, type Protocol } from "./protocol.js"
import * as Reply from "./reply.js"
import * as Wire from "./wire.js"

const MAX_REQUESTS = 5

/** Enough of a rejection to hold its reason. Some go on to quote the whole request. */
const MAX_REJECTION = 2_000

export const make = <Body>(maker: string, options: Endpoint.Options, protocol: Protocol<Body>): Model => {
  const { model } = options
  const { api, provider, supports } = protocol
  const where = `${maker} "${model}"`
  const maxBytes = check.maxBytes(where, options.maxBytes)
  const price = check.price(where, options.price)
  const tokensPerMinute = check.tokensPerMinute(where, options.tokensPerMinute)
  const endpoint = Endpoint.make(options, protocol)
  const { problem, secrets, source } = endpoint
  const stateTag = `${api}/${model}`
  let learned: Concessions = {}

  const bodyOf = (request: Request, concessions: Concessions): Body => {
    const { noSchema, noState, noToolChoice } = concessions
    const fitted: Request = {
      ...request,
      messages: History.messages(request, noState ? undefined : stateTag),
      answerSchema: supports.answerSchema && !noSchema ? request.answerSchema : undefined,
      requireToolCall: request.requireToolCall && !noToolChoice && Boolean(request.tools?.length)
    }
    return protocol.body(fitted, concessions)
  }

  /** The first concession that the rejection asks for and that changes the request. */
  const concede = (request: Request, made: Concessions, rejection: string): Concessions | undefined =>
    askedBy(rejection, protocol.rules)
      .map((asked) => ({ ...made, ...asked }))
      .find((next) => JSON.stringify(bodyOf(request, next)) !== JSON.stringify(bodyOf(request, made)))

  const turn = Effect.fnUntraced(function* (
    request: Request,
    alive: Effect.Effect<void>,
    { keptAlive = alive, onUsage, onText = constVoid }: TurnHooks = {}
  ) {
    if (problem !== undefined) {
      return yield* new Failure.ValidationError({ reason: "invalid_input", message: `Model ${model}: ${problem}` })
    }
    const count = (draft: Draft.Draft): void => onUsage?.(Draft.usage(draft, price))
    let concessions = learned
    for (let sent = 1; ; sent++) {
      const wire = yield* Wire.open(endpoint, maxBytes, keptAlive)
      const exchange = { protocol, wire, secrets, alive, count, said: onText }
      const body = bodyOf(request, concessions)
      const response = yield* Effect.either(
        Reply.attempt(exchange, () => protocol.send(body, client(protocol.baseUrl, wire.fetch)))
      )
      if (Either.isRight(response)) {
        learned = { ...learned, ...lasting(concessions) }
        const reply = yield* Reply.read(response.right, exchange)
        const draft = protocol.review?.(reply, body) ?? reply
        const finishReason = draft.finishReason && Redact.text(draft.finishReason, secrets)
        return yield* fromEither(Draft.toTurn({ ...draft, finishReason }, request, price, stateTag))
      }
      const failure = response.left
      const rejection = wire.seen()?.body.slice(0, MAX_REJECTION) ?? ""
      const advice = failure.isRetryable ? undefined : protocol.advice?.(rejection)
      if (advice) return yield* Failure.copy(failure, { message: `${advice} ${failure.message}` })
      const mayConcede = sent < MAX_REQUESTS && (failure.httpStatus === 400 || failure.httpStatus === 422)
      const next = mayConcede ? concede(request, concessions, rejection) : undefined
      if (next === undefined) return yield* failure
      concessions = next
    }
  })

  return {
    name: model,
    provider,
    supports,
    source,
    secrets,
    tokensPerMinute,
    turn: (...args) => Effect.scoped(turn(...args))
  }
}
