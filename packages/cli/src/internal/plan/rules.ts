/** The mistakes that a Schema cannot see, because they lie between the parts of a plan. */
import * as Either from "effect/Either"
import type { Env } from "../host.js"
import { suggest } from "../suggest.js"
import { clip, quote } from "../text.js"
import type { Agent } from "./agentSchema.js"
import { credentialMistakes } from "./credentials.js"
import { type Mistake, type Path, Place, place } from "./mistake.js"
import { order } from "./order.js"
import { agentNeeds, groundingOf, type Plan, taskNeeds, toolsOf } from "./plan.js"
import type { Task } from "./schema.js"
import { INPUT, namesIn, usesInput } from "./template.js"

type Mistakes = Generator<Mistake>

function* unknown(kind: "agent" | "task", known: ReadonlyMap<string, unknown>, path: Path, name: string): Mistakes {
  if (known.has(name)) return
  const where = place(path.slice(0, 3))
  yield { path, message: `Unknown ${kind} ${quote(name)} in ${where}. ${suggest(name, [...known.keys()])}` }
}

function* list(
  kind: "agent" | "task",
  known: ReadonlyMap<string, unknown>,
  path: Path,
  names: ReadonlyArray<string> = []
): Mistakes {
  const seen = new Set<string>()
  for (const [index, name] of names.entries()) {
    yield* unknown(kind, known, [...path, index], name)
    if (seen.has(name))
      yield { path: [...path, index], message: `${Place(path)} has ${quote(name)} twice. Remove one.` }
    seen.add(name)
  }
}

function* cycle(section: "agents" | "tasks", key: string, needs: ReadonlyMap<string, ReadonlyArray<string>>): Mistakes {
  const ordered = order(needs)
  if (Either.isRight(ordered)) return
  const names = clip(ordered.left.join(" -> "), 500)
  const message = `These ${section} form a cycle: ${names}. Remove one of them from "${key}".`
  yield { path: [section, ordered.left[0], key], message }
}

function* grounding({ agents }: Plan, path: Path, task: Task, agent: Agent): Mistakes {
  if ((task.grounding ?? groundingOf(agent)) === "reasoning") return
  const orReason = 'give the task "grounding: reasoning" if the prompt alone is enough'
  if (task.answer !== undefined) {
    const message = `${Place(path)} needs evidence, so its "answer" would be a guess. Use "fallbacks", or ${orReason}.`
    yield { path: [...path, "answer"], message }
  }
  for (const [index, name] of [task.agent, ...(task.fallbacks ?? [])].entries()) {
    const candidate = agents.get(name)
    if (!candidate || groundingOf(candidate) === "evidence") continue
    yield {
      path: index === 0 ? [...path, "agent"] : [...path, "fallbacks", index - 1],
      message: `${Place(path)} needs evidence, but ${quote(name)} is a model with no tools. Give it "tools", or ${orReason}.`
    }
  }
}

/** The keys in which each type of agent fills `{input}`. */
const filledKeys: Readonly<Record<Agent["type"], ReadonlyArray<string>>> = {
  http: ["url", "query", "body"],
  command: ["command", "stdin"],
  mcp: ["arguments"],
  model: [],
  "claude-code": [],
  codex: []
}

const needsInput = (agent: Agent): boolean => {
  const templates = Object.entries(agent).filter(([key]) => filledKeys[agent.type].includes(key))
  return templates.length === 0 || usesInput(templates)
}

function* input({ tasks }: Plan, path: Path, task: Task, agent: Agent | undefined): Mistakes {
  if (task.input === undefined && agent && needsInput(agent)) {
    yield { path, message: `${Place(path)} needs "input", which ${quote(task.agent)} works from. Add it.` }
  }
  const after = new Set(task.after)
  for (const name of new Set(namesIn(task.input ?? ""))) {
    // Where tasks are numbered, the {2} of a pattern or a format string names one by chance.
    if (after.has(name) || !tasks.has(name) || name === path[1] || /^\d+$/.test(name)) continue
    const message = `${Place(path)} uses {${name}}, but does not wait for it. Add it to "after", or write {{${name}}} for the text itself.`
    yield { path: [...path, "input"], message }
  }
}

/** The `fallbacks` and `answer` of a task, or those that an agent gives its tasks. */
function* recoveries(plan: Plan, path: Path, task: Task): Mistakes {
  const agent = plan.agents.get(task.agent)
  yield* list("agent", plan.agents, [...path, "fallbacks"], task.fallbacks)
  if (task.fallbacks?.includes(task.agent)) {
    const message = `${Place(path)} falls back on its own agent. Remove it: to try again, set the agent's "retry".`
    yield { path: [...path, "fallbacks"], message }
  }
  if (task.answer !== undefined) yield* unknown("agent", plan.agents, [...path, "answer"], task.answer)
  if (agent) yield* grounding(plan, path, task, agent)
}

function* ofTask(plan: Plan, path: Path, task: Task): Mistakes {
  yield* unknown("agent", plan.agents, [...path, "agent"], task.agent)
  yield* recoveries(plan, path, task)
  yield* list("task", plan.tasks, [...path, "after"], task.after)
  yield* input(plan, path, task, plan.agents.get(task.agent))
}

/** Prose may mention `{input}`. In any other key that is not filled, it would be sent as it stands. */
function* unfilled(path: Path, agent: Agent): Mistakes {
  const filled = filledKeys[agent.type]
  const where = filled.length > 0 ? `It is filled in: ${filled.join(", ")}.` : "The input is the agent's prompt."
  for (const [key, value] of Object.entries(agent)) {
    if ([...filled, "description", "instructions"].includes(key) || !usesInput(value)) continue
    const at = [...path, key]
    yield { path: at, message: `${Place(at)} is the same for every task, so remove ${INPUT} from it. ${where}` }
  }
}

function* ofAgent(plan: Plan, path: Path, agent: Agent): Mistakes {
  yield* list("agent", plan.agents, [...path, "tools"], toolsOf(agent))
  yield* unfilled(path, agent)
  if (agent.type === "command" && usesInput(agent.command[0])) {
    const message = `${Place(path)} would let its input choose the program. Name one, and pass ${INPUT} as an argument.`
    yield { path: [...path, "command"], message }
  }
  if (agent.type !== "mcp") return
  if ((agent.command === undefined) === (agent.url === undefined)) {
    yield { path, message: `${Place(path)} needs one server. Give either "command" or "url".` }
    return
  }
  const [server, misplaced] = agent.url ? ["url", ["cwd", "env"]] : ["command", ["apiKeyEnv", "headers"]]
  for (const key of misplaced.filter((one) => one in agent)) {
    yield { path: [...path, key], message: `${Place([...path, key])} has no effect with "${server}". Remove it.` }
  }
}

function* blank(section: "agents" | "tasks", named: ReadonlyMap<string, unknown>): Mistakes {
  for (const name of named.keys()) {
    if (name.trim() === "") yield { path: [section, name], message: `One of the ${section} has no name. Give it one.` }
  }
}

/** The mistakes are found one at a time, so that a plan with thousands is refused as quickly as any. */
export function* mistakesIn(plan: Plan, env: Env): Mistakes {
  if (plan.agents.size === 0) yield { path: ["agents"], message: 'The plan has no agents. Add one under "agents".' }
  yield* blank("agents", plan.agents)
  yield* blank("tasks", plan.tasks)
  for (const [name, agent] of plan.agents) {
    yield* ofAgent(plan, ["agents", name], agent)
    yield* recoveries(plan, ["agents", name], { agent: name, fallbacks: agent.fallbacks, answer: agent.answer })
    yield* credentialMistakes(["agents", name], agent, env)
  }
  for (const [name, task] of plan.tasks) yield* ofTask(plan, ["tasks", name], task)
  yield* cycle("agents", "tools", agentNeeds(plan))
  yield* cycle("tasks", "after", taskNeeds(plan))
}
