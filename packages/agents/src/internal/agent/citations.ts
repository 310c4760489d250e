/** Checks each claim's quotation against what its tool call returned. */
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { parseJson } from "../json.js"
import { argumentsOf, type Call, callsOf, type Conversation, type Objection } from "./conversation.js"
import { type AnswerFormat, json } from "./answerFormat.js"
import type { Result } from "./result.js"

const words = (description: string): Schema.Schema<string> => Schema.String.pipe(Schema.annotations({ description }))

const Stated = Schema.Struct({
  claim: words("One statement."),
  call: words("The call ID at the top of the tool result that supports it."),
  quote: words("The supporting words, copied exactly from that result.")
})

type Stated = typeof Stated.Type

/** A claim whose quotation is in what its call returned. */
export interface Claim {
  readonly claim: string
  readonly quote: string
  /** The ID of the call in its conversation. */
  readonly call: string
  readonly tool: string
  readonly arguments: Readonly<Record<string, unknown>>
}

/** A claim that was left out, as the model stated it. */
export interface Unsupported {
  readonly claim: string
  readonly quote: string
  readonly call: string
  readonly why: string
}

/** An answer with checked citations. The check proves each quotation, not the inference from it. */
export interface Cited {
  readonly claims: ReadonlyArray<Claim>
  readonly unsupported: ReadonlyArray<Unsupported>
}

/** White space counts only where it parts two words, so that `4 50` does not support `450`. */
const normal = (text: string): string => text.replace(/\s+/g, " ").replace(/(?<![\p{L}\p{N}]) | (?![\p{L}\p{N}])/gu, "")

const isJson = (text: string): boolean => /^\s*[[{"]/.test(text)

/** Escaped quotes are spelled out first, since a pattern that steps over escapes overflows the stack on megabytes. */
const stringsIn = (json: string): ReadonlyArray<string> =>
  json.replace(/\\["\\]/g, (escape) => (escape === '\\"' ? "\\u0022" : "\\u005c")).match(/"[^"]*"?/g) ?? []

/** In a JSON result a string may be quoted as it is written or as it reads, even if the result was cut. */
const readings = (text: string): ReadonlyArray<string> => {
  const strings = isJson(text) ? stringsIn(text) : []
  return [
    text,
    ...Arr.filterMap(strings, (one) => Option.orElse(parseJson(one), () => parseJson(`${one}"`))).filter(
      Predicate.isString
    )
  ]
}

/** The end of a cut result starts anywhere in its JSON, so its escapes are read one by one. */
const unescaped = (end: string): string =>
  end.replace(/\\(?:u[\da-f]{4}|.)/gi, (escape) => String(Option.getOrElse(parseJson(`"${escape}"`), () => escape)))

/** The two ends of a cut result are read apart, so that no quotation spans the cut. */
const readingsOf = ({ text, end = "" }: Result): ReadonlyArray<string> => [
  ...readings(text),
  end,
  ...(isJson(text) ? [unescaped(end)] : [])
]

const check = (calls: ReadonlyArray<Call>, stated: Stated): Either.Either<Claim, Unsupported> => {
  const call = calls.find(({ id }) => id === stated.call)
  const quote = normal(stated.quote)
  const left = (why: string): Either.Either<never, Unsupported> => Either.left({ ...stated, why })
  if (!call) return left("There is no call with this ID")
  if (call.result?.status !== "ok") return left("The call did not succeed")
  if (quote === "") return left("The quotation is empty")
  if (!readingsOf(call.result).some((text) => normal(text).includes(quote))) {
    return left("The quotation is not in what the call returned")
  }
  return Either.right({ ...stated, tool: call.name, arguments: Option.getOrElse(argumentsOf(call), () => ({})) })
}

/** The last statement of a claim stands, unless it is unsupported and an earlier one was not. */
const sort = (conversation: Conversation, stated: ReadonlyArray<Stated>): Cited => {
  const calls = callsOf(conversation)
  const [failed, passed] = Arr.partitionMap(stated, (one) => check(calls, one))
  const claims = new Map(passed.map((one) => [JSON.stringify([one.claim, one.call, normal(one.quote)]), one]))
  const unsupported = new Map(failed.map((one) => [one.claim, one]))
  for (const { claim } of passed) unsupported.delete(claim)
  return { claims: [...claims.values()], unsupported: [...unsupported.values()] }
}

const objection = (unsupported: ReadonlyArray<Unsupported>): Objection => ({
  about: "citations",
  text: [
    "These claims are not supported by their citations:",
    ...unsupported.map((one) => JSON.stringify(one)),
    "Send them again in the same form, each with the right call and an exact quotation. Any that still lacks one is left out."
  ].join("\n")
})

const form = json(Schema.Struct({ claims: Schema.Array(Stated) }))

export const cited: AnswerFormat<Cited> = {
  instructions: "Answer with claims, each of which cites a tool call and quotes its result. Quotations are checked.",
  schema: form.schema,
  showIds: true,
  read: Effect.fnUntraced(function* (text: string, conversation: Conversation) {
    const { exchanges, lastTurn } = conversation
    const corrected = exchanges.find((exchange) => exchange.objection?.about === "citations")
    if (corrected) {
      // There is one correction, so a claim that it garbles or passes over keeps its first verdict.
      const [, answers] = yield* Effect.partition([corrected.objection?.answer ?? corrected.text, text], (one) =>
        form.read(one, conversation)
      )
      return sort(
        conversation,
        answers.flatMap(({ claims }) => claims)
      )
    }
    const sorted = sort(conversation, (yield* form.read(text, conversation)).claims)
    const isFinal = sorted.unsupported.length === 0 || exchanges.length >= lastTurn
    return isFinal ? sorted : yield* Effect.fail(objection(sorted.unsupported))
  })
}
