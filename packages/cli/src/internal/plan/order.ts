/** Orders things that depend on each other. */
import * as Either from "effect/Either"

/**
 * The names with each after those that it needs, or else a cycle, which ends where it began. Needs that are not among
 * the names are passed over. It keeps its own stack, since a chain can be longer than the call stack is deep.
 */
export const order = (
  needs: ReadonlyMap<string, ReadonlyArray<string>>
): Either.Either<ReadonlyArray<string>, readonly [string, ...Array<string>]> => {
  const done = new Set<string>()
  const open = new Set<string>()
  const stack: Array<{ readonly name: string | undefined; readonly rest: Iterator<string, undefined> }> = [
    { name: undefined, rest: needs.keys() }
  ]
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.rest.next().value
    if (next === undefined) {
      stack.pop()
      if (top.name !== undefined && open.delete(top.name)) done.add(top.name)
    } else if (open.has(next)) {
      const trail = [...open]
      return Either.left([next, ...trail.slice(trail.indexOf(next) + 1), next])
    } else if (needs.has(next) && !done.has(next)) {
      open.add(next)
      stack.push({ name: next, rest: (needs.get(next) ?? []).values() })
    }
  }
  return Either.right([...done])
}
