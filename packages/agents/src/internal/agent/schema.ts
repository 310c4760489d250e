/** A schema as a model is shown it, and as it checks what the model wrote. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { reject } from "../check.js"
import { type Decoder, fromJson, isEffectSchema, jsonSchemaOf } from "../jsonForm.js"
import { toDraft2020, withPlainRoot } from "../model/jsonSchema.js"
import { clip } from "../text.js"

const MAX_PROBLEM = 2_000

interface Issue {
  readonly message: string
  readonly path?: ReadonlyArray<PropertyKey | { readonly key: PropertyKey }> | undefined
}

type Verdict<A> = { readonly value: A; readonly issues?: undefined } | { readonly issues: ReadonlyArray<Issue> }

/** A Standard Schema that can give a JSON Schema, as those of Zod from 4.2 can. */
export interface StandardSchema<A> {
  readonly "~standard": {
    readonly validate: (value: unknown) => Verdict<A> | Promise<Verdict<A>>
    readonly jsonSchema: { readonly input: (options: { readonly target: "draft-2020-12" }) => object }
  }
}

export type AnySchema<A, I, R> = Decoder<A, I, R> | StandardSchema<A>

/** Decodes what a model wrote, or fails with all that is wrong, in words for that model. */
type Decode<A, R> = (data: unknown) => Effect.Effect<A, string, R>

/** The JSON Schema 2020-12 of what a schema decodes from, with its top level spelled out, as providers require. */
export const jsonSchema = (schema: Schema.Schema.All): object => toDraft2020(jsonSchemaOf(schema))

const describe = (issues: ReadonlyArray<Issue>): string => {
  const lines = issues.map(({ message, path = [] }) => {
    const at = Array.from(path, (step) => String(typeof step === "object" ? step.key : step)).join(".")
    return at === "" ? message : `${at}: ${message}`
  })
  return clip(lines.join("; "), MAX_PROBLEM)
}

export const decode = <A, I, R>(
  schema: Decoder<A, I, R>,
  onExcessProperty: "ignore" | "error" = "ignore"
): Decode<A, R> => {
  const read = Schema.decodeUnknown(fromJson(schema), { errors: "all", onExcessProperty })
  return (data) => Effect.mapError(read(data), (error) => describe(ParseResult.ArrayFormatter.formatErrorSync(error)))
}

export interface Described<A, R> {
  readonly json: object
  readonly decode: Decode<A, R>
}

interface Zod<A> {
  readonly safeParseAsync?: (
    value: unknown
  ) => Promise<{ readonly success: true; readonly data: A } | { readonly success: false; readonly error: Verdict<A> }>
}

/**
 * Zod's `validate` first tries without waiting. So it runs an async refinement twice, and leaves the first promise
 * unhandled, which ends the process if it rejects.
 */
const verdictOf = async <A>(schema: StandardSchema<A> & Zod<A>, value: unknown): Promise<Verdict<A>> => {
  const parsed = await schema.safeParseAsync?.(value)
  if (!parsed) return schema["~standard"].validate(value)
  return parsed.success ? { value: parsed.data } : parsed.error
}

const fromStandard = <A>(where: string, option: string, schema: StandardSchema<A>): Described<A, never> => {
  const standard = schema["~standard"]
  if (!Predicate.hasProperty(standard.jsonSchema, "input")) {
    const fix = `Use z from "zod" 4.2 or later (not zod/mini or zod/v3), or your library's Standard JSON Schema wrapper`
    reject(where, `${option} cannot give a JSON Schema, which the model must be shown. ${fix}`)
  }
  const json = Either.getOrElse(
    Either.try({ try: () => standard.jsonSchema.input({ target: "draft-2020-12" }), catch: String }),
    (why) => reject(where, `${option} cannot give a JSON Schema, which the model must be shown. ${why}`)
  )
  return {
    json: withPlainRoot(toDraft2020(json)),
    decode: (data) =>
      Effect.flatMap(
        Effect.promise(() => verdictOf(schema, data)),
        (verdict) => (verdict.issues ? Effect.fail(describe(verdict.issues)) : Effect.succeed(verdict.value))
      )
  }
}

const otherwise = {
  parameters: "For a JSON Schema, use Tool.fromJsonSchema",
  output: "Wrap an @effect/schema one in LegacySchema.from"
}

/** Throws unless the option is a schema that a model can be shown. A Standard Schema has its own rule for extra fields. */
export const described = <A, I, R>(
  where: string,
  option: keyof typeof otherwise,
  schema: AnySchema<A, I, R>
): Described<A, R> => {
  if (isEffectSchema(schema)) {
    return { json: jsonSchema(schema), decode: decode(schema, option === "parameters" ? "error" : "ignore") }
  }
  return Predicate.hasProperty(schema, "~standard")
    ? fromStandard(where, option, schema)
    : reject(
        where,
        `${option} must be an effect/Schema, or a Standard Schema such as Zod's from 4.2. ${otherwise[option]}`
      )
}
