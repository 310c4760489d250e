/** One attempt: admitted by limits, run under supervision, recorded, and audited. */
import * as Effect from "effect/Effect"
import type { Attempt, Via } from "../Attempt.js"
import type { Failure } from "../Failure.js"
import type { Recorder } from "./recorder.js"
import { audit } from "./audit.js"
import { endingOf } from "./ending.js"
import type { Job } from "./job.js"
import { journalledAttempt } from "./journal.js"
import { Live } from "./live.js"
import type { Meter } from "./meter.js"
import { Slot } from "./permits.js"

import { type Assignment, fromOrigin, type Origin, Supervisor } from "./supervise.js"
import { toSafeText, withoutSecrets } from "./text.js"
import { none } from "./work.js"

/** One subagent's go at one input, with all its retries. */
export interface Pursuit extends Assignment {
  readonly job: Job

  /** Names the part, for the journal. */
  readonly prefix: string
  readonly hasFallback: boolean
  readonly meter: Meter | undefined
  /** The subagent's own time budget, less what a replay shows spent. It runs from the first live attempt. */
  timeLeft: number
  deadline: number
}

/** Audits a record, and adds it to the trail. */
const admit = ({ job, trail }: Pursuit, record: Attempt): Attempt => {
  const audited = audit(record, job.grounding)
  const draft = audited.failure ? withoutSecrets(audited.draft, job.secrets) : audited.draft
  const attempt = Object.is(draft, audited.draft) ? audited : Object.freeze({ ...audited, draft })
  job.attempts.push(attempt)
  if (trail !== job.attempts) trail.push(attempt)
  return attempt
}

const open = (pursuit: Pursuit, via: Via, slot: Slot | undefined, recorder: Recorder | undefined): Live => {
  const { job, agent, input, trail, meter, timeLeft, hasFallback } = pursuit
  if (timeLeft < Infinity) pursuit.deadline = Math.min(pursuit.deadline, job.run.setting.alarm.now() + timeLeft)
  const { deadline } = pursuit
  const { run, secrets, path: key } = job
  const { setting, parent } = run
  const subagent = agent.name
  // An enclosing attempt must outwait this one's clean-up.
  for (const { timer } of parent?.lineage ?? none) timer.grace = Math.max(timer.grace, agent.grace)
  setting.emit?.({ _tag: "Started", key, subagent, attempt: job.attempts.length + job.running.length + 1, via })
  const prompt = input === job.input && job.plan.prompt === undefined ? job.prompt : toSafeText(input, secrets)
  const [task, tries] = [job.serial, trail.length]
  return new Live({
    setting,
    parent,
    key,
    task,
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
}

/** Waits for the subagent's own limits and a permit, and then runs. */
const start = (
  pursuit: Pursuit,
  via: Via,
  recorder: Recorder | undefined,
  close: (record: Attempt) => Attempt
): Effect.Effect<Attempt, Failure> => {
  const { job, agent, input, meter } = pursuit
  const { run } = job
  const slot = run.permits && new Slot(run.permits, agent.name, via === "first")
  const supervisor = new Supervisor(slot)
  job.supervisors.push(supervisor)

  const launch = (origin: Origin, resume: (result: Effect.Effect<Attempt, Failure>) => void): void => {
    const finish = (result: Effect.Effect<Attempt, Failure>): void => {
      resume(result)
      // With a journal the permit is held until the attempt is recorded, so a crash loses only those that may run.
      if (!recorder) slot?.release()
    }
    const barrier = supervisor.stopped ?? run.barrier ?? meter?.reached()
    if (barrier) return finish(Effect.fail(barrier))
    const live = open(pursuit, via, slot, recorder)
    supervisor.run(origin, live, pursuit, (exit) =>
      finish(Effect.succeed(close(live.end(endingOf(live, input, exit)))))
    )
  }
  const made = fromOrigin(launch)
  const { alarm, instruments } = run.setting
  // A subagent that delegates to itself would otherwise wait for the place that it holds.
  const limiter = run.parent?.lineage.some(({ terms }) => terms.limits === agent) ? undefined : agent.limiter
  if (!recorder && !instruments && !limiter) {
    if (!slot) return made
    // The attempt starts as its permit is handed over, without waking this fiber first.
    return fromOrigin<Attempt, Failure>((origin, resume) =>
      slot.whenReady(() => {
        const breath = alarm.breath()
        if (breath) resume(Effect.zipRight(breath, made))
        else launch(origin, resume)
      })
    )
  }

  // A record, a span and a subagent's own limits must each last until the attempt has really ended.
  const stopping = Effect.suspend(() => supervisor.stop(run.interruption))
  const stopped = Effect.onInterrupt(made, () => stopping)
  const recorded = recorder ? Effect.flatMap(stopped, recorder.ended) : stopped
  const info = { key: job.path, id: job.id, subagent: agent.name, prompt: job.prompt }
  const observed = instruments?.attempt(info, recorded) ?? recorded
  const ready = Effect.flatMap(slot?.take() ?? Effect.void, () => Effect.asVoid(alarm.breath() ?? Effect.void))
  return Effect.ensuring(limiter?.(ready, observed) ?? Effect.zipRight(ready, observed), stopping)
}

/** Makes the next attempt, or replays it. It fails only if the attempt may not start. */
export const attempt = (pursuit: Pursuit, via: Via): Effect.Effect<Attempt, Failure> => {
  const { job, trail, prefix, meter } = pursuit
  const { journal } = job.run
  if (!journal) return start(pursuit, via, undefined, (record) => admit(pursuit, record))
  return journalledAttempt(journal, {
    job,
    meter,
    id: `${prefix}attempt/${trail.length}`,
    admit: (record) => admit(pursuit, record),
    took: (millis) => void (pursuit.timeLeft -= millis),
    start: (recorder, close) => start(pursuit, via, recorder, close)
  })
}
