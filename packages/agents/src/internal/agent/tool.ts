/** A tool as the loop uses it, and how each kind of call is entered in the ledger. */
import * as Approval from "@understudy/core/Approval"
import type { Call, Grounding } from "@understudy/core/Attempt"
import * as Failure from "@understudy/core/Failure"
import * as Fanout from "@understudy/core/Fanout"
import * as Ledger from "@understudy/core/Ledger"
import * as Retry from "@understudy/core/Retry"
import type { Subagent } from "@understudy/core/Subagent"
import * as Task from "@understudy/core/Task"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type * as Schedule from "effect/Schedule"
import type * as Model from "../../Model.js"
import { canonical } from "../json.js"

export type Arguments = Readonly<Record<string, unknown>>

/** How a call ended. `Mistaken` is the model's to correct, and no source was asked. */
export type Called =
  | {
      readonly _tag: "Returned"
      readonly value: unknown
      readonly isRecorded?: boolean
      readonly madeNoWrite?: boolean
    }
  | { readonly _tag: "Failed"; readonly failure: Failure.Failure }
  | { readonly _tag: "Mistaken"; readonly problem: string }

export type Invoke<R> = <RS>(
  args: Arguments,
  retry: Schedule.Schedule<unknown, Failure.Failure, RS>
) => Effect.Effect<Called, never, R | RS | Ledger.Ledger>

/** Hides a tool's behaviour from users, so that it can change. */
export const invoke: unique symbol = Symbol.for("@understudy/agents/Tool/invoke")

/** Something that an agent's model may call. */
export interface Tool<out R = never> extends Model.Tool {
  readonly writes: boolean | "idempotent"
  readonly polls?: boolean | undefined
  /**
   * Whether any of its calls can need a person's approval.
   *
   * @experimental
   */
  readonly asks?: boolean | undefined
  readonly [invoke]: Invoke<R>
}

/** The source and query under which the ledger records a call. */
interface Target {
  readonly source: string
  readonly query: string
}

/** Tools that share a source must not share queries, or one's success would make up for another's failure. */
export const targetOf = (name: string, source: string, args: Arguments): Target => ({
  source,
  query: canonical(source === name ? args : { tool: name, arguments: args })
})

/** The failures that are waived because the source did answer, with the reason for each. Any other stays a miss. */
const waivers: Readonly<Record<string, string>> = {
  "permanent/not_found": "The source answered that there is no such thing, and the model was told",
  "validation/invalid_input": "The source rejected the arguments, and the model was told"
}

const waiverFor = (failure: Failure.Failure | undefined): string | undefined =>
  failure && !failure.landed ? waivers[`${failure.category}/${failure.reason}`] : undefined

/** A 404 from a subagent's model is no answer from a source: it is about the model. */
const waiverForMiss = ({ kind, failure }: Call): string | undefined =>
  kind === "consult" ? undefined : waiverFor(failure)

/** A tool may make ledger calls of its own, as `Http.request` does, and their failures are misses too. */
const waiveInside = (target: Target): Effect.Effect<void> => Ledger.waiveInside(target, waiverForMiss)

const failed = (target: Target, failure: Failure.Failure, reason: string | undefined): Effect.Effect<Called> =>
  Effect.as(reason === undefined ? Effect.void : Effect.zipRight(Ledger.waive(target, reason), waiveInside(target)), {
    _tag: "Failed",
    failure
  })

/** Records a call that could not be made as a waived miss. The query is prefixed, so no real call's miss is waived. */
export const mistaken = (tool: string, args: string, problem: string): Effect.Effect<Called, never, Ledger.Ledger> => {
  const target = { source: tool, query: `(not made) ${args}` }
  return Effect.fail(new Failure.ValidationError({ reason: "invalid_input", message: problem })).pipe(
    Ledger.observe(target.source, target.query),
    Effect.ignore,
    Effect.zipRight(Ledger.waive(target, "The model's mistake, which went back to it for correction")),
    Effect.as({ _tag: "Mistaken", problem })
  )
}

/** Whether a call needs a person's yes. */
export type Approve<A> = boolean | ((args: A) => boolean)

/** A tool as its user declared it, with no defaults filled in. */
interface Guarded<A> {
  readonly name: string
  readonly writes?: Tool["writes"] | undefined
  readonly approve?: Approve<A> | undefined
}

/** Makes the call, after a yes if it needs one. Only a rule that gives `false` has shown that it needs none. */
export const onceApproved = <A, R>(
  { name, writes, approve = false }: Guarded<A>,
  args: Arguments,
  checked: A,
  make: Effect.Effect<Called, never, R>
): Effect.Effect<Called, never, R> => {
  const needsYes: unknown = Either.merge(Either.try(() => (typeof approve === "function" ? approve(checked) : approve)))
  if (needsYes === false) return make
  // A rule may be async by mistake, and a promise that nobody handles would end the process if it rejected.
  Promise.resolve(needsYes).catch(() => undefined)
  const call = { tool: name, arguments: args, decoded: checked }
  return Effect.matchEffect(Approval.request(call, { writes: writes !== false }), {
    onSuccess: () => make,
    onFailure: (failure) => Effect.succeed<Called>({ _tag: "Failed", failure })
  })
}

export const callDirectly = <E, R, RS>(
  target: Target,
  work: Effect.Effect<unknown, E | Failure.Failure, R>,
  { writes, ...options }: Pick<Tool, "writes"> & Partial<Ledger.Classified<E>>,
  retry: Schedule.Schedule<unknown, Failure.Failure, RS>
): Effect.Effect<Called, never, R | RS | Ledger.Ledger> =>
  work.pipe(
    writes
      ? Ledger.perform(target.source, target.query, { ...options, idempotent: writes === "idempotent" })
      : Ledger.observe(target.source, target.query, options),
    Retry.transient(retry),
    Effect.matchEffect({
      onSuccess: (value) => Effect.as<Called>({ _tag: "Returned", value })(waiveInside(target)),
      onFailure: (failure) => failed(target, failure, waiverFor(failure))
    })
  )

/** A task of the subagent's own grounding, unless another is declared. */
export const taskFor = <I, R>(
  subagent: Subagent<I, unknown, R>,
  input: I,
  {
    grounding = subagent.grounding,
    ...options
  }: {
    readonly grounding?: Grounding | undefined
    readonly fallbacks?: ReadonlyArray<Subagent<I, unknown, R>> | undefined
    readonly expects?: string | undefined
    readonly prompt?: string | undefined
  } = {}
): Task.Task<unknown, R> =>
  // The grounding is known only at run time, where `Task.make` checks it too.
  (grounding === "evidence"
    ? Task.make(subagent as never, input, options as never)
    : Task.reasoning(subagent, input, options)) as Task.Task<unknown, R>

const isAnswered = (miss: Call): boolean => (miss.waived ?? waiverForMiss(miss)) !== undefined

/** A nested task keeps its own calls, retries and findings, so nothing is added here but a waiver. */
export const nested = <I, R>(
  subagent: Subagent<I, unknown, R>,
  input: I
): Effect.Effect<Called, never, R | Ledger.Ledger> =>
  Effect.flatMap(Fanout.nested({ [subagent.name]: taskFor(subagent, input) }), ({ outcomes }) => {
    const outcome = outcomes[subagent.name]
    if (outcome?._tag === "Delivered") {
      const { value, madeNoWrite } = outcome
      return Effect.succeed<Called>({ _tag: "Returned", value, isRecorded: true, madeNoWrite })
    }
    if (!outcome || outcome._tag === "Answered") return Effect.dieMessage("A task without an answer was answered")
    const wasReached = outcome.attempts.at(-1)?.misses.every(isAnswered)
    const target = { source: outcome.key, query: outcome.prompt }
    return failed(target, outcome.failure, wasReached ? waiverFor(outcome.failure) : undefined)
  })
