import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"

export * from "../seam/Schema.js"
export { Date as DateFromSelf } from "effect/Schema"

export const between = (minimum: number, maximum: number) =>
  Schema.check<Schema.Number>(Schema.isBetween({ minimum, maximum }))

export const filter = (passes: (value: unknown) => boolean) => Schema.check(Schema.makeFilter(passes))

export const minLength = (least: number) => Schema.check<Schema.String>(Schema.isMinLength(least))

export const maxLength = (most: number) => Schema.check<Schema.String>(Schema.isMaxLength(most))

export const optionalWith = (schema: Schema.Top, options: { readonly default: () => unknown }) =>
  schema.pipe(Schema.withDecodingDefault(Effect.sync(options.default)))
