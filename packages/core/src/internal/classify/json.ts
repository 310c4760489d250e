/** Reads values of unknown shape. */
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"

const attempt = Option.liftThrowable((text: string): unknown => JSON.parse(text))

/** The object, array or string that a text spells in JSON, if any. */
export const parse = (text: string): unknown =>
  /^\s*[[{"]/.test(text) ? Option.getOrUndefined(attempt(text)) : undefined

/** The value at a path. A missing step or a getter that throws gives `undefined`. */
export const at = (value: unknown, ...path: ReadonlyArray<string | number>): unknown => {
  try {
    return path.reduce(
      (parent, key): unknown => (Predicate.isObject(parent) ? Reflect.get(parent, key) : undefined),
      value
    )
  } catch {
    return undefined
  }
}

/** The string at a path, or an empty one. */
export const textAt = (value: unknown, ...path: ReadonlyArray<string | number>): string => {
  const found = at(value, ...path)
  return typeof found === "string" ? found : ""
}

/** The items at a path, or none. */
export const listAt = (value: unknown, ...path: ReadonlyArray<string | number>): ReadonlyArray<unknown> => {
  const found = at(value, ...path)
  return Array.isArray(found) ? found : []
}

/** The status that a number or its digits stand for, if it is that of an error. */
export const errorStatus = (value: unknown): number | undefined =>
  (typeof value === "number" || typeof value === "string") && /^[45]\d\d$/.test(String(value))
    ? Number(value)
    : undefined
