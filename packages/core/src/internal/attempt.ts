/** One attempt: admitted by limits, run under supervision, recorded, and audited. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type { Attempt, Via } from "../Attempt.js"
import * as Failure from "../Failure.js"
import * as Redact from "../Redact.js"
import type { Recorder } from "../UnsafeJournal.js"
import { audit } from "./audit.js"
import { fromCause, sanitize } from "./failures.js"
import type { Job } from "./job.js"
import { journalledAttempt } from "./journal.js"
import type { Heading } from "./ledger.js"
import { Live } from "./live.js"
import type { Meter } from "./meter.js"
import { Slot } from "./permits.js"
import { previousFor } from "./previous.js"
import type { Spec } from "./subagent.js"
import { supervise } from "./supervise.js"
import { toSafeText, toText } from "./text.js"
import { none } from "./work.js"

/** One subagent's go at one input, with all its retries. */
export interface Pursuit {
  readonly job: Job
  readonly agent: Spec
  readonly input: unknown
  /** The attempts at this input so far: the job's own, or those of one part of a split. */
  readonly trail: Array<Attempt>
  /** Names the part, for the journal. */
  readonly prefix: string
  readonly hasFallback: boolean
  readonly meter: Meter | undefined
  /** When the subagent's own time budget is spent. A replay brings it forward, and the deadline with it. */
  timeUpAt: number
  deadline: number
}

type Ending = Pick<Heading, "returned" | "draft" | "failure">

/** Work without real I/O runs on microtasks alone, and would starve timers if it never paused. */
const BREATH = 25

const checked = (agent: Spec, value: unknown): Effect.Effect<Ending> => {
  if (!agent.decode) return Effect.succeed({ returned: true, draft: value, failure: undefined })
  return Effect.match(agent.decode(value), {
    onSuccess: (draft) => ({ returned: true, draft, failure: undefined }),
    onFailure: (problem) => {
      const message = `Its value does not fit the output schema: ${problem}`
      return {
        returned: true,
        draft: value,
        failure: Failure.make("validation", { reason: "invalid_output", message })
      }
    }
  })
}

const body = ({ agent, input, trail }: Pursuit, live: Live): Effect.Effect<Ending, Failure.Failure> => {
  const { setting, key, subagent, prompt } = live.terms
  const own = Effect.suspend(() =>
    agent.run(input, { previous: trail.length === 0 ? none : previousFor(live, [...trail]) })
  )
  const work = setting.hooks.attempt
    ? Effect.suspend(() => setting.hooks.attempt?.({ key, subagent, prompt }, own) ?? own)
    : own
  return Effect.flatMap(work, (value) => checked(agent, value))
}

/** A failure that was raised outside any call is put down to the call that had just failed, or else to the subagent. */
const attemptedBy = (
  { ledger, terms }: Live,
  failure: Failure.Failure,
  wasStopped: boolean
): Failure.Fields["attempted"] => {
  const { last } = ledger
  const isToBlame = wasStopped ? last?.status === "interrupted" : last?.failure && failure.category !== "budget"
  return last && isToBlame
    ? { source: last.source, query: last.query }
    : { source: terms.subagent, query: terms.prompt }
}

const endingOf = ({ input }: Pursuit, live: Live, exit: Exit.Exit<Ending, unknown>): Ending => {
  if (Exit.isSuccess(exit) && !exit.value.failure) return exit.value
  const stopped = Exit.isFailure(exit) && !Cause.isFailure(exit.cause) ? live.timer.stopped : undefined
  const ending = Exit.isSuccess(exit) ? exit.value : { returned: false, draft: undefined, failure: undefined }
  const raised = ending.failure ?? stopped ?? fromCause(Exit.isFailure(exit) ? exit.cause : Cause.empty)
  // A subagent may state its work on the failure itself. A nested task's work is in the ledger already.
  if (live.ledger.children.length === 0) {
    raised.findings?.forEach((finding) => live.find(finding))
    live.ledger.progress ??= raised.progress
  }
  const attempted = raised.attempted ?? attemptedBy(live, raised, stopped !== undefined)
  const secrets = [...live.terms.secrets, ...Redact.find(toText(input))]
  return { ...ending, failure: sanitize(raised, secrets, { attempted }) }
}

const keep = ({ job, trail }: Pursuit, attempt: Attempt): Attempt => {
  job.attempts.push(attempt)
  if (trail !== job.attempts) trail.push(attempt)
  return attempt
}

/** Audits a record, and adds it to the trail. */
const admit = (pursuit: Pursuit, record: Attempt): Attempt => keep(pursuit, audit(record, pursuit.job.grounding))

const execute = (
  pursuit: Pursuit,
  via: Via,
  slot: Slot | undefined,
  recorder: Recorder | undefined,
  close: (record: Attempt) => Attempt
): Effect.Effect<Attempt, Failure.Failure> => {
  const { job, agent, input, trail, meter, deadline, hasFallback } = pursuit
  const { run, secrets, path: key } = job
  const { setting, parent } = run
  const barrier = run.barrier ?? meter?.reached()
  if (barrier) return Effect.fail(barrier)

  const subagent = agent.name
  const prompt = input === job.input && job.plan.prompt === undefined ? job.prompt : toSafeText(input, secrets)
  const tries = trail.length
  const live = new Live({
    setting,
    parent,
    key,
    task: job.serial,
    subagent,
    via,
    prompt,
    secrets,
    limits: agent,
    deadline,
    meter,
    slot,
    tries,
    hasFallback,
    recorder
  })
  // An enclosing attempt must outwait this one's clean-up.
  for (const { timer } of parent?.lineage ?? none) timer.grace = Math.max(timer.grace, agent.grace)
  job.running = [...job.running, live]
  setting.emit?.({ _tag: "Started", key, subagent, attempt: job.attempts.length + job.running.length, via })
  return supervise(
    live,
    body(pursuit, live),
    () => run.interruption,
    (exit) => {
      const record = live.record(endingOf(pursuit, live, exit))
      live.end()
      job.running = job.running.filter((other) => other !== live)
      return close(record)
    }
  )
}

/** Waits for the subagent's own limits and a permit, and then runs. */
const start = (
  pursuit: Pursuit,
  via: Via,
  recorder: Recorder | undefined,
  close: (record: Attempt) => Attempt
): Effect.Effect<Attempt, Failure.Failure> => {
  const { job, agent } = pursuit
  const { run } = job
  const { alarm, instruments } = run.setting
  const slot = run.permits && new Slot(run.permits, agent.name)
  const made = Effect.suspend(() => execute(pursuit, via, slot, recorder, close))
  // The permit is held until the attempt is recorded, so a crash loses no more attempts than may run at once.
  const executed = recorder ? Effect.flatMap(made, recorder.ended) : made
  const info = instruments && { key: job.path, id: job.id, subagent: agent.name, prompt: job.prompt }
  const observed = info ? instruments.attempt(info, executed) : executed
  if (!slot) return agent.limiter(Effect.void, observed)
  const breathe = (): Effect.Effect<void> =>
    alarm.now() - run.breathedAt < BREATH
      ? Effect.void
      : Effect.map(Effect.sleep(0), () => void (run.breathedAt = alarm.now()))
  return Effect.ensuring(
    agent.limiter(Effect.flatMap(slot.take(), breathe), observed),
    Effect.sync(() => slot.release())
  )
}

/** Makes the next attempt, or replays it. It fails only if the attempt may not start. */
export const attempt = (pursuit: Pursuit, via: Via): Effect.Effect<Attempt, Failure.Failure> => {
  const { job, trail, prefix, meter } = pursuit
  const { journal } = job.run
  if (!journal) return start(pursuit, via, undefined, (record) => admit(pursuit, record))
  return journalledAttempt(journal, {
    job,
    meter,
    id: `${prefix}attempt/${trail.length}`,
    admit: (record) => admit(pursuit, record),
    took: (millis) => {
      pursuit.timeUpAt -= millis
      pursuit.deadline = Math.min(pursuit.deadline, pursuit.timeUpAt)
    },
    start: (recorder, close) => start(pursuit, via, recorder, close)
  })
}
