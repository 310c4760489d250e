/** `Either` is `Result` on Effect 4. The generator renames `.left` and `.right`. */
export * from "effect/Result"
export {
  fail as left,
  filterOrFail as filterOrLeft,
  fromNullishOr as fromNullable,
  getSuccess as getRight,
  isFailure as isLeft,
  isResult as isEither,
  isSuccess as isRight,
  type Result as Either,
  succeed as right
} from "effect/Result"
