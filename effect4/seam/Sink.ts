import * as Sink from "effect/Sink"

export * from "effect/Sink"

export const foldLeft = <S, In>(initial: S, f: (state: S, input: In) => S): Sink.Sink<S, In> =>
  Sink.reduce(() => initial, f)
