/** The form in which a user's schema writes a value. Effect 4 has its own version of this file. */
import type * as Schema from "effect/Schema"

/** Effect 3's schemas give JSON as they are. */
export const storedForm = (schema: Schema.Schema.AnyNoContext): Schema.Schema.AnyNoContext => schema
