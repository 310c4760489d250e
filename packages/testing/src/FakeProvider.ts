/** A model provider on loopback that follows a script. It speaks Messages, chat completions and Responses. */
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import * as SubscriptionRef from "effect/SubscriptionRef"
import type { DialectName } from "./internal/provider/dialects.js"
import { handler } from "./internal/provider/handler.js"
import { nextStepOf, type Script } from "./internal/provider/script.js"
import { serve } from "./internal/provider/server.js"
import type { Breakage, Reply, Request, Step } from "./internal/provider/step.js"

export type { Media, Message, ToolCall } from "./internal/provider/step.js"
export type { Reply, Request, Script, Step }

/** A running provider. */
export interface FakeProvider {
  /** The base URL for a client of any protocol. It also works with `/v1` added, for OpenAI clients. */
  readonly url: string
  /** Every well-formed request so far, in order of arrival, rejected ones included. */
  readonly requests: Effect.Effect<ReadonlyArray<Request>>
  /** Waits until that many requests have arrived. Use it before you advance a `TestClock`. */
  readonly received: (count: number) => Effect.Effect<void>
  /** Waits until every request has been answered, or abandoned by its client. */
  readonly idle: Effect.Effect<void>
}

/** How the provider is set up. */
export interface Options {
  /** A request without this key gets a 401. Default: any key, or none, is accepted. */
  readonly apiKey?: string | Redacted.Redacted<string> | undefined
  /**
   * Whose rules chat completions follow. Default: reasoning is in `reasoning_content`, and there is no further rule.
   * - `openai` sends no reasoning, and rejects tools unless `reasoning_effort` is `"none"`.
   * - `gemini` signs a turn's first call, and rejects any turn of tool calls without a signature.
   * - `deepseek` rejects any turn of tool calls without its `reasoning_content`.
   * - `openrouter` sends signed `reasoning_details`.
   * - `mistral` sends no reasoning and rejects it, and rejects call IDs that are not nine letters or digits.
   *
   * @experimental
   */
  readonly dialect?: DialectName | undefined
}

const until = <A>(ref: SubscriptionRef.SubscriptionRef<A>, holds: (value: A) => boolean): Effect.Effect<void> =>
  ref.changes.pipe(Stream.takeUntil(holds), Stream.runDrain)

/**
 * Starts a provider on a free port, and stops it when the scope closes.
 *
 * A request that a real provider would reject gets a 400 that names the cause, and uses up no step:
 * - a tool call whose result does not come next, or a result with no call;
 * - no messages, a malformed body, or content other than text, tools, reasoning, images and PDFs;
 * - reasoning that is missing or changed, or a signature that another model made;
 * - a tool whose name is repeated or is not 1 to 64 letters, digits, `_` or `-`, or whose schema is not an object;
 * - for Messages: blank text, tool input that is not an object, no `max_tokens`, or a tuple in draft 7's form.
 *
 * So does a request after the script has run out, or whose function throws or returns `undefined`. A body over 32 MiB
 * gets a 413.
 *
 * @example
 * ```ts
 * import { FakeProvider } from "@understudy/testing"
 * import { Effect } from "effect"
 *
 * declare const askAt: (baseUrl: string) => Effect.Effect<string>
 *
 * const test = Effect.gen(function* () {
 *   const provider = yield* FakeProvider.make([FakeProvider.overloaded, "Tea costs 4.50."])
 *   const answer = yield* askAt(provider.url)
 *   return { answer, requests: yield* provider.requests }
 * }).pipe(Effect.scoped)
 * ```
 */
export const make = (
  script: Script,
  { apiKey, dialect }: Options = {}
): Effect.Effect<FakeProvider, never, Scope.Scope> =>
  Effect.gen(function* () {
    const requests = yield* SubscriptionRef.make<ReadonlyArray<Request>>([])
    const { open, url } = yield* serve(
      handler({
        dialect,
        play: nextStepOf(script),
        record: (request) => SubscriptionRef.update(requests, (earlier) => [...earlier, request]),
        apiKey: Redacted.isRedacted(apiKey) ? Redacted.value(apiKey) : apiKey
      })
    )
    return {
      url,
      requests: SubscriptionRef.get(requests),
      received: (count) => until(requests, (all) => all.length >= count),
      idle: until(open, (count) => count === 0)
    }
  })

/**
 * A turn spelled out: text, several tool calls, a finish, token counts.
 *
 * @example
 * ```ts
 * import { FakeProvider } from "@understudy/testing"
 *
 * const step = FakeProvider.reply({
 *   text: "I will look both up.",
 *   toolCalls: [
 *     { name: "price", arguments: { item: "tea" } },
 *     { name: "price", arguments: { item: "gin" } }
 *   ],
 *   usage: { inputTokens: 900, outputTokens: 40 }
 * })
 * ```
 */
export const reply = (reply: Reply): Step => ({ _tag: "Reply", reply })

/**
 * A turn that calls one tool.
 *
 * @example
 * ```ts
 * import { FakeProvider } from "@understudy/testing"
 *
 * const provider = FakeProvider.make([FakeProvider.call("price", { item: "tea" }), "Tea costs 4.50."])
 * ```
 */
export const call = (name: string, args: object = {}): Step => reply({ toolCalls: [{ name, arguments: args }] })

/**
 * A turn that calls a tool with arguments that are not JSON.
 *
 * @example
 * ```ts
 * import { FakeProvider } from "@understudy/testing"
 *
 * const provider = FakeProvider.make([
 *   FakeProvider.malformedCall("price"),
 *   FakeProvider.call("price", { item: "tea" }),
 *   "Tea costs 4.50."
 * ])
 * ```
 */
export const malformedCall = (name: string): Step => reply({ toolCalls: [{ name, arguments: `{"input": "unfinis` }] })

/** A turn that ends properly and says nothing. */
export const empty: Step = reply({})

/**
 * A turn that reaches the output limit.
 *
 * @example
 * ```ts
 * import { FakeProvider } from "@understudy/testing"
 *
 * const provider = FakeProvider.make([FakeProvider.truncated("The three cheapest teas are")])
 * ```
 */
export const truncated = (text: string): Step => reply({ text, finish: "truncated" })

/**
 * A turn in which the model declines.
 *
 * @example
 * ```ts
 * import { FakeProvider } from "@understudy/testing"
 *
 * const provider = FakeProvider.make([FakeProvider.refusal("I can't price that.")])
 * ```
 */
export const refusal = (text: string = "I can't help with that."): Step => reply({ text, finish: "refused" })

/**
 * Any HTTP response. A body that is not a string is sent as JSON.
 *
 * @example
 * ```ts
 * import { FakeProvider } from "@understudy/testing"
 *
 * const provider = FakeProvider.make([FakeProvider.status(502, { body: "Bad gateway" }), "Tea costs 4.50."])
 * ```
 */
export const status = (
  status: number,
  response: { readonly headers?: Readonly<Record<string, string>>; readonly body?: unknown } = {}
): Step => ({ _tag: "Status", status, headers: response.headers ?? {}, body: response.body ?? "" })

/** A 401. */
export const unauthorized: Step = { _tag: "Error", kind: "unauthorized" }

/** No credit is left: a 400 from Anthropic, and a 429 from OpenAI. */
export const quotaExhausted: Step = { _tag: "Error", kind: "quota" }

/** A 400 for a prompt that does not fit the context window. */
export const contextOverflow: Step = { _tag: "Error", kind: "overflow" }

/** A 529 from Anthropic, and a 503 from OpenAI. */
export const overloaded: Step = { _tag: "Error", kind: "overloaded" }

/**
 * A 429, with a `Retry-After` in whole seconds if a wait is given.
 *
 * @example
 * ```ts
 * import { FakeProvider } from "@understudy/testing"
 *
 * const provider = FakeProvider.make([FakeProvider.rateLimited("2 seconds"), "Tea costs 4.50."])
 * ```
 */
export const rateLimited = (retryAfter?: Duration.DurationInput): Step => ({
  _tag: "Error",
  kind: "rateLimited",
  headers: retryAfter === undefined ? {} : { "retry-after": String(Math.ceil(Duration.toSeconds(retryAfter))) }
})

/** Accepts the request and never answers. */
export const hang: Step = { _tag: "Hang" }

const broken = (breakage: Breakage, sent: string | Reply = "The first half of"): Step => ({
  _tag: "Reply",
  reply: typeof sent === "string" ? { text: sent } : sent,
  breakage
})

/**
 * Starts a reply, then goes silent with the connection open. Without streaming, it stops half way through the JSON.
 *
 * @example
 * ```ts
 * import { FakeProvider } from "@understudy/testing"
 *
 * const provider = FakeProvider.make([FakeProvider.stall("Tea costs"), "Tea costs 4.50."])
 * ```
 */
export const stall = (sent?: string | Reply): Step => broken("stall", sent)

/**
 * Starts a reply, then drops the connection. Without streaming, it stops half way through the JSON.
 *
 * @example
 * ```ts
 * import { FakeProvider } from "@understudy/testing"
 *
 * const provider = FakeProvider.make([FakeProvider.cut("Tea costs"), "Tea costs 4.50."])
 * ```
 */
export const cut = (sent?: string | Reply): Step => broken("cut", sent)

/**
 * Starts a reply, then sends an "overloaded" error event. Without streaming, it is a 200 whose body is that error.
 *
 * @example
 * ```ts
 * import { FakeProvider } from "@understudy/testing"
 *
 * const provider = FakeProvider.make([FakeProvider.errorEvent("Tea costs"), "Tea costs 4.50."])
 * ```
 */
export const errorEvent = (sent?: string | Reply): Step => broken("errorEvent", sent)

/**
 * Starts a reply, then ends the response cleanly without the protocol's closing events. Without streaming, it stops
 * half way through the JSON.
 *
 * @example
 * ```ts
 * import { FakeProvider } from "@understudy/testing"
 *
 * const provider = FakeProvider.make([FakeProvider.endEarly("Tea costs"), "Tea costs 4.50."])
 * ```
 */
export const endEarly = (sent?: string | Reply): Step => broken("endEarly", sent)
