import * as Arr from "effect/Array"
import type * as Option from "effect/Option"
import * as Result from "effect/Result"

export * from "effect/Array"
export { isArrayNonEmpty as isNonEmptyArray } from "effect/Array"

// Effect 4's filters give a `Result`, and its partitions put what passed first.

export const filterMap = <A, B>(all: Iterable<A>, f: (one: A, index: number) => Option.Option<B>): Array<B> =>
  Arr.getSomes(Array.from(all, f))

export const filterMapWhile = <A, B>(all: Iterable<A>, f: (one: A, index: number) => Option.Option<B>): Array<B> =>
  Arr.takeWhileFilter(all, (one, index) => Result.fromOption(f(one, index), () => one))

export const partitionMap = <A, B, E>(all: Iterable<A>, f: (one: A) => Result.Result<B, E>): [Array<E>, Array<B>] => {
  const [passed, failed] = Arr.partition(all, f)
  return [failed, passed]
}

export const partition = <A>(all: Iterable<A>, passes: (one: A) => boolean): [Array<A>, Array<A>] =>
  partitionMap(all, (one) => (passes(one) ? Result.succeed(one) : Result.fail(one)))
