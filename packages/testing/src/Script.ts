/** Subagents that do what a short script says, and the same faults injected into real ones. */
import type { Grounding } from "@understudy/core/Attempt"
import type { Failure } from "@understudy/core/Failure"
import { type Around, type Hooks, Interceptor } from "@understudy/core/Interceptor"
import type { Subagent } from "@understudy/core/Subagent"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Types from "effect/Types"
import { TagWithCalls } from "./internal/runtime.js"
import { parse, type Script, type Step, stepAt } from "./internal/script/parse.js"
import { failureOf, findingsOf, runStep, type Status, statusOf } from "./internal/script/step.js"
import { makeSubagent, type SubagentOptions } from "./internal/script/subagent.js"

export type { Script } from "./internal/script/parse.js"
export type { Status } from "./internal/script/step.js"

/** One call, as the script saw it. */
export interface Call<I = unknown> {
  /** The subagent or source whose script it followed. */
  readonly name: string
  readonly input: I
  readonly step: string
  readonly status: Status
  readonly failure: Failure | undefined
  /** Milliseconds on the `Clock`. */
  readonly startedAt: number
  readonly endedAt: number | undefined
}

/** Gives each call the script's next step, and adds the call to `log`. */
const scriptRunner = <I>(name: string, steps: ReadonlyArray<Step>, log: Array<Call<I>>) => {
  let made = 0
  return <A, R>(input: I, work: (count: number) => Effect.Effect<A, Failure, R>): Effect.Effect<A, Failure, R> =>
    Effect.clockWith((clock) => {
      const step = stepAt(steps, made++)
      const call: Types.Mutable<Call<I>> = {
        name,
        input,
        step: step.text,
        status: "running",
        failure: undefined,
        startedAt: clock.unsafeCurrentTimeMillis(),
        endedAt: undefined
      }
      log.push(call)
      return Effect.onExit(runStep(step, findingsOf(step, `${name} ${made}`), work(made)), (exit) =>
        Effect.sync(() => {
          call.status = statusOf(exit)
          call.failure = failureOf(exit)
          call.endedAt = clock.unsafeCurrentTimeMillis()
        })
      )
    })
}

const snapshot = <I>(log: ReadonlyArray<Call<I>>): Effect.Effect<ReadonlyArray<Call<I>>> =>
  Effect.sync(() => log.map((call) => ({ ...call })))

/** The options of any subagent, and what a scripted one returns. */
export interface Options<I, A, G extends Grounding> extends SubagentOptions<G> {
  /** What a call that succeeds returns, given its number from 1. Default: the name and the number, as `"prices 3"`. */
  readonly value?: ((count: number, input: I) => A) | undefined
}

/** A scripted subagent, and the calls that it has had so far. */
export interface Scripted<I, A, G extends Grounding> {
  readonly subagent: Subagent<I, A, never, G>
  readonly calls: Effect.Effect<ReadonlyArray<Call<I>>>
}

/**
 * Makes a subagent that takes one step of the script at each call, and succeeds once the script has run out. It runs on
 * the clock of the test.
 *
 * @example
 * ```ts
 * import { Subagent } from "@understudy/core"
 * import { Script } from "@understudy/testing"
 * import { Effect } from "effect"
 *
 * const test = Effect.gen(function* () {
 *   const { subagent, calls } = yield* Script.subagent("prices", "503, succeed")
 *   const value = yield* Subagent.run(subagent, "tea") // "prices 2"
 *   return { value, calls: yield* calls }
 * })
 * ```
 */
export const subagent = <I = unknown, A = string, G extends Grounding = "evidence">(
  name: string,
  script: Script,
  options: Options<I, A, G> = {}
): Effect.Effect<Scripted<I, Types.NoInfer<A>, Types.NoInfer<G>>> =>
  Effect.sync(() => {
    const log: Array<Call<I>> = []
    const next = scriptRunner(name, parse(`Script.subagent "${name}"`, script), log)
    const { value = (count: number) => `${name} ${count}` as A } = options // `A`'s own default.
    return {
      subagent: makeSubagent(name, options, (input: I, asCall) =>
        asCall(next(input, (count) => Effect.sync(() => value(count, input))))
      ),
      calls: snapshot(log)
    }
  })

/** What `inject` provides. `Injection.calls` gives the calls so far, with a prompt or a query as each one's input. */
export class Injection extends TagWithCalls("@understudy/testing/Injection")<
  Injection,
  { readonly calls: Effect.Effect<ReadonlyArray<Call<string>>> }
>() {}

/** Where to inject, and what. */
export interface Targets {
  /** By a subagent's name. A step is taken at each attempt, before the subagent's own code. */
  readonly subagents?: Readonly<Record<string, Script>> | undefined
  /** By a ledger source. A step is taken inside each call, so circuits, local retries and the rule on writes see it. */
  readonly sources?: Readonly<Record<string, Script>> | undefined
}

/**
 * Injects faults into real subagents. A step that succeeds does the real work. A name that nothing uses injects
 * nothing, so check the `calls` of `Injection`.
 *
 * @example
 * ```ts
 * import type { Report } from "@understudy/core"
 * import { Script } from "@understudy/testing"
 * import { Effect } from "effect"
 *
 * declare const restock: Effect.Effect<Report.Report>
 *
 * const test = restock.pipe(
 *   Effect.provide(Script.inject({ subagents: { prices: "401" }, sources: { orders: "land and 503" } }))
 * )
 * ```
 */
export const inject = ({ subagents, sources }: Targets): Layer.Layer<Injection> =>
  Layer.effectContext(
    Effect.map(Interceptor, (outer) => {
      const log: Array<Call<string>> = []
      const around = <Info>(
        scripts: Targets["sources"] = {},
        others: Around<Info> | undefined,
        read: (info: Info) => readonly [name: string, input: string]
      ): Around<Info> => {
        const runners = new Map(
          Object.entries(scripts).map(([name, script]) => [
            name,
            scriptRunner(name, parse(`Script.inject "${name}"`, script), log)
          ])
        )
        return (info, work) => {
          const [name, input] = read(info)
          const scripted = runners.get(name)?.(input, () => work) ?? work
          return others ? others(info, scripted) : scripted
        }
      }
      const hooks: Hooks = {
        attempt: around(subagents, outer.attempt, (info) => [info.subagent, info.prompt]),
        call: around(sources, outer.call, (info) => [info.source, info.query])
      }
      return Context.make(Injection, { calls: snapshot(log) }).pipe(Context.add(Interceptor, hooks))
    })
  )
