/**
 * Servers that share an API differ in what they accept, and say so only in a 400. If one rejects something that the
 * adapter added by itself, or asks for something that the adapter can supply, the request is changed and sent again.
 */
import * as Struct from "effect/Struct"

export interface Concessions {
  /** The most output tokens that the model allows. */
  readonly outputLimit?: number
  /** The output tokens that fit beside this prompt. */
  readonly outputRoom?: number
  readonly noCache?: true
  readonly noEncryptedReasoning?: true
  readonly noToolChoice?: true
  readonly noSchema?: true
  readonly noState?: true
  /** For turns that another model made, Gemini and DeepSeek take a placeholder in place of their own reasoning. */
  readonly placeholderSignature?: true
  readonly placeholderReasoning?: true
  readonly shortCallIds?: true
}

/** What a rejection says, and what to concede to it. */
export type Rule = readonly [says: RegExp, concede: Concessions | ((match: RegExpExecArray) => Concessions)]

export const commonRules: ReadonlyArray<Rule> = [
  [/response_format|schema|output_config|text\.format|structured output|grammar/i, { noSchema: true }],
  [/tool_choice/i, { noToolChoice: true }],
  [/(invalid|corrupted)\W+(thought.)?signature|signature is not valid|invalid_encrypted_content/i, { noState: true }]
]

/** The concessions of each rule that matches, in the order of the rules. */
export const askedBy = (rejection: string, rules: ReadonlyArray<Rule>): ReadonlyArray<Concessions> =>
  rules.flatMap(([says, concede]) => {
    const match = says.exec(rejection)
    return match ? [typeof concede === "function" ? concede(match) : concede] : []
  })

/** Those that are true of the model, and not only of one request, so that later turns start with them. */
export const lasting = (concessions: Concessions): Concessions =>
  Struct.omit(concessions, "outputRoom", "noSchema", "noState")
