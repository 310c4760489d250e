/** Checks of the options that every kind of process has. */
import * as Arr from "effect/Array"
import * as Predicate from "effect/Predicate"
import * as Redacted from "effect/Redacted"
import { reject } from "../check.js"
import type { Env } from "./launch.js"

export const isStrings = (value: unknown): value is Array<string> =>
  Arr.isArray(value) && value.every(Predicate.isString)

export const argv = (where: string, command: unknown): Arr.NonEmptyReadonlyArray<string> =>
  isStrings(command) && Arr.isNonEmptyArray(command) && command[0] !== ""
    ? command
    : reject(where, `command must be a list of strings that starts with the program, such as ["ls", "-l"]`)

export const env = (where: string, variables: Env = {}): void => {
  for (const [name, value] of Object.entries(variables)) {
    const isValid = value === undefined || Predicate.isString(value) || Redacted.isRedacted(value)
    if (!isValid) reject(where, `env.${name} must be a string or a Redacted one`)
  }
}
