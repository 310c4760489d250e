/** Makes a subagent that runs the agent loop. */
import * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Live from "@understudy/core/Live"
import * as Subagent from "@understudy/core/Subagent"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { isContent } from "./content.js"
import { reject } from "../check.js"
import * as DynamicTools from "./dynamicTools.js"
import { Loop } from "./loop.js"
import { resume } from "./resume.js"
import type { Answers } from "./review.js"
import { type Options, type Parent, settingsOf } from "./settings.js"
import { noThreads, Threads } from "./thread.js"
import type { Tool } from "./tool.js"

/** The callers' signatures state the input, the requirements and the grounding. */
export const agent = <A>(
  maker: string,
  options: Options<unknown, unknown>,
  tools: ReadonlyArray<Tool<unknown>>,
  answers: Answers<A, unknown>,
  parent?: Parent
): Subagent.Subagent<unknown, A, never, never> => {
  const where = `${maker} "${options.name}"`
  const settings = settingsOf(where, options, tools, answers.format, parent)
  const current = tools.some(DynamicTools.isDynamic)
    ? DynamicTools.current(tools, (listed) => settingsOf(where, options, listed, answers.format, parent))
    : Effect.succeed(settings)
  if (answers.verify !== undefined && !Predicate.isFunction(answers.verify)) reject(where, "verify must be a function")
  const run = (input: unknown, context: Subagent.RunContext): Effect.Effect<A, Failure.Failure, unknown> => {
    if (!(isContent(input) || Predicate.isString(input)) || String(input).trim() === "") {
      const message = `The input of "${settings.name}" must be text that is not empty`
      return Effect.fail(new Failure.ValidationError({ reason: "invalid_input", message }))
    }
    const text = String(input)
    const start = resume(settings, text, context)
    if (context.previous.some(({ writes }) => writes.length > 0) && start.exchanges.length === 0) {
      const message = "It wrote before it asked for approval, and has changed since, so its conversation cannot go on"
      return Effect.fail(new Failure.PermanentError({ reason: "precondition", message }))
    }
    return Effect.gen(function* () {
      const thread = (yield* Threads)(subagent, text)
      const prompt = { text: thread?.prompt ?? text, ...(isContent(input) && { media: input.media() }) }
      const loop = new Loop(yield* current, answers, prompt, start, yield* Live.writer, thread?.earlier ?? [])
      thread?.opened(() => loop.transcript())
      // A follow-up may be answered from what the tools have already returned.
      if (thread?.hasEvidence) yield* Ledger.observe(settings.name, "its earlier tool results")(Effect.succeed(true))
      return yield* Effect.provideService(loop.run(current), Threads, noThreads)
    })
  }
  const definition = { ...options, output: undefined, secrets: settings.secrets, run }
  const subagent: object = tools.length > 0 && !parent ? Subagent.make(definition) : Subagent.reasoning(definition)
  return subagent as never
}
