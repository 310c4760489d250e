/** A whole fan-out and its faults as plain data, for holding a policy against the laws. */
import * as Approval from "@understudy/core/Approval"
import * as Circuit from "@understudy/core/Circuit"
import * as Fanout from "@understudy/core/Fanout"
import type { Outcome } from "@understudy/core/Outcome"
import type { Policy } from "@understudy/core/Policy"
import type { Report } from "@understudy/core/Report"
import type { Subagent } from "@understudy/core/Subagent"
import * as Task from "@understudy/core/Task"
import type { Chunk } from "effect/Chunk"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import * as Injected from "./Injected.js"
import { reject, show } from "./internal/check.js"
import * as Laws from "./Laws.js"

/** One task. Whatever is left out is plain: it reads, succeeds, and declares no recovery. */
export interface TaskSpec {
  /** What its subagent does. */
  readonly script?: string
  readonly kind?: "reasoning" | "write" | "idempotent write"
  /** A script for each fallback. */
  readonly fallbacks?: ReadonlyArray<string>
  /** The script of the coordinator's own answer, which makes this a reasoning task. */
  readonly answer?: string
  readonly repair?: "new input" | "same input" | "declines" | "dies"
  /** How many parts it can be split into. */
  readonly split?: number
  /** The key of an earlier sibling that it depends on. */
  readonly after?: string
  /** It runs even if that sibling is missing, as with `Task.afterSettled`. */
  readonly partial?: boolean
  /** The nested tasks that its subagent runs before its own call. */
  readonly tasks?: Readonly<Record<string, TaskSpec>>
}

/** A fan-out, and what goes wrong in it. */
export interface Scenario {
  readonly tasks: Readonly<Record<string, TaskSpec>>
  readonly concurrency?: number
  readonly deadline?: Duration.DurationInput
  /** How many failing tasks open a circuit. */
  readonly threshold?: number
  /** A person approves going on past a turn limit. */
  readonly approves?: boolean
  /** It is run by `Fanout.partition` and then settled. */
  readonly partitioned?: boolean
  /** It is run by `Fanout.stream`, so it is not `partitioned` and no outermost task is `after` another. */
  readonly streamed?: boolean
}

/** The policy to test, and how it is run and judged. */
export interface Options<R> extends Laws.Settings {
  /** Used at every level. Default `Policy.standard`. */
  readonly policy?: Policy<R> | undefined
}

type Specs = Scenario["tasks"]

type Items = ReadonlyArray<number>

const flatten = (specs: Specs, prefix = ""): ReadonlyArray<readonly [path: string, spec: TaskSpec]> =>
  Object.entries(specs).flatMap(([key, spec]) => [
    [prefix + key, spec],
    ...flatten(spec.tasks ?? {}, `${prefix}${key}/`)
  ])

/** Tasks share their subagents' names, and so their circuits. */
const nameOf = ({ tasks, kind }: TaskSpec): string => (tasks ? "lead" : (kind?.replace(" ", "-") ?? "read"))

const fallbackName = (index: number): string => `fallback-${index + 1}`

const faultsOf = (path: string, spec: TaskSpec): ReadonlyArray<readonly [string, string]> => [
  [`${nameOf(spec)}#${path}`, spec.script ?? ""],
  [`answer#${path}`, spec.answer ?? ""],
  ...(spec.fallbacks ?? []).map((script, index) => [`${fallbackName(index)}#${path}`, script] as const)
]

const repairs: Record<
  NonNullable<TaskSpec["repair"]>,
  NonNullable<Task.Options<string, Items, never, never, never>["repair"]>
> = {
  "new input": (_, input) => Effect.succeedSome(`${input}, repaired`),
  "same input": (_, input) => Effect.succeedSome(input),
  declines: () => Effect.succeedNone,
  dies: () => Effect.dieMessage("Injected: the repair dies")
}

const taskOf = (spec: TaskSpec, input: string | Task.After<string>, nested: Fanout.Options): Task.Task<Items> => {
  const { kind, tasks, split, repair, answer } = spec
  const value = (id: number): Items => [id]
  const options = { value, writes: kind === "idempotent write" ? ("idempotent" as const) : kind === "write" }
  const recoveries = {
    fallbacks: spec.fallbacks?.map((_, index) => Injected.subagent(fallbackName(index), options)),
    repair: repair && repairs[repair],
    split: split ? (whole: string) => Array.from({ length: split }, (_, at) => `${whole}, part ${at + 1}`) : undefined
  }
  const agent = <G extends "evidence" | "reasoning">(grounding: G): Subagent<string, Items, never, G> =>
    tasks
      ? Injected.parent(nameOf(spec), () => tasksOf(tasks, nested), { ...options, grounding, nested })
      : Injected.subagent(nameOf(spec), { ...options, grounding })
  if (kind !== "reasoning" && answer === undefined) return Task.make(agent("evidence"), input, recoveries)
  return Task.reasoning(agent(kind === "reasoning" ? kind : "evidence"), input, {
    ...recoveries,
    answer: answer === undefined ? undefined : Injected.subagent("answer", { value, grounding: "reasoning" })
  })
}

const tasksOf = (specs: Specs, nested: Fanout.Options): Record<string, Task.Task<Items>> => {
  const made = new Map<string, Task.Task<Items>>()
  for (const [key, spec] of Object.entries(specs)) {
    const upstream = spec.after === undefined ? undefined : made.get(spec.after)
    const after = spec.partial ? Task.afterSettled : Task.after
    made.set(key, taskOf(spec, upstream ? after({ upstream }, () => key) : key, nested))
  }
  return Object.fromEntries(made)
}

const checkOrder = (specs: Specs): void =>
  Object.entries(specs).forEach(([key, { after, tasks = {} }], index, all) => {
    if (after !== undefined && !all.slice(0, index).some(([earlier]) => earlier === after)) {
      reject("Scenario", `${show(key)} is after ${show(after)}, which is not an earlier sibling`)
    }
    checkOrder(tasks)
  })

/**
 * Gives the scenario's fan-out without its scripts, for `Explore` or `Laws.run`.
 *
 * @example
 * ```ts
 * import type { Policy } from "@understudy/core"
 * import { Explore, Scenario } from "@understudy/testing"
 * import { Effect } from "effect"
 *
 * declare const policy: Policy.Policy
 *
 * const coordinator = Scenario.coordinator({ tasks: { tea: { fallbacks: ["succeed"] } } }, { policy })
 * await Effect.runPromise(Explore.check(coordinator))
 * ```
 */
export const coordinator = <R = never>(scenario: Scenario, options: Options<R> = {}): Laws.Coordinator<R> => {
  const { concurrency, deadline, threshold, approves = false, partitioned, streamed } = scenario
  const { policy: own, ...settings } = options
  const specs = flatten(scenario.tasks)
  checkOrder(scenario.tasks)
  if (streamed && (partitioned || Object.values(scenario.tasks).some(({ after }) => after !== undefined))) {
    reject("Scenario", "a streamed scenario cannot be partitioned, or have an outermost task that is after another")
  }
  const services = Layer.merge(
    Circuit.layer({ threshold }),
    Approval.layer(() => Effect.succeed(approves))
  )
  const run = Effect.flatMap(Effect.context<R>(), (context): Effect.Effect<Report | Chunk<Outcome>> => {
    const policy: Policy | undefined = own && ((situation) => Effect.provide(own(situation), context))
    const tasks = tasksOf(scenario.tasks, { policy, concurrency })
    const fanout = { policy, concurrency, deadline }
    if (streamed) return Stream.runCollect(Fanout.stream(Stream.fromIterable(Object.entries(tasks)), fanout))
    return partitioned
      ? Effect.flatMap(Fanout.partition(tasks, fanout), ({ settle }) => settle)
      : Fanout.run(tasks, fanout)
  })
  return Laws.coordinator({
    ...settings,
    tasks: specs.map(([path]) => path),
    repairs: specs.flatMap(([path, { repair }]) => (repair === "same input" ? [path] : [])),
    run: () => Effect.provide(run, services)
  })
}

/**
 * Gives the scenario's scripts, as `Laws.run` takes them.
 *
 * @example
 * ```ts
 * import { Laws, Scenario } from "@understudy/testing"
 *
 * const scenario = { tasks: { tea: { script: "401", fallbacks: ["succeed"] } } }
 *
 * const verdict = Laws.run(Scenario.coordinator(scenario), Scenario.faults(scenario))
 * ```
 */
export const faults = ({ tasks }: Scenario): Laws.Faults =>
  Object.fromEntries(
    flatten(tasks).flatMap(([path, spec]) => faultsOf(path, spec).filter(([, script]) => script !== ""))
  )

/**
 * Runs the scenario under a policy, and fails if a law is broken. `Arbitraries.scenario` generates scenarios, and one
 * that it has shrunk can be pasted here.
 *
 * @example
 * ```ts
 * import type { Policy } from "@understudy/core"
 * import { Scenario } from "@understudy/testing"
 * import { Effect } from "effect"
 *
 * declare const policy: Policy.Policy
 *
 * await Effect.runPromise(Scenario.check({ tasks: { tea: { script: "401", fallbacks: ["503"] } } }, { policy }))
 * ```
 */
export const check = <R = never>(
  scenario: Scenario,
  options?: Options<R> & Laws.RunOptions
): Effect.Effect<void, Laws.BrokenLaw, R> =>
  Effect.suspend(() => Laws.check(coordinator(scenario, options), faults(scenario), options))
