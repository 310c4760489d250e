import { Validator } from "@cfworker/json-schema"
import { expect, it } from "@effect/vitest"
import { Agent, Tool } from "@understudy/agents"
import { Effect, type Schema } from "effect"
import { enforceable } from "../../src/internal/model/jsonSchema.js"
import { call, play, runOne, scripted } from "./scripted.js"

/** What must hold of a schema, whichever line of Effect it is from. */
export interface Shape {
  readonly schema: Schema.Schema.Any
  /** What a model may send, and is decoded as it is. */
  readonly fits?: ReadonlyArray<object>
  /** What a model may send, and what that is decoded as. */
  readonly reads?: ReadonlyArray<readonly [sent: object, value: unknown]>
  /** What both the JSON Schema and the check refuse. */
  readonly misfits: ReadonlyArray<object>
  /** What only the check refuses, since no JSON Schema says it. */
  readonly refused?: ReadonlyArray<object>
  /** Words that the model must be shown. */
  readonly says?: ReadonlyArray<string>
  /** Whose structured output can enforce it. */
  readonly strict: "both" | "anthropic" | "openai" | "neither"
}

const admits = (json: object, data: unknown) => new Validator(structuredClone(json), "2020-12").validate(data).valid

const strictIn = (json: object) => {
  const openai = enforceable(json, { optionalProperties: false, references: true })
  const anthropic = enforceable(json, { optionalProperties: true, references: false })
  const name = openai ? (anthropic ? "both" : "openai") : anthropic ? "anthropic" : "neither"
  return { name, json: openai ?? anthropic }
}

/** What a tool is run with, if it is run at all. */
const asArguments = (parameters: Schema.Schema<object>, sent: object) =>
  Effect.gen(function* () {
    const runs: Array<unknown> = []
    const tool = Tool.make({
      name: "t",
      description: "T.",
      parameters,
      run: (args) => Effect.sync(() => runs.push(args))
    })
    const { requests } = yield* play([call("t", sent), "Done."], [tool])
    return { shown: requests[0]!.tools![0]!.parameters, values: runs }
  })

/** What an agent delivers, if it delivers at all. */
const asAnswer = (output: Schema.Schema<object>, sent: object) =>
  Effect.gen(function* () {
    const { model, requests } = scripted([JSON.stringify(sent)], { supports: { answerSchema: true } })
    const { outcome } = yield* runOne(Agent.make({ name: "scout", model, output }))
    return { shown: requests[0]!.answerSchema!, values: outcome._tag === "Delivered" ? [outcome.value] : [] }
  })

export const testShapes = (shapes: Readonly<Record<string, Shape>>) =>
  it.effect.each(Object.entries(shapes))("%s is decoded as the model is told that it will be", ([, shape]) =>
    Effect.gen(function* () {
      const { fits = [], misfits, refused = [], says = [], strict } = shape
      const reads = [...fits.map((sent) => [sent, sent] as const), ...(shape.reads ?? [])]
      for (const send of [asArguments, asAnswer]) {
        const judge = (sent: object) =>
          Effect.map(send(shape.schema as Schema.Schema<object>, sent), ({ shown, values }) => ({
            shown,
            verdict: { sent, admitted: admits(shown, sent), values }
          }))
        for (const [sent, value] of reads) {
          const { shown, verdict } = yield* judge(sent)
          expect(verdict).toEqual({ sent, admitted: true, values: [value] })
          expect(shown).toMatchObject({ type: "object" })
          expect(shown).not.toHaveProperty("$ref")
          expect(shown).not.toHaveProperty("allOf")
          for (const words of says) expect(JSON.stringify(shown)).toContain(words)
          const { name, json = shown } = strictIn(shown)
          expect(name).toBe(strict)
          expect(admits(json, sent)).toBe(true)
        }
        for (const sent of misfits) expect((yield* judge(sent)).verdict).toEqual({ sent, admitted: false, values: [] })
        for (const sent of refused) expect((yield* judge(sent)).verdict).toEqual({ sent, admitted: true, values: [] })
      }
    })
  )

/** How one value fares as arguments and as an answer. */
export const bothWays = (schema: Schema.Schema.Any, sent: object) =>
  Effect.all({
    asArguments: asArguments(schema as Schema.Schema<object>, sent),
    asAnswer: asAnswer(schema as Schema.Schema<object>, sent)
  }).pipe(
    Effect.map(({ asArguments, asAnswer }) => ({
      admitted: [admits(asArguments.shown, sent), admits(asAnswer.shown, sent)],
      runs: asArguments.values,
      answers: asAnswer.values
    }))
  )
