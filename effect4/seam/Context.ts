import * as Context from "effect/Context"

export * from "effect/Context"

export type Tag<I, S> = Context.Key<I, S>

export const Tag =
  <const Id extends string>(id: Id) =>
  <Self, Shape>(): Context.ServiceClass<Self, Id, Shape> =>
    Context.Service<Self, Shape>()(id)

/** A reference has no identifier on Effect 4, so `_Self` only takes the argument that Effect 3 needs. */
// eslint-disable-next-line @typescript-eslint/no-unused-vars
export const Reference = <_Self>(): typeof Context.Reference => Context.Reference
