import * as Struct from "effect/Struct"

export * from "effect/Struct"

export const omit = <S extends object, const Keys extends ReadonlyArray<keyof S>>(
  struct: S,
  ...keys: Keys
): Struct.Simplify<Omit<S, Keys[number]>> => Struct.omit(struct, keys)
