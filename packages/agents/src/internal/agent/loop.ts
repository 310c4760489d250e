/** The agent loop. Each step follows from the saved conversation alone, so any attempt can take the next one. */
import type { Attempt, Grounding } from "@understudy/core/Attempt"
import * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Subagent from "@understudy/core/Subagent"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import * as Calls from "./calls.js"
import * as Conversation from "./conversation.js"
import type { Ending } from "./ending.js"
import { type Options, type Plan, planOf } from "./plan.js"
import { resume } from "./resume.js"
import type { Tool } from "./tool.js"
import * as Turn from "./turn.js"

/** Why no further turn may be taken, if none may. */
const limitOf = (plan: Plan<unknown>, conversation: Conversation.Conversation): Failure.Failure | undefined => {
  const mistakes = Conversation.mistakes(conversation)
  if (mistakes.length > plan.maxCorrections) {
    const message = `The model was still wrong after ${plan.maxCorrections} corrections. The last: ${mistakes.at(-1)}`
    return new Failure.ValidationError({ reason: "invalid_output", message })
  }
  const turns = conversation.exchanges.length
  return turns < conversation.lastTurn
    ? undefined
    : new Failure.BudgetError({ reason: "turns", message: `It reached its turn limit (${turns}) without an answer` })
}

/** Enters a rejected answer as a waived miss. No source is asked, so it stands under the agent's own name. */
const noteRejection = ({ name }: Plan<unknown>, turn: number, message: string): Effect.Effect<void> => {
  const place = { source: name, query: `the answer in turn ${turn}` }
  return Effect.fail(new Failure.ValidationError({ reason: "invalid_output", message })).pipe(
    Ledger.consult(place.source, place.query),
    Effect.ignore,
    Effect.zipRight(Ledger.waive(place, "The answer went back to the model for correction"))
  )
}

const converse = Effect.fnUntraced(function* <A, R>(
  plan: Plan<R>,
  ending: Ending<A, R>,
  input: string,
  previous: ReadonlyArray<Attempt>
) {
  if (!Predicate.isString(input) || input.trim() === "") {
    const message = `The input of "${plan.name}" must be text that is not empty`
    return yield* new Failure.ValidationError({ reason: "invalid_input", message })
  }
  let conversation = resume(plan, input, previous)
  const thread: Calls.Thread = {
    current: () => conversation,
    update: (change) => Effect.suspend(() => Ledger.checkpoint((conversation = change(conversation))))
  }
  const standing = {
    instructions: [plan.instructions, ending.instructions].filter(Boolean).join("\n\n") || undefined,
    tools: plan.tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
    maxOutputTokens: plan.maxOutputTokens
  }
  yield* Ledger.checkpoint(conversation)

  while (true) {
    const turns = conversation.exchanges.length
    const last = conversation.exchanges.at(-1)
    const answer = last?.calls.length === 0 ? last : undefined
    if (answer && !answer.objection) {
      const read = yield* Effect.either(ending.read(answer.text, conversation))
      if (Either.isRight(read)) return read.right
      yield* thread.update((now) => Conversation.amend(now, () => ({ ...answer, objection: read.left })))
      yield* noteRejection(plan, turns, read.left.text)
    }
    yield* Calls.run(plan, thread)
    const limit = limitOf(plan, conversation)
    if (limit && answer) yield* Ledger.finding(answer.text)
    if (limit) return yield* limit
    const request = { ...standing, messages: Conversation.messages(input, conversation, ending.showIds ?? false) }
    yield* Turn.take(plan, request, turns + 1, (exchange) => thread.update((now) => Conversation.add(now, exchange)))
  }
})

/** The callers' signatures state the requirements and the grounding. */
export const agent = <A>(
  maker: string,
  options: Options<unknown, unknown>,
  tools: ReadonlyArray<Tool<unknown>>,
  ending: Ending<A, unknown>,
  grounding: Grounding = tools.length > 0 ? "evidence" : "reasoning"
): Subagent.Subagent<string, A, never, never> => {
  const plan = planOf(`${maker} "${options.name}"`, options, tools)
  const definition = {
    ...options,
    output: undefined,
    secrets: plan.secrets,
    run: (input: string, { previous }: Subagent.RunContext) => converse(plan, ending, input, previous)
  }
  return (grounding === "evidence" ? Subagent.make(definition) : Subagent.reasoning(definition)) as never
}
