/**
 * The work inside a simulated call: it takes time, spends tokens and ends as the scenario says, and all of it is noted.
 */
import type { Failure } from "@understudy/core"
import { Effect } from "effect"
import { type Ending, failureOf, mayHaveLanded } from "./endings.js"
import type { Call, Facts } from "./facts.js"
import { GRACE, type WorkSpec } from "./scenario.js"

export const pause = (millis: number): Effect.Effect<void> => (millis > 0 ? Effect.sleep(millis) : Effect.void)

/**
 * One stretch of work. If it is interrupted it cleans up, and counts as working for as much of that as grace covers.
 */
export const stretch = (facts: Facts, call: Call, millis: number, cleanUp = 0): Effect.Effect<void> =>
  Effect.uninterruptibleMask((restore) => {
    const work = facts.startWork(call, millis)
    const end = Effect.sync(() => void (work.endTick = facts.tick()))
    const covered = Math.min(cleanUp, GRACE - 1)
    const onInterrupt = Effect.suspend(() => {
      work.wasInterrupted = true
      work.wasLeftBehind = cleanUp > covered
      return Effect.all([pause(covered), end, pause(cleanUp - covered)])
    })
    return Effect.zipRight(
      Effect.onInterrupt(restore(pause(millis)), () => onInterrupt),
      end
    )
  })

/** Picks the call's ending. It depends only on how often this query has been worked on, never on other tasks. */
export const begin = (facts: Facts, call: Call, { endings, tokens }: WorkSpec): Ending => {
  call.attempt.tokens += tokens
  call.mayHaveLanded = call.kind === "write"
  // The parts of a split start further on, or each would fail just as the whole did.
  const skipped = call.attempt.input.includes("b") ? 2 : call.attempt.input.includes("a") ? 1 : 0
  return (call.ending = endings[skipped + facts.count(`work on ${call.query}`)] ?? "succeed")
}

/** The last stretch of a call's work, and its ending. */
export const finish = (
  facts: Facts,
  call: Call,
  { takes, cleanUp }: WorkSpec,
  ending: Ending
): Effect.Effect<void, Failure.Failure> =>
  Effect.flatMap(stretch(facts, call, ending === "hang" ? Infinity : takes, cleanUp), () => {
    call.worked = ending === "succeed" ? "succeeded" : "failed"
    call.mayHaveLanded &&= mayHaveLanded(ending, call.attempt.agent.writes !== true)
    if (ending === "succeed" || ending === "hang") return Effect.void
    return ending === "die" ? Effect.die("die") : Effect.fail(failureOf(ending))
  })
