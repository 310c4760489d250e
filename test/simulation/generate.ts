/** Makes a scenario from a seed. */
import { Utils } from "effect"
import { type Ending, failureNames } from "./endings.js"
import {
  type AgentSpec,
  type CallStep,
  type FanoutSpec,
  GRACE,
  type NestingStep,
  type OnFailure,
  type OuterFanoutSpec,
  type Scenario,
  type SharingStep,
  type Step,
  surroundings,
  type TaskSpec,
  type WorkSpec
} from "./scenario.js"

const MAX_DEPTH = 3

/** No more nesting is added once a scenario has this many tasks. */
const ENOUGH_TASKS = 14

/** Retries and splits need these, so they come up more often than the other failures. */
const COMMON: ReadonlyArray<Ending> = ["unavailable", "unavailable", "rate limited", "not found", "too large"]

/** Where a step goes. */
interface Place {
  readonly depth: number
  /** The subagent that the step's task is first given to. */
  readonly agent: string
}

class Generator {
  readonly #random: Utils.PCGRandom
  /** Without limits no task waits for another, so that the time of every event is the same in any order of fibers. */
  readonly #hasLimits: boolean
  readonly #faultRate: number
  /** Whether much of the work fails again and again, as it must for a circuit to open. */
  readonly #hasOutage: boolean
  /** Whether much of the work is throttled at first, so that calls take turns and are made again. */
  readonly #isThrottled: boolean
  readonly #agents: ReadonlyArray<AgentSpec>
  #tasks = 0
  #calls = 0

  constructor(seed: number) {
    this.#random = new Utils.PCGRandom(seed)
    this.#hasLimits = this.#chance(0.75)
    this.#faultRate = this.#pick([0, 0.1, 0.2, 0.4])
    this.#hasOutage = this.#hasLimits && this.#chance(0.08)
    this.#isThrottled = this.#hasLimits && !this.#hasOutage && this.#chance(0.2)
    this.#agents = this.#some(2, 4, (index) => this.#agent(index))
  }

  scenario(): Scenario {
    const circuitChance = this.#isThrottled ? 1 : this.#hasLimits ? 0.2 : 0
    return {
      agents: this.#agents,
      fanouts: this.#some(1, this.#pick([1, 2, 3]), () => this.#outerFanout()),
      circuitThreshold: this.#hasOutage ? 2 : this.#maybe(circuitChance, () => this.#pick([2, 10])),
      probed: this.#pick(this.#agents).name
    }
  }

  #agent(index: number): AgentSpec {
    const kind = index > 0 && this.#chance(0.45) ? "promise" : "effect"
    const limit = <A>(chance: number, make: () => A): A | undefined => this.#maybe(this.#hasLimits ? chance : 0, make)
    return {
      name: `${kind}-${index}`,
      kind,
      grounding: index > 0 && this.#chance(0.3) ? "reasoning" : "evidence",
      writes: this.#maybe(kind === "promise" ? 0.4 : 0, () => this.#pick([true, "once", "idempotent"] as const)),
      retries: this.#pick([0, 1, 2]),
      concurrency: limit(0.65, () => this.#pick([1, 1, 2, 3])),
      rateLimit: limit(0.3, () => ({ limit: this.#pick([1, 2, 3]), interval: this.#pick([20, 50, 100]) }))
    }
  }

  #outerFanout(): OuterFanoutSpec {
    return {
      startsAt: this.#pick([0, 0, 10, 30]),
      via: this.#pick(["run", "run", "settle", "takeovers"]),
      ...this.#fanout(0, undefined)
    }
  }

  #fanout(depth: number, parentAgent: string | undefined): FanoutSpec {
    const tasks: Array<TaskSpec> = []
    for (let left = this.#pick(depth === 0 ? [1, 2, 3, 4, 5] : [1, 2, 3]); left > 0; left--) {
      const after = tasks.filter(() => this.#chance(0.18)).map(({ key }) => key)
      const dependence = after.length > 0 && { after, takesOutcomes: this.#maybe(0.5, () => true) }
      tasks.push({ ...this.#task(depth, parentAgent), ...dependence })
    }
    return {
      concurrency: this.#hasLimits ? this.#pick([1, 1, 2, 3, 8]) : "unbounded",
      cut: this.#maybe(depth === 0 ? 0.25 : this.#hasLimits ? 0.08 : 0, () => ({
        by: this.#pick(["deadline", "stopWhen", "caller"] as const),
        // Everything else happens at a multiple of 10, so a cut that is 5 later never ties with it.
        after: this.#pick([10, 20, 30, 50, 80, 150]) + (this.#hasLimits ? this.#pick([0, 0, 5]) : 5)
      })),
      tokenBudget: this.#maybe(this.#hasLimits ? 0.06 : 0, () => this.#pick([3, 10, 30])),
      tasks
    }
  }

  /** A task with no recoveries, as `Subagent.run` makes. */
  #loneTask(depth: number, parentAgent: string | undefined): TaskSpec {
    const key = `t${++this.#tasks}`
    const parent = this.#agents.find(({ name }) => name === parentAgent)
    const { name, kind, grounding } = parent && this.#chance(0.3) ? parent : this.#pick(this.#agents)
    // A promise subagent's steps are only for its fallbacks, so few of the scenario's tasks are spent on them.
    const steps = this.#some(1, kind === "effect" ? 3 : 1, () => this.#step({ depth, agent: name }))
    return { key, grounding, agent: name, steps, promise: this.#work() }
  }

  #task(depth: number, parentAgent: string | undefined): TaskSpec {
    const task = this.#loneTask(depth, parentAgent)
    const isReasoning = task.grounding === "reasoning" || this.#chance(0.1)
    const others = this.#agents.filter(({ name }) => name !== task.agent)
    const answer = this.#maybe(isReasoning ? 0.6 : 0, () => this.#pick(others).name)
    const fallbacks = others
      .filter(({ name, grounding }) => name !== answer && (isReasoning || grounding === "evidence"))
      .flatMap(({ name }) => (this.#chance(0.35) ? [name] : []))
    return {
      ...task,
      grounding: isReasoning ? "reasoning" : "evidence",
      fallbacks: fallbacks.length > 0 ? fallbacks : undefined,
      answer,
      splits: this.#maybe(0.4, () => true)
    }
  }

  #step(place: Place): Step {
    if (this.#chance(0.15)) return this.#sharing()
    if (this.#chance(this.#faultRate / 10)) return { do: "throw" }
    if (place.depth >= MAX_DEPTH || this.#tasks >= ENOUGH_TASKS || this.#chance(0.65)) return this.#call()
    const nesting = this.#chance(0.35) ? this.#enclosingCall(place) : this.#nesting(place)
    return this.#chance(0.7) ? nesting : { do: "fork", forked: nesting, beside: this.#callBesideFork() }
  }

  /**
   * It does not hang, since no idle timeout runs while nested tasks do, and that hang would look like a deadlock. Nor
   * does it clean up: Effect interrupts a fork only afterwards, which could use up the grace of them both.
   */
  #callBesideFork(): CallStep {
    const call = this.#call()
    return { ...call, endings: call.endings.filter((ending) => ending !== "hang"), cleanUp: undefined }
  }

  #nesting({ depth, agent }: Place): NestingStep {
    const common = { onFailure: this.#onFailure(), underOtherContext: this.#maybe(0.2, () => true) }
    if (this.#chance(0.55)) return { do: "Fanout.nested", ...common, fanout: this.#fanout(depth + 1, agent) }
    return { do: "Subagent.run", ...common, task: this.#loneTask(depth + 1, agent) }
  }

  #sharing(): SharingStep {
    if (this.#chance(0.7)) return { do: "join", fiber: this.#pick([0, 0, 1]) }
    return { do: "borrow", how: this.#pick(["runtime", "fork", "context"]) }
  }

  #call(): CallStep {
    return {
      do: this.#pick(["read", "read", "read", "read", "write", "write", "idempotent write", "consult"]),
      name: `c${++this.#calls}`,
      source: this.#pick(["north", "south"]),
      onFailure: this.#onFailure(),
      retried: this.#maybe(0.3, () => true),
      under: this.#maybe(0.28, () => this.#pick(surroundings)),
      inside: this.#maybe(0.08, () => this.#sharing()),
      ...this.#work()
    }
  }

  /** It is not retried, which would run its nested tasks twice in one attempt. */
  #enclosingCall(place: Place): CallStep {
    return { ...this.#call(), do: this.#pick(["read", "consult"]), retried: undefined, inside: this.#nesting(place) }
  }

  #work(): WorkSpec {
    const endings: Array<Ending> =
      this.#hasOutage && this.#chance(0.6) ? Array.from({ length: 4 }, () => "unavailable") : []
    while (this.#isThrottled && endings.length < 4 && this.#chance(0.5)) {
      endings.push(this.#pick(["rate limited", "rate limited", "stated wait"]))
    }
    while (endings.length < 4 && this.#chance(endings.length === 0 ? this.#faultRate : 0.4)) {
      endings.push(this.#pick(this.#chance(0.5) ? COMMON : [...failureNames, "hang", "die"]))
    }
    return {
      takes: this.#pick([0, 10, 10, 20, 30]),
      endings,
      tokens: this.#pick([0, 1, 2, 5]),
      cleanUp: this.#maybe(0.35, () => this.#pick([GRACE / 2, GRACE * 3]))
    }
  }

  #onFailure(): OnFailure {
    return this.#pick(["fail", "fail", "swallow", "waive"])
  }

  #chance(probability: number): boolean {
    return this.#random.number() < probability
  }

  #maybe<A>(probability: number, make: () => A): A | undefined {
    return this.#chance(probability) ? make() : undefined
  }

  #pick<const A>(options: ReadonlyArray<A>): A {
    return options[this.#random.integer(options.length)]!
  }

  #some<A>(least: number, most: number, make: (index: number) => A): ReadonlyArray<A> {
    return Array.from({ length: least + this.#random.integer(most - least + 1) }, (_, index) => make(index))
  }
}

export const generate = (seed: number): Scenario => new Generator(seed).scenario()
