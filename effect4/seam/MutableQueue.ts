import * as MutableList from "effect/MutableList"

export { append as offer, make as unbounded, type MutableList as MutableQueue } from "effect/MutableList"

export const poll = <A, B>(queue: MutableList.MutableList<A>, ifEmpty: B): A | B => {
  const first = MutableList.take(queue)
  return first === MutableList.Empty ? ifEmpty : first
}
