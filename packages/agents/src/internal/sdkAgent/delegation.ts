/** A delegation for a loop that is written with promises. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Delegation from "../../Delegation.js"
import { reject } from "../check.js"

/** `layer` must be given if the specialists or the policy need anything. */
type Provides<R> = [R] extends [never]
  ? { readonly layer?: Layer.Layer<never, unknown> | undefined }
  : {
      /** What the specialists need, such as `FetchHttpClient.layer`. It is built for each call of the tool. */
      readonly layer: Layer.Layer<R, unknown>
    }

/**
 * The specialists and their limits.
 *
 * @experimental
 */
export type DelegationOptions<S extends Delegation.Specialist<unknown>, RPolicy = never> = Delegation.Options<
  S,
  RPolicy
> &
  NoInfer<Provides<Delegation.Needs<S> | RPolicy>>

/**
 * The tool, and its memory of one conversation.
 *
 * @experimental
 */
export interface DelegationTool<Tool> {
  readonly tool: Tool
  /** Every task so far, also after an abort. It waits for calls that are under way. */
  readonly report: () => Promise<Delegation.Delegated>
  /** The attribution and the coverage note in Markdown, for you to add to the model's answer. */
  readonly note: () => Promise<string>
}

/** What an SDK's tool is made from. */
export interface Parts extends Pick<Delegation.Delegation, "name" | "description" | "parameters"> {
  readonly execute: (args: unknown, signal: AbortSignal | undefined) => Promise<string>
}

const toPromise = async <A>(effect: Effect.Effect<A, unknown>, signal?: AbortSignal): Promise<A> => {
  signal?.throwIfAborted()
  const exit = await Effect.runPromiseExit(effect, signal && { signal })
  if (Exit.isSuccess(exit)) return exit.value
  signal?.throwIfAborted()
  throw Cause.originalError(Cause.squash(exit.cause))
}

export const delegationTool = async <Tool>(
  where: string,
  options: Delegation.Options<Delegation.Specialist<unknown>, unknown> & Provides<never>,
  toTool: (parts: Parts) => Tool
): Promise<DelegationTool<Tool>> => {
  const { layer = Layer.empty } = options
  if (!Layer.isLayer(layer)) reject(where, "layer must be a Layer, such as FetchHttpClient.layer")
  // The callers' signatures have checked that the layer has what is needed, and only `handle` needs it.
  const { handle, report, note, ...heading } = await toPromise(
    Delegation.make(options) as Effect.Effect<Delegation.Delegation>
  )
  const execute: Parts["execute"] = async (args, signal) =>
    (await toPromise(Effect.provide(handle(args), layer), signal)).text
  return { tool: toTool({ ...heading, execute }), report: () => toPromise(report), note: () => toPromise(note) }
}
