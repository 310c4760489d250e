/** JSON Schemas in the forms that providers accept. */
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"

type Node = Readonly<Record<string, unknown>>

/** The keywords whose value is a schema or a list of them, and those whose value holds schemas by name. */
const NESTED = new Set(
  "items prefixItems additionalItems contains additionalProperties propertyNames unevaluatedItems unevaluatedProperties anyOf oneOf allOf not if then else".split(
    " "
  )
)
const NAMED = new Set(["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"])

/** Changes a schema and each one inside it. Data, such as a `default` or a property named `items`, is left alone. */
export const rewrite = (root: Node, change: (node: Node) => Node): Node => {
  const visit = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(visit) : Predicate.isRecord(value) ? rewrite(value, change) : value
  return Record.map(change(root), (value, keyword) =>
    NESTED.has(keyword)
      ? visit(value)
      : NAMED.has(keyword) && Predicate.isRecord(value)
        ? Record.map(value, visit)
        : value
  )
}

const upgradeTuple = ({ additionalItems, ...node }: Node): Node =>
  Array.isArray(node["items"])
    ? { ...node, prefixItems: node["items"].length > 0 ? node["items"] : undefined, items: additionalItems }
    : node

/** Draft 4 has a flag beside the bound, where later drafts have the bound itself. */
const upgradeBound =
  (flag: string, bound: string) =>
  (node: Node): Node =>
    node[flag] === true
      ? { ...node, [flag]: node[bound], [bound]: undefined }
      : node[flag] === false
        ? { ...node, [flag]: undefined }
        : node

/** Effect gives every `Unknown` the same `$id`, which a validator rejects as a duplicate. */
const dropLabels = ({ $schema, ...node }: Node): Node =>
  String(node["$id"]).startsWith("/schemas/") ? { ...node, $id: undefined } : node

const upgrades = [
  upgradeTuple,
  upgradeBound("exclusiveMinimum", "minimum"),
  upgradeBound("exclusiveMaximum", "maximum"),
  dropLabels,
  (node: Node): Node => Record.filter(node, Predicate.isNotUndefined)
]

/** The same schema in JSON Schema 2020-12, whichever draft it was written in. */
export const toDraft2020 = (schema: object): Node =>
  rewrite({ ...schema }, (node) => upgrades.reduce((upgraded, upgrade) => upgrade(upgraded), node))

/** An `$id` would change what the references below it mean, once the schema is inside another. */
const withoutId = ({ $id, ...schema }: Node): Node =>
  rewrite(schema, (node) => {
    const [base, pointer = ""] = Predicate.isString(node["$ref"]) ? node["$ref"].split("#") : []
    return Predicate.isString($id) && base === $id.replace(/#$/, "") ? { ...node, $ref: `#${pointer}` } : node
  })

/** The same schema with its top level spelled out, and no reference into that level, so that it can go inside another. */
export const withPlainRoot = (given: Node): Node => {
  const schema = withoutId(given)
  const { $defs, $ref, ...rest } = schema
  const named = Predicate.isRecord($defs) ? $defs : {}
  const referred = Predicate.isString($ref) ? named[$ref.replace("#/$defs/", "")] : undefined
  let name = "Root"
  while (name in named) name += "_"
  let isReferred = false
  const moved = rewrite(Predicate.isRecord(referred) ? { ...referred, ...rest, $defs } : schema, (node) => {
    const target = node["$ref"]
    if (!Predicate.isString(target) || !/^#(?:$|\/(?!\$defs\/))/.test(target)) return node
    isReferred = true
    return { ...node, $ref: `#/$defs/${name}${target.slice(1)}` }
  })
  const { $defs: others, ...root } = moved
  return isReferred ? { ...root, $defs: { ...(Predicate.isRecord(others) && others), [name]: root } } : moved
}

const ENFORCED = new Set(
  "type description properties required additionalProperties items enum const anyOf $ref $defs".split(" ")
)

/** What only some providers can enforce. */
interface Allows {
  readonly optionalProperties: boolean
  /** A `$ref` to the whole schema, or to one of its `$defs`. No provider follows any other. */
  readonly references: boolean
}

const isEnforceable = (node: Node, { optionalProperties, references }: Allows): boolean => {
  if ("$ref" in node && !(references && /^#(?:\/\$defs\/[^/]+)?$/.test(String(node["$ref"])))) return false
  if (node["nullable"] === true) return false
  if (["prefixItems", "patternProperties", "oneOf", "allOf"].some((keyword) => keyword in node)) return false
  if (node["type"] === "array") return Predicate.isRecord(node["items"])
  if (node["type"] !== "object") return ["type", "enum", "const", "anyOf", "$ref"].some((keyword) => keyword in node)
  const { additionalProperties, properties, required } = node
  const isRequired = (name: string): boolean => Array.isArray(required) && required.includes(name)
  return additionalProperties === false && (optionalProperties || Object.keys(properties ?? {}).every(isRequired))
}

/**
 * An answer's schema as structured output can enforce it: closed objects, without bounds or patterns. There is none if
 * that would shut out a valid answer.
 */
export const enforceable = (schema: object | undefined, allows: Allows): Node | undefined => {
  if (schema === undefined) return undefined
  const root = toDraft2020(schema)
  let fits = root["type"] === "object"
  const reduced = rewrite(root, (node) => {
    fits &&= isEnforceable(node, allows)
    return Record.filter(node, (_, keyword) => ENFORCED.has(keyword))
  })
  return fits ? reduced : undefined
}
