/** Says what Effect 4's JSON Schemas say in the plainer forms that Effect 3 gives, and that providers can enforce. */
import * as Equal from "effect/Equal"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"

type Node = Readonly<Record<string, unknown>>

const listOf = (value: unknown): ReadonlyArray<Node> => (Array.isArray(value) ? value.filter(Predicate.isObject) : [])

/** The one value that means both, if there is one. The later description stands. */
const both = (keyword: string, first: unknown, second: unknown): unknown => {
  if (first === undefined || first === second || keyword === "title" || keyword === "description") return second
  if (!Predicate.isNumber(first) || !Predicate.isNumber(second)) return undefined
  return /min/i.test(keyword) ? Math.max(first, second) : /max/i.test(keyword) ? Math.min(first, second) : undefined
}

const merged = (first: Node, second: Node): Node | undefined => {
  const changes = Record.map(second, (value, keyword) => both(keyword, first[keyword], value))
  return Object.values(changes).includes(undefined) ? undefined : { ...first, ...changes }
}

/** An optional field is a union of one, once `undefined` has been taken out of it. */
const withoutLoneChoice = (node: Node): Node => {
  const { anyOf, ...rest } = node
  const [only, ...others] = listOf(anyOf)
  return (only && others.length === 0 ? merged(plain(only), rest) : undefined) ?? node
}

const withoutAllOf = ({ allOf, ...node }: Node): Node =>
  listOf(allOf)
    .map(plain)
    .reduce((all, part) => merged(all, part) ?? { ...all, allOf: [...listOf(all["allOf"]), part] }, node)

/** An array that is not empty is shown as a tuple with a rest. */
const withoutSamePrefix = (node: Node): Node => {
  const { prefixItems, ...rest } = node
  return listOf(prefixItems).every((item) => Equal.equals(item, node["items"])) ? rest : node
}

/** The empty struct is shown as anything but `null`. `effect/ai`'s `EmptyParams` has no `properties`, which OpenAI needs. */
const withEmptyStruct = (node: Node): Node => {
  const { not, ...rest } = node
  if (node["additionalProperties"] === false && !("properties" in node)) return { ...node, properties: {} }
  return Equal.equals(not, { type: "null" }) ? { ...rest, type: "object", properties: {} } : node
}

/** One schema, without those inside it. */
export const plain = (node: Node): Node => withEmptyStruct(withoutSamePrefix(withoutLoneChoice(withoutAllOf(node))))
