/** Runs a scenario once, on virtual time. */
import { Circuit, Fanout, Task, Telemetry, UnsafeJournal, Usage } from "@understudy/core"
import { Cause, Effect, Exit, Stream } from "effect"
import { seal } from "../../packages/core/src/internal/definition/seal.js"
import { Report } from "../../packages/core/src/internal/report/report.js"
import { VirtualClock } from "../../packages/testing/src/internal/time/clock.js"
import { Patience } from "../../packages/testing/src/internal/time/patience.js"
import { Shuffle } from "../../packages/testing/src/internal/time/shuffle.js"
import { type Ending, simulate } from "../../packages/testing/src/internal/time/simulate.js"
import { buildAgents, PROBE } from "./agents.js"
import { Facts, type Group } from "./facts.js"
import { type Agent, runFanout, type Tasks } from "./groups.js"
import type { AgentSpec, OuterFanoutSpec, Scenario } from "./scenario.js"
import { pause } from "./work.js"

/** What is turned on that must make no difference. */
export const modes = ["plain", "telemetry", "journal", "telemetry and journal", "stream", "stream and journal"] as const

export type Mode = (typeof modes)[number]

export interface Run {
  readonly scenario: Scenario
  /** Its mode and its order of fibers. */
  readonly name: string
  readonly facts: Facts
  /** What was wrong with the way that the program as a whole ended. */
  readonly badEnding: string | undefined
}

/** Long enough for work that was left behind to end, and for every rate limit's window to empty. */
const REST = 500

/** A journal with no past. Each write to it lets other fibers run, as a write to a store would. */
const emptyJournal = (): UnsafeJournal.Journal => {
  const decisions = new Map<string, UnsafeJournal.Decided>()
  return {
    spent: Usage.zero,
    elapsed: 0,
    isReadOnly: false,
    defer: undefined,
    past: () => ({ cutOff: [], ended: undefined }),
    recorder: () => ({
      changed: (snapshot) => void snapshot(),
      beforeWrite: () => Effect.yieldNow(),
      ended: (attempt) => Effect.as(Effect.yieldNow(), attempt)
    }),
    decided: ({ key, id }) => decisions.get(`${key} ${id}`),
    decide: ({ key, id }, decision) =>
      Effect.map(Effect.yieldNow(), () => {
        decisions.set(`${key} ${id}`, decision)
        return decision.value
      })
  }
}

const inMode = <A>(mode: Mode, effect: Effect.Effect<A>): Effect.Effect<A> => {
  const traced = mode.includes("telemetry") ? Effect.provide(effect, Telemetry.layer) : effect
  return mode.includes("journal") ? Effect.provideService(traced, UnsafeJournal.UnsafeJournal, emptyJournal()) : traced
}

const partitioned = (
  group: Group,
  spec: OuterFanoutSpec,
  tasks: Tasks,
  options: Fanout.Options
): Effect.Effect<Group["report"]> =>
  Effect.gen(function* () {
    const { successes, takeovers, settle } = yield* Fanout.partition(tasks, options)
    const keysOf = (list: ReadonlyArray<{ readonly key: string }>): ReadonlyArray<string> => list.map(({ key }) => key)
    group.partition = { successes: keysOf(successes), takeovers: keysOf(takeovers), early: [] }
    // The last two are each run twice at once, and the rest are left to `settle`.
    const early = spec.via === "takeovers" ? [...takeovers.slice(-2), ...takeovers.slice(-2)] : []
    group.partition.early = yield* Effect.forEach(early, ({ effect }) => effect, { concurrency: "unbounded" })
    return yield* settle
  })

/** Makes a report of a stream's outcomes, so that it meets the same checks as `Fanout.run` and is compared with it. */
const streamed = (group: Group, tasks: Tasks, options: Fanout.Options): Effect.Effect<Group["report"]> => {
  group.isStream = true
  const keys = Object.keys(tasks)
  const outcomes = Fanout.stream(Stream.fromIterable(Object.entries(tasks)), {
    ...options,
    onEarlyEnd: () => Effect.void
  })
  return Effect.map(Stream.runCollect(outcomes), (given) => {
    const inOrder = Array.from(given).sort((a, b) => keys.indexOf(a.key) - keys.indexOf(b.key))
    return new Report(seal, inOrder, false)
  })
}

const runOuter = (
  facts: Facts,
  agents: ReadonlyMap<string, Agent>,
  spec: OuterFanoutSpec,
  mode: Mode
): Effect.Effect<void> =>
  Effect.gen(function* () {
    yield* pause(spec.startsAt)
    const { tasks } = spec
    const group = facts.startGroup({ spec, tasks, parent: undefined, enclosedBy: undefined, isForked: false })
    const isStream = mode.includes("stream") && tasks.every(({ after }) => !after)
    group.report = yield* runFanout(agents, group, spec, (tasks, options) => {
      if (spec.via !== "run") return partitioned(group, spec, tasks, options)
      return isStream ? streamed(group, tasks, options) : Fanout.run(tasks, options)
    })
    group.endTick = facts.tick()
  })

/** Gives a subagent one task more than its limits let it start at once. */
const probe = (facts: Facts, agent: Agent, spec: AgentSpec): Effect.Effect<unknown> =>
  Effect.suspend(() => {
    const limit = spec.concurrency ?? spec.rateLimit?.limit
    if (limit === undefined) return Effect.void
    facts.probe = { agent: spec, givenAt: facts.now, starts: [] }
    const tasks = Array.from({ length: limit + 1 }, () => Task.reasoning(agent, PROBE))
    return Fanout.run(tasks, { concurrency: "unbounded", deadline: "1 minute" })
  })

const program = (scenario: Scenario, mode: Mode, facts: Facts): Effect.Effect<void> =>
  Effect.gen(function* () {
    const { circuitThreshold: threshold } = scenario
    const agents = yield* buildAgents(facts, scenario.agents)
    yield* Effect.provide(
      Effect.forEach(scenario.fanouts, (spec) => inMode(mode, runOuter(facts, agents, spec, mode)), {
        concurrency: "unbounded"
      }),
      threshold === undefined ? Circuit.off : Circuit.layer({ threshold, maxWait: "2 seconds" })
    )
    facts.endedAt = facts.now
    yield* Effect.sleep(REST)
    const probed = scenario.agents.find(({ name }) => name === scenario.probed)
    if (probed) yield* probe(facts, agents.get(probed.name)!, probed)
  })

const badEndingOf = (ending: Ending<void>): string | undefined => {
  if (ending._tag !== "ended") return `The program never ended: it was ${ending._tag}`
  if (Exit.isFailure(ending.exit)) return `The program failed: ${Cause.pretty(ending.exit.cause)}`
  return ending.unfinished > 0 ? `${ending.unfinished} fibers outlived the program` : undefined
}

/** Without `shuffle`, fibers run in Effect's own order. */
export const run = (scenario: Scenario, mode: Mode, shuffle?: number): Effect.Effect<Run> =>
  Effect.suspend(() => {
    const clock = new VirtualClock()
    const facts = new Facts(clock)
    const simulated = simulate(program(scenario, mode, facts), {
      clock,
      seed: 1,
      shuffle: shuffle === undefined ? undefined : new Shuffle(shuffle),
      // Nothing here waits in real time.
      patience: new Patience(0),
      explains: () => true,
      onEnd: () => undefined
    })
    const name = `${mode}, ${shuffle === undefined ? "in order" : "shuffled"}`
    return Effect.map(simulated, (ending) => ({ scenario, name, facts, badEnding: badEndingOf(ending) }))
  })
