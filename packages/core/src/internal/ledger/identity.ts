/** Tells whether two queries are the same one. Their text cannot: any two `Blob`s both read `{}`. */
import * as Hash from "effect/Hash"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Redacted from "effect/Redacted"
import { type Json, toJson, toText } from "../text/text.js"

const MAX_DEPTH = 100
const MAX_OBJECTS = 1_000_000
const MAX_ITEMS = 10_000_000

const serials = new WeakMap<WeakKey, number>()
let nextSerial = 0

/** An object whose contents cannot all be read is the same only as itself. */
const byReference = (value: WeakKey): string => {
  if (!serials.has(value)) serials.set(value, nextSerial++)
  return `#${serials.get(value)}`
}

/** A `#private` field in a class's source, or one that a compiler has turned into a `WeakMap`, or a native class. */
const HIDDEN_FIELD = /#\w|\.set\(this,|private\w*\(this,|\[native code\]/i

const hidesState = new WeakMap<object, boolean>()

/** Effect 4 marks each class of a schema with a getter, which only gives its own name. */
const isHidingGetter = ([name, field]: readonly [string, PropertyDescriptor]): boolean =>
  field.get !== undefined && !name.startsWith("~effect/")

/** Whether instances may hold more than their own fields: behind a getter, in a `#private` field, or natively. */
const isOpaque = (prototype: object | null): boolean => {
  if (prototype === null || Object.getPrototypeOf(prototype) === null) return false
  const hides =
    hidesState.get(prototype) ??
    (Object.entries(Object.getOwnPropertyDescriptors(prototype)).some(isHidingGetter) ||
      (Object.hasOwn(prototype, "constructor") && HIDDEN_FIELD.test(String(prototype.constructor))) ||
      isOpaque(Object.getPrototypeOf(prototype) as object | null))
  hidesState.set(prototype, hides)
  return hides
}

/** Symbols count as names. What a class does not enumerate, and the hash that Effect caches, is bookkeeping. */
const fieldsOf = (value: object, isPlain: boolean): ReadonlyArray<readonly [PropertyKey, unknown]> =>
  Reflect.ownKeys(value)
    .filter((name) => name !== Hash.symbol && (isPlain || Object.prototype.propertyIsEnumerable.call(value, name)))
    .map((name) => [name, Reflect.get(value, name) as unknown] as const)
    .filter(([, field]) => field !== undefined)

const bytesOf = (value: ArrayBuffer | ArrayBufferView): Uint8Array =>
  ArrayBuffer.isView(value) ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : new Uint8Array(value)

/**
 * Text that is equal for two values only if they are alike in every part. It holds any credential that the value holds,
 * so it must never be shown or stored.
 */
export const identityOf = (root: unknown): string => {
  const ancestors: Array<object> = []
  let objects = 0
  let items = 0

  const contents = (value: object): string => {
    if (Array.isArray(value))
      return (items += value.length) > MAX_ITEMS ? byReference(value) : `[${Array.from(value, visit).join()}]`
    // A signal says when to stop asking, and nothing of what is asked.
    if (value instanceof AbortSignal) return "AbortSignal"
    if (Redacted.isRedacted(value)) return `Redacted(${visit(Redacted.value(value))})`
    if (Option.isOption(value)) return `Option${visit(Option.toArray(value))}`
    if (value instanceof Set || value instanceof Map) return `${value.constructor.name}${visit([...value])}`
    if (value instanceof RegExp || value instanceof URLSearchParams) return `(${visit(value.toString())})`
    if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) {
      return `${value.constructor.name}(${visit(new TextDecoder("latin1").decode(bytesOf(value)))})`
    }
    const prototype = Object.getPrototypeOf(value) as object | null
    const isPlain = prototype === null || Object.getPrototypeOf(prototype) === null
    const kind = isPlain ? "" : byReference(prototype)
    const fields = fieldsOf(value, isPlain)
    const own = `${kind}{${fields.map(([name, field]) => `${visit(name)}:${visit(field)}`).join()}}`
    if (isPlain || (fields.length > 0 && !isOpaque(prototype))) return own
    // A class such as `Date` or `URL` says what it holds through `toJSON`.
    if (!Predicate.hasProperty(value, "toJSON") || !Predicate.isFunction(value.toJSON)) return byReference(value)
    return `${kind}(${visit((value.toJSON as () => unknown)())})`
  }

  const visit = (value: unknown): string => {
    if (typeof value === "string") return `${value.length}"${value}`
    if (typeof value === "function") return byReference(value)
    if (typeof value === "symbol" && Symbol.keyFor(value) === undefined) return byReference(value)
    if (typeof value === "bigint") return `${value}n`
    if (!Predicate.isObject(value)) return String(value)
    if (ancestors.includes(value)) return `^${ancestors.indexOf(value)}`
    if (ancestors.length >= MAX_DEPTH || ++objects > MAX_OBJECTS) return byReference(value)
    ancestors.push(value)
    try {
      return contents(value)
    } catch {
      return byReference(value)
    } finally {
      ancestors.pop()
    }
  }

  return visit(root)
}

/** The identity of a call: its source and its query. */
export const identify = (source: string, query: unknown): string => `${source.length}"${source}${identityOf(query)}`

/** Only a success of the same sort makes up for a failed call: a read does not for a write, nor a guess for evidence. */
export const sorts = ["observe", "perform", "consult", "evidence task", "reasoning task"] as const

/** How a call is recognised. The keys are made before masking, which can make two queries look alike. */
export interface Keys {
  readonly sort: (typeof sorts)[number]
  /** Equal only for the same source and the same query. */
  readonly identity: string
  /** Equal for the same source and queries that read alike. */
  readonly text: string
}

export const keysOf = (sort: Keys["sort"], source: string, query: unknown, queryText: string): Keys => ({
  sort,
  identity: identify(source, query),
  text: identify(source, queryText)
})

const inOrder = (json: Json): Json => {
  if (Array.isArray(json)) return json.map(inOrder)
  if (!Predicate.isRecord(json)) return json
  const fields = Object.entries(json).sort(([a], [b]) => (a < b ? -1 : 1))
  return Object.fromEntries(fields.map(([name, field]) => [name, inOrder(field)]))
}

/** Equal for writes that read alike, in any order of fields. A doubt must count as a repeat, so identity will not do. */
export const writeKeyOf = (source: string, query: unknown): string =>
  identify(source, toText(Predicate.isObject(query) ? inOrder(toJson(query)) : query))
