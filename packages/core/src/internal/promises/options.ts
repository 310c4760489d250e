/** Turns the options of `Promises` into services. */
import * as Arr from "effect/Array"
import * as Context from "effect/Context"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Predicate from "effect/Predicate"
import * as Approval from "../../Approval.js"
import * as check from "../definition/check.js"
import { CurrentListener, type RunEvent } from "../fanout/events.js"
import { withAudience } from "../live/audience.js"
import type { LiveEvent } from "../live/events.js"
import { fromDefect } from "../text/failures.js"
import { toSafeText } from "../text/text.js"

type AnyLayer = Layer.Layer<never, unknown>

export type Layers = AnyLayer | ReadonlyArray<AnyLayer>

/** What `run`, `call` and `stream` all take. */
export interface Options<L extends Layers = Layers> {
  /** Stops the work. */
  readonly signal?: AbortSignal | undefined
  /**
   * What the subagents need, such as `FetchHttpClient.layer` or `NodeContext.layer`, or a list of such layers. It is
   * built for this run and closed after it.
   */
  readonly layer?: L | undefined
  /** Called with each event as it happens. The run does not wait for it, and only logs its first error. */
  readonly onEvent?: ((event: RunEvent) => unknown) | undefined
  /**
   * The same for agents' text as it arrives, and their tool calls and results. See `Live`.
   *
   * @experimental
   */
  readonly onLive?: ((event: LiveEvent) => unknown) | undefined
  /**
   * Puts a question to a person. Only `true` is a yes, and without this option every answer is no. Its `signal` is
   * aborted when the answer is no longer wanted.
   */
  readonly ask?:
    | ((question: Approval.Question, context: { readonly signal: AbortSignal }) => boolean | PromiseLike<boolean>)
    | undefined
  /** No answer within this time is a no. Default 15 minutes. */
  readonly askTimeout?: Duration.DurationInput | undefined
}

type Provided<L> =
  L extends ReadonlyArray<infer One> ? Provided<One> : L extends AnyLayer ? Layer.Layer.Success<L> : never

/**
 * Nothing has this type while a service is lacking, so the compiler's message says what to do. Layers that are not yet
 * known pass, since the compiler checks the tasks once before it has inferred a layer that is written inline.
 */
export type MustProvide<L, Needs> = Layers extends L
  ? unknown
  : [Exclude<Needs, Provided<L>>] extends [never]
    ? unknown
    : { readonly "pass a layer option that provides": Exclude<Needs, Provided<L>> }

/** The options, which must be given with a layer if a service is needed. */
export type Given<O, Needs> = [Needs] extends [never] ? [options?: O] : [options: O & { readonly layer: Layers }]

const isSignal = (value: unknown): boolean =>
  Predicate.hasProperty(value, "aborted") && Predicate.hasProperty(value, "addEventListener")

const aborted = (signal: AbortSignal): Effect.Effect<void> =>
  Effect.async((resume) => {
    const onAbort = (): void => resume(Effect.void)
    if (signal.aborted) return onAbort()
    signal.addEventListener("abort", onAbort, { once: true })
    return Effect.sync(() => signal.removeEventListener("abort", onAbort))
  })

const warn = (what: string, error: unknown): Effect.Effect<void> =>
  Effect.logWarning(`${what}: ${toSafeText(fromDefect(error).message)}`)

/** A listener never changes an outcome, so its errors go no further than the log. */
const guarded = <E>(name: string, listener: (event: E) => unknown): ((event: E) => void) => {
  let hasWarned = false
  const onError = (error: unknown): void => {
    if (!hasWarned) Effect.runFork(warn(`${name} threw, and the run goes on`, error))
    hasWarned = true
  }
  return (event) => void new Promise((resolve) => resolve(listener(event))).catch(onError)
}

const asking = (where: string, ask: NonNullable<Options["ask"]>, timeout: number | undefined): AnyLayer =>
  Approval.layer(
    (question) =>
      Effect.promise((signal) => Promise.resolve(ask(question, { signal }))).pipe(
        Effect.catchAllDefect((error) => Effect.as(warn(`${where}: ask threw, which counts as a no`, error), false))
      ),
    { timeout }
  )

/** Once the signal is aborted no task starts, so nothing needs a layer that is still being built. */
const unlessAborted = (layer: AnyLayer, signal: AbortSignal): AnyLayer =>
  Layer.scopedContext(Effect.raceFirst(Layer.build(layer), Effect.as(aborted(signal), Context.empty())))

export interface SetUp {
  readonly stopWhen: Effect.Effect<void> | undefined
  readonly services: AnyLayer
}

/** Throws if an option is invalid. */
export const setUp = (where: string, options: Options = {}): SetUp => {
  if (!Predicate.isRecord(options) || isSignal(options))
    check.reject(where, "the options must be an object, as in { signal }")
  const { signal, layer = [] } = options
  if (signal !== undefined && !isSignal(signal)) {
    check.reject(where, "signal must be an AbortSignal, such as controller.signal")
  }
  if ("stopWhen" in options) check.reject(where, "there is no stopWhen here. Pass a signal")
  const own: ReadonlyArray<AnyLayer> = Arr.ensure(layer as AnyLayer) // Or a list of them, which stays as it is.
  if (!own.every(Layer.isLayer))
    check.reject(where, "layer must be a Layer or a list of them, such as FetchHttpClient.layer")
  const onEvent = check.callback(where, "onEvent", options.onEvent)
  const onLive = check.callback(where, "onLive", options.onLive)
  const ask = check.callback(where, "ask", options.ask)
  const timeout = check.duration(where, "askTimeout", options.askTimeout)
  const added = [
    onEvent && Layer.succeed(CurrentListener, guarded(`${where}: onEvent`, onEvent)),
    ask && asking(where, ask, timeout)
  ]
  const given = Layer.mergeAll(Layer.empty, ...own)
  const services = Layer.mergeAll(
    signal ? unlessAborted(given, signal) : given,
    ...added.filter(Predicate.isNotUndefined)
  )
  return {
    stopWhen: signal && aborted(signal),
    services: onLive
      ? Layer.map(services, (context) => withAudience(context, guarded(`${where}: onLive`, onLive)))
      : services
  }
}
