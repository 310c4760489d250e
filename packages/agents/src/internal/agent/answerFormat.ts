/** How a model's final reply becomes an agent's value: as text, or as JSON that fits a schema. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { parseJson } from "../json.js"
import type { Conversation, Objection } from "./conversation.js"
import { type AnySchema, described } from "./schema.js"

export interface AnswerFormat<A, R = never> {
  /** Added to the agent's instructions. */
  readonly instructions?: string
  /** The JSON Schema of the answer, unless it is text. */
  readonly schema?: object
  /** Whether each tool result starts with its call's ID. */
  readonly showIds?: boolean
  /** Gives the value of an answer, or what the model is to correct. */
  readonly read: (text: string, conversation: Conversation) => Effect.Effect<A, Objection, R>
}

export const text: AnswerFormat<string> = { read: Effect.succeed }

/** Models often fence their JSON, whatever they are told. */
const fenced = (text: string): Option.Option<unknown> => {
  const [open, close] = [text.indexOf("```"), text.lastIndexOf("```")]
  return open < close ? parseJson(text.slice(open + 3, close).replace(/^json/i, "")) : Option.none()
}

const objection = (problem: string): Objection => ({
  about: "form",
  text: `Your answer could not be used: ${problem}. Send it again, as JSON that fits the schema and nothing else.`
})

export const json = <A, I = never, R = never>(
  schema: AnySchema<A, I, R>,
  where = "Agent"
): Required<Pick<AnswerFormat<A, R>, "schema" | "read">> => {
  const output = described(where, "output", schema)
  return {
    schema: output.json,
    read: (text) =>
      Option.orElse(parseJson(text), () => fenced(text)).pipe(
        Option.match({ onNone: () => Effect.fail("it is not JSON"), onSome: output.decode }),
        Effect.mapError(objection)
      )
  }
}
