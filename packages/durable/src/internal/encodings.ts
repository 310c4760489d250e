/** The ways in which a user's schema may write a value. Effect 4 has its own version of this file. */
import type * as Schema from "effect/Schema"

type Codec = Schema.Schema.AnyNoContext

/** Gives what `use` does with the schema, and throws what it throws. */
export const withEncoding = <A>(schema: Codec, use: (encoding: Codec) => A): A => use(schema)
