/** One turn of the model: recorded, bounded, retried by itself, and judged by how it ended. */
import * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Redact from "@understudy/core/Redact"
import * as Usage from "@understudy/core/Usage"
import * as Effect from "effect/Effect"
import type { Model, Request, Turn } from "../../Model.js"
import { consult } from "../allowance/consult.js"
import { withIdleTimeout } from "../model/silence.js"
import type { Exchange } from "./conversation.js"
import { clip } from "../text.js"
import type { LiveText } from "./liveText.js"
import type { ModelOrder } from "./modelOrder.js"
import * as ProviderState from "./providerState.js"
import { withoutThinking } from "./reply/thinking.js"
import { onlyAnnounces } from "./reply/wording.js"
import type { Settings } from "./settings.js"
import { withParsedArguments } from "./unstringify.js"

/** Why a turn that reached its end is of no use, if it is not. */
export const failureOf = ({ finish, text, toolCalls }: Turn): Failure.Failure | undefined => {
  switch (finish) {
    case "truncated":
      return new Failure.BudgetError({
        reason: "output_truncated",
        message: "The reply was cut off at the output limit"
      })
    case "context_full":
      return new Failure.BudgetError({ reason: "context_overflow", message: "The reply was cut off by a full context" })
    case "refused":
      return new Failure.BusinessError({
        reason: "refused",
        message: text.trim() === "" ? "The model refused" : `The model refused: ${clip(text, 2_000)}`
      })
    default:
      return toolCalls.length === 0 && text.trim() === ""
        ? new Failure.ValidationError({ reason: "no_result", message: "The model ended its turn without a word" })
        : undefined
  }
}

const requestFor = (
  settings: Settings<unknown>,
  { supports }: Model<unknown>,
  messages: Request["messages"]
): Request => ({
  instructions: settings.system,
  tools: settings.offered,
  maxOutputTokens: settings.maxOutputTokens,
  messages,
  ...(supports?.answerSchema && settings.replySchema && { answerSchema: settings.replySchema }),
  ...(supports?.requireToolCall && settings.endings.finish && { requireToolCall: true })
})

/** `consult` has counted the turn itself. */
const charge = ({ account }: Settings<unknown>, usage: Usage.Usage): Effect.Effect<void> =>
  Effect.suspend(() => {
    account?.charge(usage)
    return Ledger.usage({ ...usage, turns: 0 })
  })

/** A provider bills for a reply that is of no use too, so budgets must count it. */
const chargedIfFailed = <R>(
  settings: Settings<R>,
  send: (billed: (soFar: Usage.Usage) => void) => Effect.Effect<Turn, Failure.Failure, R>
): Effect.Effect<Turn, Failure.Failure, R> =>
  Effect.suspend(() => {
    let billed = Usage.zero
    return send((soFar) => void (billed = soFar)).pipe(
      Effect.tapError(() => (billed.tokens > 0 || billed.cost > 0 ? charge(settings, billed) : Effect.void))
    )
  })

/** What a turn is taken from. */
export interface Next {
  readonly number: number
  readonly messages: Request["messages"]
  readonly secrets: ReadonlyArray<Redact.Secret>
  /** The instructions and the input, which may ask for tags that would otherwise be taken for thinking. */
  readonly asked: string
  readonly live: LiveText
  /** Is given the turn, with secrets masked, if it is of use. */
  readonly keep: (exchange: Exchange) => Effect.Effect<void>
}

/** Takes a turn, and returns its text unmasked. */
export const take = <R>(
  settings: Settings<R>,
  models: ModelOrder<R>,
  { number, messages, secrets, asked, live, keep }: Next
): Effect.Effect<string, Failure.Failure, R> =>
  Effect.gen(function* () {
    const query = `turn ${number}`
    const [reply, { source }] = yield* models.ask(query, (model, hasFallback) => {
      const request = requestFor(settings, model, messages)
      return chargedIfFailed(settings, (onUsage) => {
        const send = live.during((onText) => withIdleTimeout({ ...settings, model }, request, { onUsage, onText }))
        return consult(model, request, query, send, { hasFallback })
      })
    })
    const turn = { ...reply, text: Redact.known(reply.text, secrets) }
    const failure = failureOf(turn)
    const said = withoutThinking(turn.text).trim()
    if (failure) live.discard(failure.message)
    else live.end(withoutThinking(reply.text, asked))
    if (!failure) {
      const calls = turn.toolCalls.map((call) => withParsedArguments(settings.offered, call))
      yield* keep({ text: turn.text, calls, ...(turn.state && { state: ProviderState.keep(turn.state, secrets) }) })
      if (calls.length > 0 && said !== "" && !onlyAnnounces(said)) yield* Ledger.finding({ remark: said })
    } else if (failure.category === "budget" && said !== "") yield* Ledger.finding(said)
    // This comes last since a spent budget stops the attempt here.
    yield* charge(settings, turn.usage)
    if (failure) return yield* Failure.copy(failure, { attempted: { source, query } })
    return reply.text
  })
