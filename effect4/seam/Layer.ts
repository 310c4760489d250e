import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Native from "effect/Layer"

export * from "effect/Layer"
export {
  effect as scoped,
  effectContext as scopedContext,
  effectDiscard as scopedDiscard,
  unwrap as unwrapEffect
} from "effect/Layer"

export type Layer<A, E = never, R = never> = Native.Layer<A, E, R>

export declare namespace Layer {
  type Success<L extends Native.Any> = Native.Success<L>
}

export const fail = <E>(error: E): Native.Layer<unknown, E> => Native.effectContext(Effect.fail(error))

export const map = <A, B, E, R>(
  layer: Native.Layer<A, E, R>,
  f: (context: Context.Context<A>) => Context.Context<B>
): Native.Layer<B, E, R> => Native.flatMap(layer, (context) => Native.succeedContext(f(context)))
