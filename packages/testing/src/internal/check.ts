/** Checks of options. Each throws an error that names the function, the option and the fix. */
import * as Duration from "effect/Duration"
import * as Inspectable from "effect/Inspectable"
import * as Option from "effect/Option"

/** A value as one short line. */
export const show = (value: unknown): string => {
  const text = typeof value === "string" ? JSON.stringify(value) : Inspectable.toStringUnknown(value, 0)
  return text.length > 200 ? `${text.slice(0, 200)}...` : text
}

export const reject = (where: string, problem: string): never => {
  throw new TypeError(`${where}: ${problem}`)
}

export const count = (where: string, name: string, value: number, least: number): number =>
  Number.isSafeInteger(value) && value >= least
    ? value
    : reject(where, `${name} must be a whole number of at least ${least}, but is ${show(value)}`)

/** Milliseconds. Effect 3 takes a negative duration for zero, and so does this on Effect 4. */
export const duration = (where: string, name: string, input: unknown): number =>
  Duration.decodeUnknown(input).pipe(
    Option.filter(Duration.isFinite),
    Option.map((decoded) => Math.max(0, Duration.toMillis(decoded))),
    Option.getOrElse(() => reject(where, `${name} must be a duration, such as "2 seconds", but is ${show(input)}`))
  )
