/** The ways in which a user's schema may write a value on Effect 4. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"

type Codec = Schema.Codec<unknown, unknown>

/**
 * Gives what `use` does with the schema as it is, or else with its JSON form. Many of Effect 4's schemas, such as
 * `Schema.Date`, give JSON only in that form. It comes second because it writes `undefined` as `null`, which Effect 3
 * would not read.
 */
export const withEncoding = <A>(schema: Codec, use: (encoding: Codec) => A): A => {
  try {
    return use(schema)
  } catch (error) {
    return Result.getOrThrowWith(
      Result.try(() => use(Schema.toCodecJson(schema))),
      () => error
    )
  }
}
