/** One turn of an SDK's loop: recorded, bounded, retried by itself, and judged as our own loop judges one. */
import * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import type * as Live from "@understudy/core/Live"
import * as Retry from "@understudy/core/Retry"
import * as Effect from "effect/Effect"
import type * as Either from "effect/Either"
import type { Turn } from "../../Model.js"
import { LiveText } from "../agent/liveText.js"
import { withoutThinking } from "../agent/reply/thinking.js"
import { onlyAnnounces } from "../agent/reply/wording.js"
import { failureOf } from "../agent/turn.js"
import { fromEither } from "../fromEither.js"
import * as Draft from "../model/draft.js"
import { watched } from "../model/silence.js"
import { abortable } from "./abort.js"
import type { Settings } from "./settings.js"
import { type ProviderCall, witness } from "./tool.js"

/** What the SDK is to be given, and what we read in it. */
export interface Reply<Raw> {
  readonly raw: Raw
  readonly draft: Draft.Draft
  /** The calls that the provider ran itself, and has given the results of. */
  readonly providerCalls: ReadonlyArray<ProviderCall>
  /** Whether it has any call that is not the SDK's to make, with a result or not. */
  readonly hasProviderCalls: boolean
}

/** A request that an SDK's loop wants to make. */
export interface Request<Raw> {
  readonly model: { readonly name: string; readonly provider?: string | undefined }
  readonly source: string
  readonly signal: AbortSignal | undefined
  /** It offers a write that the provider runs itself. */
  readonly mayWrite: boolean
  /** Calls `heard` for each piece of a streamed reply, with its text if it has any. */
  readonly send: (signal: AbortSignal, heard: (text?: string) => void) => PromiseLike<Reply<Raw>>
  readonly classify: (error: unknown) => Failure.Failure
}

export interface Taken<Raw> {
  readonly raw: Raw
  readonly turn: Turn
  /** Why the run may not go on from this turn. */
  readonly failure: Failure.Failure | undefined
}

/** Only a 4xx, or a request that was never sent, shows that the provider ran nothing. */
const inDoubt = (failure: Failure.Failure): Failure.Failure => {
  const { httpStatus = 0, landed } = failure
  return landed === false || (httpStatus >= 400 && httpStatus < 500) ? failure : Failure.copy(failure, { landed: true })
}

/** A turn may end in order to call a tool that the provider runs, and then has no call for the SDK to make. */
const toTurn = ({ draft, hasProviderCalls }: Reply<unknown>): Either.Either<Turn, Failure.Failure> =>
  Draft.toTurn(hasProviderCalls && draft.finish === "tool_calls" ? { ...draft, finish: "stop" } : draft, {
    messages: []
  })

export const take = <Raw>(
  settings: Settings,
  writer: Live.Writer,
  number: number,
  request: Request<Raw>
): Effect.Effect<Taken<Raw>, Failure.Failure, unknown> =>
  Effect.gen(function* () {
    const [source, query] = [settings.source ?? request.source, `turn ${number}`]
    const live = new LiveText(writer)
    const charge = ({ draft }: Reply<Raw>): Effect.Effect<void> =>
      Ledger.usage({ ...Draft.usage(draft, settings.price), turns: 0 }) // `consult` counts the turn.
    const received = live.during((said) =>
      watched(settings, (alive) => {
        const heard = (text = ""): void => {
          Effect.runSync(alive)
          said(text)
        }
        return abortable(request.signal, (signal) => request.send(signal, heard), request.classify)
      }).pipe(
        Effect.flatMap((reply) =>
          Effect.zip(
            Effect.succeed(reply),
            Effect.tapError(fromEither(toTurn(reply)), () => charge(reply))
          )
        )
      )
    )
    const [reply, turn] = yield* (request.mayWrite ? Effect.mapError(received, inDoubt) : received).pipe(
      Ledger.consult(source, query, { model: request.model }),
      Retry.transient(settings.retry)
    )

    const judged = failureOf(turn)
    const failure = judged?.reason === "no_result" && reply.hasProviderCalls ? undefined : judged
    const said = withoutThinking(turn.text).trim()
    if (!failure) live.end(withoutThinking(turn.text))
    yield* Effect.forEach(reply.providerCalls, (call) => witness(settings, writer, call), { discard: true })
    if (failure?.category === "budget" && said !== "") yield* Ledger.finding(said)
    const isRemark = !failure && turn.toolCalls.length > 0 && said !== "" && !onlyAnnounces(said)
    if (isRemark) yield* Ledger.finding({ remark: said })
    // This comes last since a spent budget stops the attempt here.
    yield* charge(reply)
    return { raw: reply.raw, turn, failure: failure && Failure.copy(failure, { attempted: { source, query } }) }
  })
