/** Checks a subagent's value with a schema. */
import * as Effect from "effect/Effect"
import * as ParseResult from "effect/ParseResult"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { Decoder } from "../runtime.js"
import * as check from "./check.js"

interface Issue {
  readonly message: string
  readonly path?: ReadonlyArray<PropertyKey | { readonly key: PropertyKey }> | undefined
}

type Verdict<A> = { readonly value: A; readonly issues?: undefined } | { readonly issues: ReadonlyArray<Issue> }

/** The part of the Standard Schema interface that is used, as Zod, Valibot and ArkType implement it. */
export interface StandardSchema<A> {
  readonly "~standard": { readonly validate: (value: unknown) => Verdict<A> | Promise<Verdict<A>> }
}

/** Decodes whatever a subagent returns into its result. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Schema is invariant in its encoded type.
export type Output<A, R = never> = Decoder<A, any, R> | StandardSchema<A>

/** Fails with what is wrong. */
export type Decode = (value: unknown) => Effect.Effect<unknown, string>

const describe = ({ message, path = [] }: Issue): string => {
  const at = path.map((step) => String(typeof step === "object" ? step.key : step)).join(".")
  return at === "" ? message : `${at}: ${message}`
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

export const decoder = (where: string, output: unknown): Decode => {
  if (Schema.isSchema(output)) {
    const decode = ParseResult.decodeUnknown(output as Schema.Schema<unknown>) // Its requirements are the subagent's.
    return (value) =>
      ParseResult.mapError(decode(value), (issue) =>
        ParseResult.ArrayFormatter.formatIssueSync(issue).map(describe).join("; ")
      )
  }
  if (!Predicate.hasProperty(output, "~standard")) {
    const kinds = "an effect/Schema or a Standard Schema"
    return check.reject(where, `output must be ${kinds}. Wrap an @effect/schema one in LegacySchema.from`)
  }
  return (value) =>
    Effect.flatMap(
      Effect.promise(() => verdictOf(output as StandardSchema<unknown>, value)),
      (verdict) =>
        verdict.issues ? Effect.fail(verdict.issues.map(describe).join("; ")) : Effect.succeed(verdict.value)
    )
}
