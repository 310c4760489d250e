/** Decides whether an answer is the agent's value, or goes back to the model. */
import type { Failure } from "@understudy/core/Failure"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { toText } from "../text.js"
import type { AnswerFormat } from "./answerFormat.js"
import type { Conversation, Objection } from "./conversation.js"
import type { Answer } from "./endings.js"
import { missingTools, mistakeIn, orGiveUp } from "./objections.js"
import { withoutThinking } from "./reply/thinking.js"
import type { Settings } from "./settings.js"
import { rejection, type Verify } from "./verify.js"

/** How an agent's answers are read and checked. */
export interface Answers<A, R> {
  readonly format: AnswerFormat<A, R>
  readonly verify?: Verify<A, R> | undefined
}

/** The text to read a value from. */
export const answerText = (format: AnswerFormat<unknown, unknown>, answer: Answer, prompt: string): string => {
  if (answer._tag === "Replied") return withoutThinking(answer.text, format.schema ? "" : prompt)
  if (answer.answer === undefined) return ""
  return format.schema ? JSON.stringify(answer.answer) : withoutThinking(toText(answer.answer ?? ""), prompt)
}

export const review = <A, R>(
  settings: Settings<R>,
  { format, verify }: Answers<A, R>,
  { input, conversation }: { readonly input: string; readonly conversation: Conversation },
  answer: Answer,
  text: string
): Effect.Effect<Either.Either<A, Objection>, Failure, R> =>
  Effect.gen(function* () {
    const objection = mistakeIn(settings, answer, text) ?? missingTools(settings, conversation)
    if (objection) return Either.left(objection)
    const read = Effect.either(Effect.suspend(() => format.read(text, conversation)))
    const value = yield* read
    if (Either.isLeft(value)) {
      const { about, text } = value.left
      // A model that could not do the task must not think that its only way out is to make up a value.
      return about === "form" ? Either.left({ about, text: text + orGiveUp(settings) }) : value
    }
    if (!verify) return value
    const rejected = yield* rejection(verify, value.right, input, conversation)
    // The value is read anew, so that the check cannot have changed it.
    return rejected === undefined ? yield* read : Either.left({ about: "check", text: rejected + orGiveUp(settings) })
  })
