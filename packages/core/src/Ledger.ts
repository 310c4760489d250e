/** Records what a subagent really does. Every value that it returns is audited against this record. */
import * as Effect from "effect/Effect"
import type * as Either from "effect/Either"
import type { Call } from "./Attempt.js"
import type { Failure } from "./Failure.js"
import { currentAttempt, type RunningAttempt, withAttempt } from "./internal/attempt/running.js"
import * as check from "./internal/definition/check.js"
import { call, classified } from "./internal/ledger/call.js"
import { identify, keysOf } from "./internal/ledger/identity.js"
import type { Waived } from "./internal/ledger/ledger.js"
import { OpenCall, type Request } from "./internal/ledger/openCall.js"
import * as Parts from "./internal/ledger/parts.js"
import * as Witness from "./internal/ledger/witness.js"
import { type AnyFiber, withFiber } from "./internal/runtime.js"
import { toSafeText, toText } from "./internal/text/text.js"
import type { Secret } from "./Redact.js"
import type { Usage } from "./Usage.js"

/** The requirement that a call to the world adds. Only running a subagent removes it. */
declare class Ledger {
  private readonly ledger: never
}

export type { Ledger }

/** How to read a user's own error type. */
export interface Classified<E> {
  readonly classify: (error: E) => Failure
}

/** No error has this type. It is here so that the compiler's message says what to do. */
type Hint = { readonly "for errors of your own, pass classify": never }

/** Wraps an effect whose errors are failures, or are of the type that `classify` takes. */
export type Wrap<E, Needs> = <A, R>(
  work: Effect.Effect<A, E | Failure | Hint, R>
) => Effect.Effect<A, Failure, R | Needs>

const inAttempt = <A, E, R>(
  name: string,
  source: string,
  use: (fiber: AnyFiber, attempt: RunningAttempt) => Effect.Effect<A, E, R>
): Effect.Effect<A, E, R> =>
  withFiber((fiber) => {
    check.text(`Ledger.${name}`, "the source", source)
    const attempt = currentAttempt.of(fiber)
    if (attempt) return use(fiber, attempt)
    return Effect.dieMessage(`Ledger.${name} was called outside a subagent: use it in the run of Subagent.make`)
  })

const recorded = <A, E, R>(
  request: Request & Partial<Classified<E>>,
  work: Effect.Effect<A, unknown, R>
): Effect.Effect<A, Failure, R> => {
  // The signatures below match the errors of `work` with `classify`. What a cast lets through is classified anyway.
  const failing = request.classify
    ? classified(work as Effect.Effect<A, E, R>, request.classify)
    : (work as Effect.Effect<A, Failure, R>)
  return inAttempt(request.kind, request.source, (fiber, attempt) => call(fiber, attempt, request, failing))
}

/** Options of `observe`. */
export interface ObserveOptions<E> extends Partial<Classified<E>> {
  /** Whether a value means "found nothing". Default: `[]`, `""`, `null` or `Option.none()`. */
  readonly isEmpty?: ((value: unknown) => boolean) | undefined
  /**
   * Says what shows that a value is only a part, such as a link to a next page. The report gives it beside the result.
   *
   * @experimental
   */
  readonly partial?: ((value: unknown) => string | undefined) | undefined
}

/**
 * Records a read of the world, which is evidence if it succeeds. A query that is not text is recorded as JSON.
 *
 * A call that fails, or that you interrupt as the loser of a race, counts against the attempt until the same source and
 * query succeed. Two queries are the same if they have the same type and contents in the same order, so `7` is not
 * `"7"`. A function, or an object that cannot be read, such as a `Blob`, is the same only as itself.
 *
 * If the source throttles the call, the effect may be run again within the attempt.
 *
 * @example
 * ```ts
 * import { type Failure, Ledger, Subagent } from "@understudy/core"
 * import type { Effect } from "effect"
 *
 * declare const fetchPrice: (item: string) => Effect.Effect<number, Failure.Failure>
 *
 * const prices = Subagent.make({
 *   name: "prices",
 *   run: (item: string) => Ledger.observe("catalogue", item)(fetchPrice(item))
 * })
 * ```
 */
export const observe =
  <E = never>(source: string, query: unknown, options?: ObserveOptions<E>): Wrap<E, Ledger> =>
  (work) =>
    recorded({ ...options, kind: "observe", source, query }, work)

/** Options of `perform`. */
export interface PerformOptions<E> extends Partial<Classified<E>> {
  /** Doing it twice is as good as doing it once, so it may be retried. Default false. */
  readonly idempotent?: boolean | undefined
  /**
   * As for `observe`.
   *
   * @experimental
   */
  readonly partial?: ((value: unknown) => string | undefined) | undefined
}

/**
 * Records a write to the world. Once it may have landed it is never repeated, and a task that then fails is escalated.
 *
 * While its outcome is unknown, any query to that source that reads the same is refused, so a model cannot repeat it
 * either. A successful read never makes up for a failed write.
 *
 * @example
 * ```ts
 * import { type Failure, Ledger, Subagent } from "@understudy/core"
 * import type { Effect } from "effect"
 *
 * declare const placeOrder: (item: string) => Effect.Effect<string, Failure.Failure>
 *
 * const buyer = Subagent.make({
 *   name: "buyer",
 *   run: (item: string) => Ledger.perform("orders", item)(placeOrder(item))
 * })
 * ```
 */
export const perform =
  <E = never>(source: string, query: unknown, options?: PerformOptions<E>): Wrap<E, Ledger> =>
  (work) =>
    recorded({ ...options, kind: "perform", source, query }, work)

/** Options of `consult`. */
export interface ConsultOptions<E> extends Partial<Classified<E>> {
  /**
   * The caller has another source for this turn, so the call fails instead of waiting out an outage, or a stated wait
   * of over 10 seconds. Default false.
   *
   * @experimental
   */
  readonly hasFallback?: boolean | undefined
  /**
   * Names the model in the call's span. The span then also shows the `usage`, `cache` and `finish` of a value that has
   * them, as a `Model.Turn` does.
   *
   * @experimental
   */
  readonly model?: { readonly name: string; readonly provider?: string | undefined } | undefined
}

/**
 * Records a model turn, which counts as one turn when it succeeds but is never evidence.
 *
 * @example
 * ```ts
 * import { type Failure, Ledger, Subagent } from "@understudy/core"
 * import type { Effect } from "effect"
 *
 * declare const complete: (prompt: string) => Effect.Effect<string, Failure.Failure>
 *
 * const writer = Subagent.reasoning({
 *   name: "writer",
 *   run: (prompt: string) => Ledger.consult("model", prompt)(complete(prompt))
 * })
 * ```
 */
export const consult =
  <E = never>(source: string, query: unknown, options?: ConsultOptions<E>): Wrap<E, never> =>
  (work) =>
    recorded({ ...options, kind: "consult", source, query }, work)

/**
 * Records the start of a call that is made elsewhere, such as by an agent in another process, and gives a function that
 * records its end. Nothing holds it back. Until it ends it counts as interrupted, and a write as one that may have
 * landed. A failure can be corrected by ending the call again.
 *
 * @example
 * ```ts
 * import { Ledger } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * // Another process has said that it is pushing. Keep `end`, and call it when that process says how the push went.
 * const onPushStarted = Effect.map(Ledger.witness("perform", "git", "push origin main"), (end) => ({ end }))
 * ```
 *
 * @experimental
 */
export const witness = (
  kind: "observe" | "perform",
  source: string,
  query: unknown,
  options?: { readonly idempotent?: boolean | undefined }
): Effect.Effect<(outcome: Either.Either<unknown, Failure>) => Effect.Effect<void>, never, Ledger> =>
  inAttempt("witness", source, (fiber, attempt) => Witness.witness(fiber, attempt, { ...options, kind, source, query }))

/**
 * Waits for a limit that you keep yourself, such as an allowance of tokens. Like a wait for a source's pace, it is not
 * silence, spends none of the `timeout` and frees the attempt's slot, which it then waits to have back.
 *
 * @example
 * ```ts
 * import { Ledger } from "@understudy/core"
 * import type { Effect } from "effect"
 *
 * declare const untilSeatIsFree: Effect.Effect<void>
 *
 * const wait = Ledger.waitFor("the licence server")(untilSeatIsFree)
 * ```
 *
 * @experimental
 */
export const waitFor =
  (source: string) =>
  <A, E, R>(wait: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    withFiber((fiber) => {
      check.text("Ledger.waitFor", "the source", source)
      const attempt = currentAttempt.of(fiber)
      if (!attempt) return wait
      const { key, services } = attempt.spec
      const detail = toSafeText(source, attempt.secrets)
      services.emit?.({ _tag: "Waiting", key, on: "circuit", detail, paced: true })
      const ended = Effect.sync(() => {
        if (!attempt.stopped) services.emit?.({ _tag: "Waiting", key, on: "nothing", detail })
      })
      return Effect.ensuring(attempt.activity.waiting("source", OpenCall.around(fiber), wait), ended)
    })

/** One read of a `gather`. */
export interface Read<A, E, R> {
  readonly source: string
  readonly query: unknown
  readonly read: Effect.Effect<A, E | Failure, R>
}

/** What one read found. */
export interface Gathered<A> {
  readonly source: string
  readonly query: string
  readonly value: A
}

/**
 * Makes several reads side by side, 8 at a time by default. Each success becomes a finding and is returned, in order. A
 * failure stops no other read, and the audit holds it against the subagent's value unless it is waived.
 *
 * @example
 * ```ts
 * import { type Failure, Ledger, Subagent } from "@understudy/core"
 * import type { Effect } from "effect"
 *
 * declare const search: (site: string, topic: string) => Effect.Effect<string, Failure.Failure>
 *
 * const research = Subagent.make({
 *   name: "research",
 *   run: (topic: string) =>
 *     Ledger.gather(["news", "papers"].map((source) => ({ source, query: topic, read: search(source, topic) })))
 * })
 * ```
 */
export const gather = <A, R, E = never>(
  reads: Iterable<Read<A, NoInfer<E>, R>>,
  options?: ObserveOptions<E> & { readonly concurrency?: number | undefined }
): Effect.Effect<Array<Gathered<A>>, never, R | Ledger> =>
  withAttempt((attempt) => {
    const concurrency = check.count("Ledger.gather", "concurrency", options?.concurrency) ?? 8
    const safe = (text: unknown): string => toSafeText(text, attempt?.secrets)
    const one = ({ source, query, read }: Read<A, E, R>): Effect.Effect<Gathered<A>, Failure, R | Ledger> =>
      observe(
        source,
        query,
        options
      )(read).pipe(
        Effect.map((value) => ({ source: safe(source), query: safe(query), value })),
        Effect.tap(finding)
      )
    return Effect.map(Effect.partition(reads, one, { concurrency }), ([, gathered]) => gathered)
  })

/** Outside an attempt there is nothing to note, so shared code can call these anywhere. */
const note = (write: (attempt: RunningAttempt) => void): Effect.Effect<void> =>
  withAttempt((attempt) => {
    if (attempt) write(attempt)
    return Effect.void
  })

/** A call that has such a note inside it has done part of its work, and is not simply made again. */
const noteWork = (write: (attempt: RunningAttempt) => void): Effect.Effect<void> =>
  withFiber((fiber) => {
    for (const open of OpenCall.around(fiber)) open.noteWork()
    return note(write)
  })

/**
 * Keeps a piece of work, so that it is reported even if the attempt fails. One of the form `{ remark: text }` is
 * something that a model said on the way, and a report gives it beside a result too.
 *
 * @example
 * ```ts
 * import { type Failure, Ledger } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const fetchPage: (url: string) => Effect.Effect<string, Failure.Failure>
 *
 * const read = (url: string) =>
 *   Ledger.observe("web", url)(fetchPage(url)).pipe(Effect.tap((text) => Ledger.finding({ url, text })))
 * ```
 */
export const finding = (found: unknown): Effect.Effect<void> => noteWork((attempt) => attempt.addFinding(found))

/**
 * Says how far the work has come. A value returned short of the total is not delivered.
 *
 * @example
 * ```ts
 * import { Ledger } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const review: (file: string) => Effect.Effect<string>
 *
 * const reviewAll = (files: ReadonlyArray<string>) =>
 *   Effect.forEach(files, (file, at) => Effect.tap(review(file), () => Ledger.progress(at + 1, files.length)))
 * ```
 */
export const progress = (done: number, total: number): Effect.Effect<void> =>
  (done > 0 ? noteWork : note)((attempt) => attempt.setProgress(done, total))

/**
 * Adds to what the attempt has spent. `tokens` defaults to input plus output. `consult` counts its own turn.
 *
 * @example
 * ```ts
 * import { Ledger } from "@understudy/core"
 *
 * const noteSpending = Ledger.usage({ inputTokens: 1_200, outputTokens: 300, cost: 0.004 })
 * ```
 */
export const usage = (spent: Partial<Usage>): Effect.Effect<void> => note((attempt) => attempt.reportUsage(spent))

/**
 * Saves state that a later attempt can go on from, as `previous[i].checkpoint`. Reports never show it.
 *
 * @example
 * ```ts
 * import { type Failure, Ledger, Subagent } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const copyPage: (page: number) => Effect.Effect<void, Failure.Failure>
 *
 * const copier = Subagent.make({
 *   name: "copier",
 *   run: (pages: number, { previous }) =>
 *     Effect.gen(function* () {
 *       for (let page = Number(previous.at(-1)?.checkpoint ?? 0); page < pages; page++) {
 *         yield* Ledger.perform("archive", page, { idempotent: true })(copyPage(page))
 *         yield* Ledger.checkpoint(page + 1)
 *       }
 *     })
 * })
 * ```
 */
export const checkpoint = (state: unknown): Effect.Effect<void> => noteWork((attempt) => attempt.saveCheckpoint(state))

/**
 * Adds to the subagent's `secrets` in this attempt, for a credential that is known only as it runs.
 *
 * Call it before the secret is used. It is masked in what the attempt has recorded so far too, nested tasks included.
 * It is not masked in the task's prompt, in events, spans and stores that it has reached already, or where a part of it
 * is left in text that was cut short or masked by form. A retry finds it masked in `previous`, checkpoints included, so
 * each attempt fetches and declares it anew.
 *
 * @example
 * ```ts
 * import { Ledger } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const fetchToken: Effect.Effect<string>
 *
 * const token = Effect.tap(fetchToken, (value) => Ledger.secrets([value]))
 * ```
 *
 * @experimental
 */
export const secrets = (declared: ReadonlyArray<Secret>): Effect.Effect<void> =>
  note((attempt) => attempt.addSecrets(declared))

/**
 * Says, as an attempt ends, that it could have written and did not. The report then says "made no write", unless the
 * task's ledger shows one.
 *
 * @experimental
 */
export const madeNoWrite: Effect.Effect<void> = note(({ ledger }) => ledger.noteNoWrite())

/**
 * A sign of life, which keeps `idleTimeout` away. Every other function here is one too.
 *
 * @example
 * ```ts
 * import { Ledger } from "@understudy/core"
 * import { Stream } from "effect"
 *
 * declare const logLines: Stream.Stream<string>
 *
 * const follow = Stream.runForEach(logLines, () => Ledger.heartbeat)
 * ```
 */
export const heartbeat: Effect.Effect<void> = note((attempt) => attempt.supervisor.heartbeat())

/**
 * Declares that calls which have failed do not matter, for a reason that the report shows. Without a query it covers
 * every miss on the source so far. The source of a nested task is its key.
 *
 * @example
 * ```ts
 * import { type Failure, Ledger } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const fetchFrom: (source: string) => Effect.Effect<number, Failure.Failure>
 *
 * const price = Ledger.observe(
 *   "primary",
 *   "tea"
 * )(fetchFrom("primary")).pipe(
 *   Effect.catchTag("TransientError", () =>
 *     Effect.gen(function* () {
 *       yield* Ledger.waive({ source: "primary" }, "The mirror has the same data")
 *       return yield* Ledger.observe("mirror", "tea")(fetchFrom("mirror"))
 *     })
 *   )
 * )
 * ```
 */
export const waive = (
  miss: { readonly source: string; readonly query?: unknown },
  reason: string
): Effect.Effect<void> =>
  note(({ ledger, secrets }) => {
    const source = toSafeText(miss.source, secrets)
    const keysFor = (query: unknown): Waived => {
      const text = toText(query)
      return { ...keysOf("observe", miss.source, query, text), shown: identify(source, toSafeText(text, secrets)) }
    }
    const why = toSafeText(check.text("Ledger.waive", "the reason", reason), secrets)
    ledger.waive(source, miss.query === undefined ? undefined : keysFor(miss.query), why)
  })

/**
 * Waives failed calls that were made inside a call which has just ended: each one that `reasonFor` gives a reason for.
 * It is for the author of a model loop, whose tools may make ledger calls of their own.
 *
 * If the outer call failed, they are its own. If it succeeded, they are those that it corrects: an earlier call to its
 * source returned with nothing but failures inside, from sources that have now answered.
 *
 * @example
 * ```ts
 * import { Ledger } from "@understudy/core"
 *
 * const afterTool = (tool: string, args: unknown) =>
 *   Ledger.waiveInside({ source: tool, query: args }, ({ failure }) =>
 *     failure?.reason === "not_found" ? "The model was told that it does not exist" : undefined
 *   )
 * ```
 *
 * @experimental
 */
export const waiveInside = (
  outer: { readonly source: string; readonly query: unknown },
  reasonFor: (miss: Call) => string | undefined
): Effect.Effect<void> =>
  note(({ ledger, secrets }) =>
    ledger.waiveInside(identify(outer.source, outer.query), (miss) => {
      const reason = reasonFor(miss)
      return reason ? toSafeText(reason, secrets) : undefined
    })
  )

/**
 * Gives a value together with the calls behind it that gave only a part, including those of nested tasks. It records
 * nothing, and is for the author of a model loop, to tell the model that a tool's result is not the whole.
 *
 * @example
 * ```ts
 * import { Ledger } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const runTool: Effect.Effect<string>
 *
 * const forModel = Effect.map(Ledger.withParts(runTool), ([text, parts]) =>
 *   parts.length === 0 ? text : `${text}\n(This is only a part.)`
 * )
 * ```
 *
 * @experimental
 */
export const withParts: <A, E, R>(
  work: Effect.Effect<A, E, R>
) => Effect.Effect<readonly [value: A, parts: ReadonlyArray<Call>], E, R> = Parts.withParts
