/** Subagents that call an HTTP service, through whichever `HttpClient` is provided. */
import type { HttpClient } from "@effect/platform/HttpClient"
import { type Failure, ValidationError } from "@understudy/core/Failure"
import { type Ledger, observe } from "@understudy/core/Ledger"
import * as Subagent from "@understudy/core/Subagent"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import type { NoInfer } from "effect/Types"
import { secretsFor } from "./internal/format.js"
import * as Credentials from "./internal/http/credentials.js"
import { read } from "./internal/http/pages.js"
import {
  type Format,
  type Formatted,
  type Options as Common,
  parseUrl,
  prepare,
  settings
} from "./internal/http/prepare.js"
import * as Template from "./internal/http/template.js"
import { declare } from "./internal/secret.js"
import { toText } from "./internal/text.js"

/** The options of `make`. */
export interface Options<I = string, F extends Format = "text", Decoded = never, ROutput = never, RRetry = never>
  extends Common<F>, Subagent.Options<RRetry> {
  /**
   * A URL in whose path or query `{input}` is replaced, percent-encoded, or a function that gives the URL. A function's
   * URL is used as it is.
   */
  readonly url: string | ((input: I) => string | URL)
  /** Text is sent as it is, `URLSearchParams` as a form, and anything else as JSON. */
  readonly body?: ((input: I) => unknown) | undefined
  /** Decodes the text, JSON, lines or bytes. A value that does not fit is an `invalid_output` failure. */
  readonly output?: Subagent.Output<Decoded, ROutput> | undefined
  /** The ledger source, and so the circuit. Default: the name. */
  readonly source?: string | undefined
}

/** The options of `request`. */
export interface RequestOptions<F extends Format = "text"> extends Common<F> {
  /** A whole URL. Encode what you put into it, or build it with `URL`. */
  readonly url: string | URL
  /** Text is sent as it is, `URLSearchParams` as a form, and anything else as JSON. */
  readonly body?: unknown
  /** The ledger source, and so the circuit. Default: the URL's host. */
  readonly source?: string | undefined
  /** The longest that this call, or each of its pages, may take. Default: only the subagent's own limits. */
  readonly timeout?: Duration.DurationInput | undefined
}

const problem = (error: unknown): string => (Predicate.isError(error) ? error.message : String(error))

const sendable = <A>(build: () => A): Effect.Effect<A, Failure> =>
  Effect.try({
    try: build,
    catch: (error) =>
      new ValidationError({ reason: "invalid_input", message: `The request was not sent: ${problem(error)}` })
  })

/**
 * Makes a subagent that sends one request for each input.
 *
 * @example
 * ```ts
 * import { Http } from "@understudy/agents"
 * import { Task } from "@understudy/core"
 * import { Schema } from "effect"
 *
 * const prices = Http.make({
 *   name: "prices",
 *   url: "https://shop.example/price/{input}",
 *   as: "json",
 *   output: Schema.Struct({ price: Schema.Number })
 * })
 * const task = Task.make(prices, "tea")
 * ```
 */
export const make = <I = string, F extends Format = "text", Decoded = never, ROutput = never, RRetry = never>(
  options: Options<I, F, Decoded, ROutput, RRetry>
): Subagent.Subagent<
  NoInfer<I>,
  NoInfer<[Decoded] extends [never] ? Formatted[F] : Decoded>,
  NoInfer<HttpClient | ROutput | RRetry>,
  "evidence"
> => {
  const { name, url, body, source = name } = options
  const { checked, inTemplate } = Either.try(() => {
    if (body !== undefined && !Predicate.isFunction(body)) throw new TypeError("body must be a function of the input")
    if (!Predicate.isFunction(url)) Template.check(url)
    return {
      checked: settings(options, body !== undefined),
      inTemplate: Predicate.isString(url) ? Credentials.inFixedUrl(parseUrl(Template.fill(url, 0))) : undefined
    }
  }).pipe(Either.getOrThrowWith((error) => new TypeError(`Http.make "${name}": ${problem(error)}`)))

  const run = (input: I): Effect.Effect<Formatted[F], Failure, HttpClient | Ledger> =>
    Effect.flatten(
      sendable(() => {
        const target = parseUrl(Predicate.isString(url) ? Template.fill(url, input) : url(input))
        const inUrl = inTemplate ?? Credentials.inBuiltUrl(target, toText(input))
        const exchanged = read(prepare(checked, target, body?.(input), inUrl), { source, isWholeTask: true })
        return inTemplate ? exchanged : Effect.zipRight(declare(inUrl.declared), exchanged)
      })
    )

  const secrets = secretsFor(checked.as, [...checked.declared, ...(inTemplate?.declared ?? [])])
  return Subagent.make({ ...options, secrets, run })
}

/**
 * Sends one request and records it in the ledger, for a tool or a subagent of your own.
 *
 * The value is as it came. The request's credentials are declared, so they are masked in your subagent's findings and
 * in what it returns.
 *
 * @example
 * ```ts
 * import { Http } from "@understudy/agents"
 * import { Subagent } from "@understudy/core"
 *
 * const archive = Subagent.make({
 *   name: "archive",
 *   run: (topic: string) =>
 *     Http.request({ url: `https://archive.example/?q=${encodeURIComponent(topic)}`, as: "json", timeout: "5 seconds" })
 * })
 * ```
 */
export const request = <F extends Format = "text">(
  options: RequestOptions<F>
): Effect.Effect<NoInfer<Formatted[F]>, Failure, HttpClient | Ledger> =>
  Effect.flatten(
    sendable(() => {
      const { body, timeout = Duration.infinity } = options
      const url = parseUrl(options.url)
      if (Duration.toMillis(Duration.decode(timeout)) <= 0) throw new TypeError("timeout must be a positive duration")
      const prepared = prepare(settings(options, body !== undefined), url, body, Credentials.inBuiltUrl(url, ""))
      const source = options.source ?? url.host
      const exchanged = read(prepared, { source, timeout: Duration.decode(timeout), isWholeTask: false })
      return Effect.zipRight(declare(secretsFor(prepared.as, prepared.declared)), exchanged)
    }).pipe(
      // A source that was never asked is a miss too, which the audit must see.
      Effect.catchAll((failure) => observe(options.source ?? "http", "(not sent)")(Effect.fail(failure)))
    )
  )
