/** Compares the outcomes of two runs of a scenario, wherever the order of fibers may not affect them. */
import type { Attempt as Core, Failure } from "@understudy/core"
import { failureOf, isFailureName } from "./endings.js"
import { type Call, type Facts, type Group, lineageOf } from "./facts.js"
import { type Reported, reportedOf, type ReportedTask } from "./reported.js"
import type { Run } from "./run.js"

const isUnder = (outer: Group, group: Group): boolean => (lineageOf(group.parent).at(-1)?.group ?? group) === outer

/** A failed call, or a hang, interrupts what was forked beside it, at whatever point that has reached. */
const mayCutFork = ({ attempts }: Facts, group: Group): boolean =>
  attempts.some((one) => one.group === group && one.hasForked && !one.returned)

/** How far a call goes towards opening a circuit. A stated wait pauses the source by itself. */
const weightOf = ({ ending }: Call): number => {
  if (ending === undefined || !isFailureName(ending)) return ending === "hang" || ending === "die" ? 1 : 0
  const { category, retryAfter } = failureOf(ending)
  return retryAfter ? Infinity : category === "transient" || category === "permission" ? 1 : 0
}

/** This many rejected keys open a circuit, whatever its threshold. */
const BAD_KEYS = 3

const mayOpenCircuit = ({ scenario, facts }: Run): boolean => {
  if (scenario.circuitThreshold === undefined) return false
  const enough = Math.min(scenario.circuitThreshold, BAD_KEYS)
  const weights = new Map<string, number>()
  for (const call of facts.attempts.flatMap(({ calls }) => calls)) {
    weights.set(call.source, (weights.get(call.source) ?? 0) + weightOf(call))
  }
  return [...weights.values()].some((weight) => weight >= enough)
}

/** A throttled call is made again if its source has taken others meanwhile, so a tie with one of those decides it. */
const hasThrottleAtTie = ({ scenario, facts: { work } }: Run): boolean =>
  scenario.circuitThreshold !== undefined &&
  work.some(
    ({ call, times }) =>
      call.ending === "rate limited" &&
      work.some(
        (other) =>
          other.call.source === call.source &&
          other.call.attempt !== call.attempt &&
          other.times.some((time) => times.includes(time))
      )
  )

/** An attempt's failure is the gravest of its misses, and of two that are as grave, the one that came first. */
const hasRivalMisses = ({ attempts }: Reported): boolean =>
  attempts.some(({ said: { returned, misses, children } }) => {
    const reasons = misses.flatMap(({ failure, waived }) => (waived === undefined ? [failure?.reason] : []))
    return returned && children.length > 0 && new Set(reasons).size > 1
  })

/** Why the order of fibers may rightly affect this fan-out's outcomes, apart from its own cut. */
const raceIn = (run: Run, reported: Reported): string | undefined => {
  const groups = run.facts.groups.filter((group) => isUnder(reported.group, group))
  if (groups.some(({ spec }) => spec?.tokenBudget !== undefined)) return "a shared budget"
  if (groups.some(({ spec, parent }) => parent && spec?.cut)) return "a nested fan-out's cut"
  if (groups.some((group) => mayCutFork(run.facts, group))) return "an interrupted fork"
  if (hasRivalMisses(reported)) return "nested tasks that fail in different ways"
  if (hasThrottleAtTie(run)) return "a throttled call that ties with another"
  return mayOpenCircuit(run) ? "a circuit that may open" : undefined
}

/** Why this fan-out's outcomes are not determined by the scenario, if they are not. */
const undetermined = (run: Run, reported: Reported): string | undefined => {
  const race = raceIn(run, reported)
  const { cut, concurrency } = reported.group.spec ?? {}
  if (race !== undefined || !cut) return race
  // Only a scenario without limits has unbounded fan-outs, and none of its cuts ties with other events.
  if (concurrency !== "unbounded") return "a cut, when tasks compete for limits or tie with it"
  // A shared fiber ends at a time that depends on the fan-out that came to it first.
  const hasRaceBeside = reportedOf(run.facts).some((other) => raceIn(run, other) !== undefined)
  return hasRaceBeside ? "a cut, beside a fan-out that is not determined" : undefined
}

const nameOf = (failure: Failure.Failure | undefined): string =>
  failure ? `${failure.category}/${failure.reason}` : "ok"

/** A parent and its nested task can be left behind at the same instant, and then either may be recorded first. */
const statusOf = ({ kind, status }: Core.Call): string => (kind === "delegate" && status !== "ok" ? "missing" : status)

/** Everything about a task but its times. What runs side by side may come in any order, so the lines are sorted. */
const linesOf = ({ path, said, result, failure, attempts }: ReportedTask): ReadonlyArray<string> => [
  `${path}: ${result ? JSON.stringify(result) : nameOf(failure)} after [${said.decisions.map((one) => one.recovery).join()}]`,
  ...attempts.map(({ said, real }) => {
    const calls = said.calls.map((call) => `${call.source} "${call.query}" ${statusOf(call)}`).sort()
    return `${real?.id ?? said.prompt}: ${said.via} by ${said.subagent}, ${nameOf(said.failure)}, ${said.usage.tokens} tokens, [${calls.join(", ")}]`
  })
]

const summaryOf = ({ tasks, report }: Reported): ReadonlyArray<string> => [
  ...Object.values(report.outcomes).map(({ key, _tag, lacks }) => `${key} is ${_tag}, without [${lacks.join()}]`),
  ...tasks.flatMap(linesOf),
  ...report.escalations.map(
    ({ kind, source, tasks }) => `${kind} at ${source} is escalated for ${tasks.toSorted().join()}`
  )
]

/** The pairs of reports that must agree. */
export const comparable = (first: Run, second: Run): ReadonlyArray<readonly [Reported, Reported]> =>
  reportedOf(first.facts).flatMap((ours) => {
    const theirs = reportedOf(second.facts).find(({ group }) => group.spec === ours.group.spec)
    return theirs && !undetermined(first, ours) && !undetermined(second, theirs) ? [[ours, theirs] as const] : []
  })

export function* differences(first: Run, second: Run): Iterable<string> {
  for (const pair of comparable(first, second)) {
    const [ours, theirs] = [summaryOf(pair[0]), summaryOf(pair[1])]
    for (const line of ours) if (!theirs.includes(line)) yield `Only (${first.name}) ${line}`
    for (const line of theirs) if (!ours.includes(line)) yield `Only (${second.name}) ${line}`
  }
}
