/** Fills `{input}` in the settings of an agent. It makes one pass, so what is put in is never read for further names. */
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { replaceTokens } from "./jsonTokens.js"

export const INPUT = "{input}"

/** Text as it is, and any other value as JSON. */
export const toText = (value: unknown): string => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""))

/** Puts an agent's input in a template. */
export const fill = (template: string, input: string): string => template.split(INPUT).join(input)

/** Puts an agent's input in every string of some data. */
export const fillData = (template: unknown, input: string): unknown => {
  if (typeof template === "string") return fill(template, input)
  if (Array.isArray(template)) return template.map((item) => fillData(item, input))
  if (!Predicate.isRecord(template)) return template
  return Object.fromEntries(Object.entries(template).map(([key, value]) => [key, fillData(value, input)]))
}

export const parseJson: (text: string) => Option.Option<unknown> = Schema.decodeOption(Schema.parseJson())

/**
 * Puts an agent's input in JSON text, so that it cannot add a field. Outside quotes it is one value: itself if it is
 * JSON, and otherwise a string.
 */
export const fillJson = (template: string, input: string): string => {
  const quoted = JSON.stringify(input)
  return replaceTokens(template, /"[^"]*"|\{input\}/g, (token) => {
    if (token !== INPUT) return fill(token, quoted.slice(1, -1))
    return Option.isSome(parseJson(input)) ? input : quoted
  })
}

export const usesInput = (template: unknown): boolean => toText(template).includes(INPUT)
