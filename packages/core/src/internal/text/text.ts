/** Turns any value into JSON data or text, masked or as it is, without ever throwing. */
import * as Redact from "../../Redact.js"
import { type Json, type Writer, writeJson } from "./json.js"
import { fullMasker, maskNames, remembering } from "./mask/masker.js"
import { MASK } from "./mask/spans.js"

export type { Json }
export { withoutSecrets } from "./mask/value.js"

/** The longest prompt, query, message or finding that is kept. */
const MAX_TEXT = 16_000

/** Cuts text to a length, and says how much was dropped, counting what an earlier cut dropped. */
export const clip = (text: string, max: number = MAX_TEXT): string => {
  if (text.length <= max) return text
  const [note = "", earlier = 0] = /… \[(\d+) more characters\]$/.exec(text.slice(-40)) ?? []
  const whole = text.slice(0, text.length - note.length)
  const kept = whole.slice(0, max).replace(/[\uD800-\uDBFF]$/, "")
  return `${kept}… [${whole.length - kept.length + Number(earlier)} more characters]`
}

/**
 * Gives JSON data for any value. `onString` sees each string, with the name of the field that holds it.
 *
 * @example
 * ```ts
 * import { Redact, UnsafeJournal } from "@understudy/core"
 *
 * declare const checkpoint: unknown
 *
 * const stored = JSON.stringify(UnsafeJournal.toJson(checkpoint, (text) => Redact.text(text)))
 * ```
 */
export const toJson = (root: unknown, onString: (text: string, field: string) => string = (text) => text): Json =>
  writeJson(root, { string: onString })

/** JSON data with credentials masked, in names too, and long strings cut. */
export const toSafeJson = (value: unknown, secrets: ReadonlyArray<Redact.Secret> = []): Json => {
  if (typeof value === "string") return toSafeText(value, secrets)
  const mask = fullMasker(secrets)
  const safe = remembering((text) => clip(mask(text)))
  return writeJson(value, {
    string: (text, field) => (Redact.isSecretName(field) ? MASK : safe(text)),
    names: (names) => maskNames(names, safe),
    scalar: secrets.length > 0 ? safe : undefined
  })
}

/** The longest string that V8 can make. */
const MAX_STRING = 2 ** 29 - 24

/**
 * JSON data whose strings and names have at most `room` characters in all, and whether that was enough. One that does
 * not fit is left out whole, since a cut could leave half a credential.
 */
const jsonWithin = (
  value: unknown,
  room: number,
  object?: Writer["object"]
): { readonly json: Json; readonly isWhole: boolean } => {
  let isWhole = true
  const fit = (text: string): string => {
    if (text.length > room) {
      isWhole = false
      return `[${text.length} characters]`
    }
    room -= text.length
    return text
  }
  const json = writeJson(value, { string: fit, names: (names) => names.map(fit), object })
  return { json, isWhole }
}

const stringify = (json: Json): string | undefined => {
  try {
    return typeof json === "string" ? json : JSON.stringify(json)
  } catch {
    return undefined
  }
}

/** A string as it is, and anything else as JSON. JSON that would be too long for a string keeps only its start. */
export const toText = (value: unknown): string => toTextWith(value)

/** The same, with some objects replaced first. */
export const toTextWith = (value: unknown, object?: Writer["object"]): string => {
  if (typeof value === "string") return value
  if (typeof value === "number") return String(value)
  if (value === undefined) return ""
  const { json, isWhole } = jsonWithin(value, MAX_STRING, object)
  return (isWhole ? stringify(json) : undefined) ?? stringify(jsonWithin(value, MAX_TEXT).json) ?? "[too large]"
}

/** Masks before cutting, so that a cut cannot leave half a credential. */
export const toSafeText = (value: unknown, secrets: ReadonlyArray<Redact.Secret> = []): string =>
  clip(Redact.text(toText(value), secrets))

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`
