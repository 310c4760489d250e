/** One task in one run: its history so far, and at last its outcome. */
import * as Effect from "effect/Effect"
import type { Attempt, Decision, TaskRecord, Trail } from "../Attempt.js"
import * as Failure from "../Failure.js"
import type { Secret } from "../Redact.js"
import { decision } from "./journal.js"
import { type Entry, identify } from "./ledger.js"
import type { Live } from "./live.js"
import { Answered, Delivered, missing, type Outcome, toRecord } from "./outcome.js"
import type { Run } from "./run.js"
import { seal } from "./seal.js"
import type { Supervisor } from "./supervise.js"
import { After, type Plan } from "./task.js"
import { toSafeText, toText, withoutSecrets } from "./text.js"
import { none } from "./work.js"

let jobs = 0

export class Job implements Trail {
  /** Tells tasks apart at a circuit that several fan-outs share. */
  readonly serial = jobs++
  readonly run: Run
  readonly plan: Plan
  readonly key: string
  /** The key, after those of the enclosing tasks. */
  readonly path: string
  readonly secrets: ReadonlyArray<Secret>
  readonly attempts: Array<Attempt> = []
  readonly supervisors: Array<Supervisor> = []
  decisions: ReadonlyArray<Decision> = none
  upstreams: ReadonlyArray<readonly [name: string, job: Job]> = none
  input: unknown
  question: string | undefined
  /** When the journal says that the latest decision was taken. */
  decidedAt: number | undefined
  /** The failure that stands while no attempt at the task itself is under way. */
  failure: Failure.Failure | undefined
  outcome: Outcome | undefined
  #prompt: string | undefined
  /** The job's place in the enclosing attempt's ledger. */
  #enrolment: { readonly entry: Entry; readonly endExcuse: () => void } | undefined

  constructor(run: Run, key: string, plan: Plan) {
    this.run = run
    this.plan = plan
    this.key = key
    this.path = run.parent ? `${run.parent.terms.key}/${key}` : key
    this.secrets = run.parent ? [...plan.secrets, ...run.parent.terms.secrets] : plan.secrets
    this.input = plan.input
  }

  /** The attempts now running. A split has several. */
  get running(): ReadonlyArray<Live> {
    return this.supervisors.flatMap(({ live }) => live ?? none)
  }
  get id(): string {
    return `${this.subagent}#${this.path}`
  }
  get subagent(): string {
    return this.plan.agent.name
  }
  get grounding(): Trail["grounding"] {
    return this.plan.grounding
  }
  get expects(): string | undefined {
    return this.plan.expects
  }

  /** Masking is put off until it is needed, so that a large fan-out starts without a long pause. */
  get prompt(): string {
    const { input, plan, secrets } = this
    if (!(input instanceof After)) return (this.#prompt ??= toSafeText(plan.prompt ?? input, secrets))
    return toSafeText(plan.prompt ?? `(made from ${input.upstreams.map(([name]) => name).join(", ")})`, secrets)
  }

  /** Enters the job in the enclosing attempt's ledger before it runs, so that a timeout there keeps its work. */
  enrol(): void {
    const { parent } = this.run
    if (!parent) return
    const query = this.input instanceof After ? this.prompt : toText(this.plan.prompt ?? this.input)
    const entry = parent.ledger.begin(identify(this.key, query), "delegate", this.key, this.prompt)
    parent.ledger.children.push({ entry, record: (interruption) => this.#record(interruption) })
    this.#enrolment = { entry, endExcuse: parent.timer.excuse(false) }
  }

  decided(recovery: Decision["recovery"], note?: string): void {
    const at = this.decidedAt ?? this.run.setting.alarm.now()
    this.decisions = [...this.decisions, Object.freeze({ recovery, at, note: note && toSafeText(note, this.secrets) })]
  }

  /** Passes a decision through the journal, if there is one. It is `otherwise` if the run can go no further. */
  journalled<A>(id: string, decide: Effect.Effect<A>, otherwise: A): Effect.Effect<A> {
    return this.run.journal ? decision(this.run.journal, this, id, decide, otherwise) : decide
  }

  deliver(by: string, value: unknown): Outcome {
    this.question = undefined
    return this.#settle(new Delivered(seal, this, by, value))
  }

  answer(by: string, answer: unknown): Outcome {
    return this.#settle(new Answered(seal, this, by, answer))
  }

  giveUp(failure: Failure.Failure): Outcome {
    return this.#settle(missing(this, failure))
  }

  /** Ends the job with what it has, unless it has ended. An attempt that passed its audit just in time counts. */
  abandon(): Outcome {
    if (this.outcome) return this.outcome
    const last = this.attempts.at(-1)
    if (last && !last.failure && last.via === "answer") return this.answer(last.subagent, last.draft)
    if (last && !last.failure && !this.attempts.some(({ via }) => via === "split")) {
      return this.deliver(last.subagent, last.draft)
    }
    return this.#settle(this.#cutShort(this.run.interruption))
  }

  /** Stops the attempts of all these jobs at once, waits out their clean-up, and abandons the jobs. */
  static windUp(jobs: ReadonlyArray<Job>): Effect.Effect<void> {
    return Effect.suspend(() => {
      // All are barred first, since stopping one hands its permit to the next.
      for (const { supervisors, run } of jobs) for (const one of supervisors) one.stopped = run.interruption
      const ends = jobs.flatMap(({ supervisors, run }) => supervisors.map((one) => one.stop(run.interruption)))
      return Effect.map(Effect.all(ends, { discard: true }), () => jobs.forEach((job) => job.abandon()))
    }).pipe(Effect.uninterruptible)
  }

  #cutShort(interruption: Failure.Failure): Outcome {
    const { key, id, subagent, prompt, expects, grounding, decisions, question } = this
    const attempts = [...this.attempts, ...this.running.map((live) => live.snapshot(interruption))]
    const failure = this.failure ?? Failure.copy(interruption, { attempted: attempts.at(-1)?.failure?.attempted })
    return missing({ key, id, subagent, prompt, expects, grounding, decisions, question, attempts }, failure)
  }

  #record(interruption: Failure.Failure): TaskRecord {
    const record = toRecord(this.outcome ?? this.#cutShort(interruption))
    // If the parent fails, this work is reported among its findings.
    const masked = (work: unknown): unknown => withoutSecrets(work, this.secrets)
    return "value" in record
      ? { ...record, value: masked(record.value) }
      : { ...record, findings: record.findings.map(masked) }
  }

  #settle(outcome: Outcome): Outcome {
    if (this.outcome) return this.outcome
    this.outcome = outcome
    this.supervisors.length = 0
    const { parent, setting } = this.run
    if (parent && this.#enrolment) {
      const { entry, endExcuse } = this.#enrolment
      if ("failure" in outcome) {
        const changes = { exhausted: true, findings: undefined, progress: undefined, usage: undefined }
        parent.ledger.fail(entry, "failed", Failure.copy(outcome.failure, changes))
      } else {
        const isEvidence = outcome._tag === "Delivered" && (outcome.attempts.at(-1)?.evidence ?? 0) > 0
        parent.ledger.succeed(entry, isEvidence, false)
      }
      endExcuse()
      parent.changed()
    }
    setting.emit?.({ _tag: "Settled", key: this.path, outcome, nested: parent !== undefined })
    return outcome
  }
}
