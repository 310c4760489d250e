/** Carries out a policy's decisions until the task has an outcome. Only a subagent's audited value can deliver it. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import { Approval } from "../Approval.js"
import type { Attempt, Via } from "../Attempt.js"
import type * as Failure from "../Failure.js"
import type { Policy, Situation } from "../Policy.js"
import * as Recovery from "../Recovery.js"
import { fromCause } from "./failures.js"
import type { Job } from "./job.js"
import type { Outcome } from "./outcome.js"
import { pursue } from "./pursue.js"
import { allowed } from "./recoveries.js"
import { pursueParts, splitProblem } from "./split.js"
import type { Spec } from "./subagent.js"
import { clip, plural, toSafeText, toText } from "./text.js"
import { withWork } from "./work.js"

/** How often one task may be continued past a turn limit. */
const MAX_CONTINUES = 5

/** A user's answer, or why there is none. It is plain data, for the journal. */
type Said<A> = { readonly value: A } | { readonly problem: string }

/** Runs a user's recovery code, which may fail, die or hang without harm. */
const ask = <A>(job: Job, id: string, question: () => Effect.Effect<Said<A>, unknown>): Effect.Effect<Said<A>> =>
  job.journalled(
    id,
    Effect.suspend(question).pipe(
      Effect.catchAllCause((cause) =>
        Effect.succeed({ problem: toSafeText(`it failed: ${fromCause(cause).message}`, job.secrets) })
      ),
      Effect.disconnect,
      Effect.timeoutTo({
        duration: "15 minutes",
        onSuccess: (said): Said<A> => said,
        onTimeout: () => ({ problem: "it took over 15 minutes" })
      })
    ),
    { problem: "the run could go no further" }
  )

const declared = ({ plan }: Job): Array<Recovery.Recovery> => [
  ...plan.fallbacks.map(({ name }) => Recovery.Reroute({ to: name })),
  ...Array.from({ length: MAX_CONTINUES }, () => Recovery.Continue()),
  ...(plan.repair ? [Recovery.Repair()] : []),
  ...(plan.split ? [Recovery.Split()] : []),
  ...(plan.answer ? [Recovery.Answer()] : [])
]

const isSame = (a: Recovery.Recovery, b: unknown): boolean =>
  Predicate.isTagged(b, a._tag) && (a._tag !== "Reroute" || (Predicate.hasProperty(b, "to") && b.to === a.to))

/** A recovery's result: the task's outcome, a new failure, or nothing if it was declined. */
type Step = Effect.Effect<Outcome | undefined, Failure.Failure>

/** The recovery of one failed task. */
export class Rescue {
  readonly #job: Job
  #unused: Array<Recovery.Recovery>
  #agent: Spec
  #input: unknown
  #failure: Failure.Failure
  #turn = 0

  constructor(job: Job, failure: Failure.Failure) {
    this.#job = job
    this.#unused = declared(job)
    this.#agent = job.plan.agent
    this.#input = job.input
    this.#failure = job.failure = failure
  }

  situation(): Situation {
    const { key, prompt, grounding, attempts, run } = this.#job
    const failure = withWork(this.#failure, attempts)
    const options = this.#unused.filter(
      (recovery, index, all) => all.findIndex((other) => isSame(recovery, other)) === index
    )
    // With a journal, what was decided before the run's budget ran out must still be there to replay.
    const unused = run.barrier && !run.journal ? [] : options
    return Object.freeze({
      key,
      prompt,
      grounding,
      failure,
      attempts: Object.freeze([...attempts]),
      allowed: allowed(failure, attempts, unused)
    })
  }

  run(policy: Policy | undefined): Effect.Effect<Outcome> {
    return Effect.gen(this, function* () {
      const job = this.#job
      for (; ; this.#turn++) {
        const situation = this.situation()
        const said = yield* this.#choose(policy, situation)
        const recovery =
          ("value" in said && situation.allowed.find((option) => isSame(option, said.value))) || Recovery.Stop()
        job.run.setting.emit?.({ _tag: "TakenOver", key: job.path, failure: situation.failure, recovery })
        if (recovery._tag === "Stop") {
          job.decided("Stop", "problem" in said ? `The policy was not followed: ${said.problem}` : undefined)
          return job.giveUp(this.#failure)
        }
        this.#unused.splice(
          this.#unused.findIndex((option) => isSame(option, recovery)),
          1
        )
        const result = yield* Effect.either(this.#carryOut(recovery, situation.failure))
        if (Either.isLeft(result)) this.#failure = result.left
        else if (result.right) return result.right
        job.failure = this.#failure
      }
    })
  }

  #choose(policy: Policy | undefined, situation: Situation): Effect.Effect<Said<Recovery.Recovery>> {
    const id = `policy/${this.#turn}`
    if (this.#job.run.barrier || !policy) {
      const stop = { value: Recovery.Stop() }
      const said = this.#job.run.barrier ? stop : { value: situation.allowed[0] }
      return this.#job.journalled(id, Effect.succeed(said), stop)
    }
    const options = [...situation.allowed]
    return ask(this.#job, id, () =>
      Effect.map(policy(situation), (choice): Said<Recovery.Recovery> => {
        const value = options.find((option) => isSame(option, choice))
        const names = options.map(({ _tag }) => _tag).join(", ")
        const tag = Predicate.hasProperty(choice, "_tag") ? clip(toText(choice._tag), 40) : "a value"
        return value ? { value } : { problem: `it chose ${tag}, which is not among the allowed recoveries (${names})` }
      })
    )
  }

  #carryOut(recovery: Exclude<Recovery.Recovery, { _tag: "Stop" }>, failure: Failure.Failure): Step {
    switch (recovery._tag) {
      case "Reroute":
        this.#job.decided("Reroute", recovery.to)
        this.#agent = this.#job.plan.fallbacks.find(({ name }) => name === recovery.to) ?? this.#agent
        return this.#again("reroute")
      case "Repair":
        return this.#repair(failure)
      case "Split":
        return this.#split(failure)
      case "Continue":
        return this.#continue(failure)
      case "Answer":
        return this.#answer()
    }
  }

  #again(via: Via): Step {
    const hasFallback = via !== "continue" && this.#unused.some(({ _tag }) => _tag === "Reroute")
    return Effect.map(
      pursue(this.#job, { agent: this.#agent, input: this.#input, via, hasFallback }),
      (made: Attempt) => this.#job.deliver(made.subagent, made.draft)
    )
  }

  #decline(recovery: "Repair" | "Split" | "Continue", why: string): Step {
    this.#job.decided(recovery, `Declined: ${why}`)
    return Effect.succeed(undefined)
  }

  #repair(failure: Failure.Failure): Step {
    const repair = (): Effect.Effect<Said<unknown>, unknown> =>
      Effect.map(this.#job.plan.repair?.(failure, this.#input) ?? Effect.succeedNone, (input) => {
        if (!Option.isOption(input)) return { problem: "it must give Option.some(input) or Option.none()" }
        return Option.isSome(input) ? { value: input.value } : { problem: "it had no fix" }
      })
    return Effect.flatMap(ask(this.#job, "repair", repair), (said) => {
      if ("problem" in said) return this.#decline("Repair", said.problem)
      this.#job.decided("Repair")
      this.#input = said.value
      return this.#again("repair")
    })
  }

  #split(failure: Failure.Failure): Step {
    const job = this.#job
    const split = (): Effect.Effect<Said<ReadonlyArray<unknown>>, unknown> => {
      const given = job.plan.split?.(this.#input, failure) ?? []
      return Effect.map(Effect.isEffect(given) ? given : Effect.succeed(given), (parts) => {
        const problem = splitProblem(this.#input, parts)
        return problem === undefined ? { value: parts } : { problem }
      })
    }
    return Effect.flatMap(ask(job, "split", split), (said) => {
      if ("problem" in said) return this.#decline("Split", said.problem)
      job.decided("Split", plural(said.value.length, "part"))
      // What failed in one part cannot be continued as the whole.
      this.#unused = this.#unused.filter(({ _tag }) => _tag === "Answer")
      return Effect.map(pursueParts(job, this.#agent, said.value), (joined) => job.deliver(this.#agent.name, joined))
    })
  }

  #continue(failure: Failure.Failure): Step {
    const job = this.#job
    const used = `${plural(failure.usage?.turns ?? 0, "turn")} and ${plural(failure.findings?.length ?? 0, "finding")}`
    const text = `${this.#agent.name} reached its turn limit with ${used}. Should it continue?`
    job.question = text
    job.run.setting.emit?.({ _tag: "Waiting", key: job.path, on: "approval", detail: text })
    const asked = Effect.flatMap(Approval, (approval) => approval.ask({ key: job.path, text, failure })).pipe(
      Effect.catchAllCause(() => Effect.succeed(false))
    )
    const { journal } = job.run
    const step = { key: job.key, id: `approval/${this.#turn}` }
    if (journal?.defer && !journal.decided(step)) {
      return Effect.map(journal.defer(step, text), () => job.giveUp(this.#failure))
    }
    return Effect.flatMap(job.journalled(step.id, asked, false), (isApproved) => {
      if (isApproved !== true) {
        this.#unused = this.#unused.filter(({ _tag }) => _tag !== "Continue")
        return this.#decline("Continue", "it was not approved")
      }
      job.question = undefined
      job.decided("Continue")
      return this.#again("continue")
    })
  }

  /** If the answer fails too, the task's own failure is still the one to report. */
  #answer(): Step {
    const job = this.#job
    const agent = job.plan.answer ?? this.#agent
    job.decided("Answer", agent.name)
    return Effect.match(pursue(job, { agent, input: this.#input, via: "answer", hasFallback: false }), {
      onSuccess: (made) => job.answer(agent.name, made.draft),
      onFailure: () => undefined
    })
  }
}
