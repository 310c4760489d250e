/** Turns any value into JSON data or text, without ever throwing. */
import * as Predicate from "effect/Predicate"
import * as Redact from "../Redact.js"

export type Json = null | boolean | number | string | ReadonlyArray<Json> | { readonly [key: string]: Json }

const MAX_DEPTH = 100

/** Bounds the work on an object graph that shares its parts many times over. */
const MAX_OBJECTS = 1_000_000

/** The longest prompt, query, message or finding that is kept. */
export const MAX_TEXT = 16_000

/** Cuts text to a length, and says how much was dropped, counting what an earlier cut dropped. */
export const clip = (text: string, max: number = MAX_TEXT): string => {
  if (text.length <= max) return text
  const [note = "", earlier = 0] = /… \[(\d+) more characters\]$/.exec(text.slice(-40)) ?? []
  const whole = text.slice(0, text.length - note.length)
  const kept = whole.slice(0, max).replace(/[\uD800-\uDBFF]$/, "")
  return `${kept}… [${whole.length - kept.length + Number(earlier)} more characters]`
}

/** JSON data for a value. `onString` sees each string, with the name of the field that holds it. */
export const toJson = (root: unknown, onString: (text: string, field: string) => string = (text) => text): Json => {
  const ancestors: Array<object> = []
  let objects = 0

  const contents = (value: object, field: string): Json => {
    if (Predicate.isError(value)) return visit({ name: value.name, message: value.message }, field)
    if (Predicate.hasProperty(value, "toJSON") && typeof value.toJSON === "function") {
      return visit((value.toJSON as () => unknown)(), field)
    }
    if (Array.isArray(value) || value instanceof Set || value instanceof Map || value instanceof Uint8Array) {
      return Array.from<unknown, Json>(value, (item) => visit(item, field))
    }
    if (value instanceof RegExp || value instanceof URLSearchParams) return visit(value.toString(), field)
    const fields = Object.entries(value).filter(([, item]) => item !== undefined)
    return Object.fromEntries(fields.map(([name, item]) => [name, visit(item, name)]))
  }

  const visit = (value: unknown, field: string): Json => {
    if (typeof value === "string") return onString(value, field)
    if (typeof value === "boolean") return value
    if (typeof value === "number") return Number.isFinite(value) ? value : String(value)
    if (typeof value === "bigint" || typeof value === "symbol") return value.toString()
    if (typeof value === "function") return "[function]"
    if (!Predicate.isObject(value)) return null
    if (ancestors.includes(value)) return "[circular]"
    if (ancestors.length >= MAX_DEPTH) return "[too deep]"
    if (++objects > MAX_OBJECTS) return "[too large]"
    ancestors.push(value)
    try {
      return contents(value, field)
    } catch {
      return "[unreadable]"
    } finally {
      ancestors.pop()
    }
  }

  return visit(root, "")
}

/** JSON data with credentials masked and long strings cut. */
export const toSafeJson = (value: unknown, secrets: ReadonlyArray<Redact.Secret> = []): Json =>
  toJson(value, (text, field) => (Redact.isSecretName(field) ? "[redacted]" : toSafeText(text, secrets)))

/** A string as it is, and anything else as JSON. */
export const toText = (value: unknown): string => {
  if (typeof value === "string") return value
  if (typeof value === "number") return String(value)
  if (value === undefined) return ""
  const json = toJson(value)
  return typeof json === "string" ? json : JSON.stringify(json)
}

/** Masks before cutting, so that a cut cannot leave half a credential. */
export const toSafeText = (value: unknown, secrets: ReadonlyArray<Redact.Secret> = []): string =>
  clip(Redact.text(toText(value), secrets))

/** The value itself, unless it holds one of these secrets: then JSON data with them masked. */
export const withoutSecrets = (value: unknown, secrets: ReadonlyArray<Redact.Secret>): unknown => {
  if (secrets.length === 0) return value
  const text = toText(value)
  return Redact.known(text, secrets) === text ? value : toJson(value, (part) => Redact.known(part, secrets))
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`
