/** An attempt while it runs: what the `Ledger` functions reach, and what nested work draws on. */
import * as Effect from "effect/Effect"
import type { Asked, Attempt, Via } from "../../Attempt.js"
import type { Failure } from "../../Failure.js"
import type { Secret } from "../../Redact.js"
import type * as Usage from "../../Usage.js"
import type { Claim } from "../admission/admission.js"
import type { Meter } from "../admission/meter.js"
import * as check from "../definition/check.js"
import type { SubagentSpec } from "../definition/subagent.js"
import type { Services } from "../fanout/services.js"
import type { OpenQuestion, Questions, Recorder } from "../journal/recorder.js"
import { type Ending, type Entry, Ledger } from "../ledger/ledger.js"
import { waitsForAnswer } from "../report/work.js"
import { FiberOwner, withFiber } from "../runtime.js"
import { interrupted } from "../text/failures.js"
import { withoutSecrets } from "../text/text.js"
import { Activity } from "./activity.js"
import type { Deadline } from "./deadline.js"
import { maskCall, maskLateSecrets } from "./lateSecrets.js"
import { type AnyExit, Supervisor } from "./supervisor.js"

/** Who is to run, on what, and under which limits. */
export interface AttemptSpec {
  readonly services: Services
  readonly parent: RunningAttempt | undefined
  /** The task's whole path. */
  readonly key: string
  /** Tells the task from all others. */
  readonly task: number
  readonly agent: SubagentSpec
  readonly via: Via
  readonly input: unknown
  readonly prompt: string
  /** The attempts at this input so far. */
  readonly earlier: ReadonlyArray<Attempt>
  /** Those of all the task's subagents, and of the attempts that enclose it. */
  readonly secrets: ReadonlyArray<Secret>
  readonly meter: Meter | undefined
  readonly hasFallback: boolean
  readonly recorder: Recorder | undefined
  readonly questions: Questions | undefined
}

export class RunningAttempt {
  readonly spec: AttemptSpec
  readonly ledger = new Ledger()
  readonly supervisor: Supervisor
  readonly activity: Activity
  /** The attempts that enclose this one, outermost first, and then this one. */
  readonly lineage: ReadonlyArray<RunningAttempt>
  readonly #deadline: Deadline
  #startedAt: number
  #secrets: ReadonlyArray<Secret>
  #ownSecrets: ReadonlyArray<Secret>
  /** Those that were declared after the ledger had begun to fill. */
  #lateSecrets: ReadonlyArray<Secret> | undefined
  /** Kept by the outermost attempt, so that delegating a write cannot repeat it. */
  #unknownWrites: Map<string, Failure> | undefined
  #asked: Asked | undefined

  constructor(spec: AttemptSpec, claim: Claim, deadline: Deadline) {
    const { services, parent, agent } = spec
    this.spec = spec
    this.#deadline = deadline
    this.supervisor = new Supervisor(services.alarm, agent, deadline)
    this.activity = new Activity(claim, this.supervisor, parent?.activity)
    this.lineage = parent ? [...parent.lineage, this] : [this]
    this.#startedAt = services.clock.timestamp()
    this.#secrets = spec.secrets
    this.#ownSecrets = agent.secrets
    if (parent) for (const { supervisor } of parent.lineage) supervisor.extendGrace(agent.grace)
  }

  /** Why this attempt, or one that encloses it, may make no more calls. */
  get stopped(): Failure | undefined {
    const { stopped, hasEnded } = this.supervisor
    return stopped ?? (hasEnded ? interrupted("Its attempt had already ended") : this.spec.parent?.stopped)
  }

  get deadline(): number {
    return this.#deadline.at
  }

  /** The deadline that holds while it is `queued`. */
  get deadlineInQueue(): number {
    return this.#deadline.ofFanout
  }

  /** Milliseconds until its deadline. */
  get timeLeft(): number {
    return this.deadline - this.spec.services.clock.now()
  }

  /** Everything to mask in its calls, findings and failures. */
  get secrets(): ReadonlyArray<Secret> {
    return this.#secrets
  }

  /** What its own subagent has declared. Nothing else may be masked in its value. */
  get ownSecrets(): ReadonlyArray<Secret> {
    return this.#ownSecrets
  }

  /** Runs the subagent's code on a fiber of its own, so that nothing it does can hold up or bring down the caller. */
  run(work: Effect.Effect<unknown, unknown>): Effect.Effect<AnyExit> {
    // The fiber never fails, so Effect never logs an error that may hold a credential.
    return currentAttempt.start(this, Effect.exit(work), (fiber) => this.supervisor.watch(fiber))
  }

  /**
   * A task that waits its turn before it has done anything is still queued, so its subagent's own time stands still.
   * Other tasks start while it waits, and they would all run out of time in the queue.
   */
  queued<A>(wait: Effect.Effect<A>): Effect.Effect<A> {
    const { clock } = this.spec.services
    const enter = (): number => {
      this.#deadline.stop()
      return clock.timestamp()
    }
    // A resume counts the record's own times against the subagent's budget, so they leave the wait out too.
    const leave = (since: number): void => {
      this.#startedAt += Math.max(0, clock.timestamp() - since)
      this.#deadline.start()
    }
    return Effect.acquireUseRelease(
      Effect.sync(enter),
      () => wait,
      (since) => Effect.sync(() => leave(since))
    )
  }

  /** Whether it has done nothing but wait for a source to let its first call start. */
  get isUntouched(): boolean {
    return this.activity.hasWaitedForSource && this.ledger.isEmpty
  }

  /** The record as it would be if the attempt were interrupted now. */
  snapshot(failure: Failure = this.stopped ?? interrupted("It was interrupted before it finished")): Attempt {
    return this.record({ returned: false, draft: undefined, failure })
  }

  record(ending: Ending): Attempt {
    const { agent, via, prompt, services } = this.spec
    const startedAt = this.#startedAt
    const endedAt = Math.max(startedAt, services.clock.timestamp())
    const raised = ending.returned ? undefined : ending.failure
    const inLedger = this.ledger.record(
      { subagent: agent.name, via, prompt, startedAt, endedAt },
      ending,
      () => this.supervisor.stopped ?? raised ?? interrupted("The call had not finished")
    )
    const masked = this.#lateSecrets ? maskLateSecrets(inLedger, this.#lateSecrets) : inLedger
    const record = this.#asked && !ending.returned ? { ...masked, asked: this.#asked } : masked
    // A store masks a checkpoint itself, but cannot know the secrets that were declared while the attempt ran.
    const added = this.#ownSecrets.slice(agent.secrets.length)
    return added.length === 0 ? record : { ...record, checkpoint: withoutSecrets(record.checkpoint, added) }
  }

  /** Counts as a sign of life, and tells any journal that there is more to save. */
  changed(): void {
    this.supervisor.heartbeat()
    const outermost = this.#outermost
    if (!outermost.supervisor.hasEnded) outermost.spec.recorder?.changed(() => outermost.snapshot())
  }

  addSecrets(secrets: ReadonlyArray<Secret>): void {
    const added = secrets.filter((secret) => !this.#ownSecrets.includes(secret))
    if (added.length === 0) return
    this.#secrets = [...this.#secrets, ...added]
    this.#ownSecrets = [...this.#ownSecrets, ...added]
    if (this.ledger.isEmpty) return
    this.#lateSecrets = Object.freeze([...(this.#lateSecrets ?? []), ...added])
    this.ledger.mask((call) => maskCall(call, added))
    this.changed()
  }

  saveCheckpoint(state: unknown): void {
    this.ledger.saveCheckpoint(state)
    this.changed()
  }

  addFinding(finding: unknown): void {
    this.ledger.addFinding(withoutSecrets(finding, this.#secrets))
    this.changed()
  }

  setProgress(done: number, total: number): void {
    check.amount("Ledger.progress", "done", done)
    check.amount("Ledger.progress", "total", total)
    if (this.supervisor.hasEnded) return
    this.ledger.setProgress(Object.freeze({ done, total }))
    this.spec.services.emit?.({ _tag: "Progress", key: this.spec.key, done, total })
    this.changed()
  }

  /** The charge that passes a budget is let through, since its work is paid for. The next one stops the attempt. */
  reportUsage(reported: Partial<Usage.Usage>): void {
    const amount = (name: keyof Usage.Usage): number => check.amount("Ledger.usage", name, reported[name]) ?? 0
    const [inputTokens, outputTokens] = [amount("inputTokens"), amount("outputTokens")]
    const tokens = Math.max(amount("tokens"), inputTokens + outputTokens)
    const usage = { tokens, inputTokens, outputTokens, cost: amount("cost"), turns: amount("turns") }
    const overdrawn = this.spec.meter?.overdrawn(usage)
    this.charge(usage)
    if (overdrawn) this.supervisor.stop(overdrawn)
  }

  charge(usage: Usage.Usage): void {
    for (const { ledger } of this.lineage) ledger.addUsage(usage)
    this.spec.meter?.charge(usage)
    this.changed()
  }

  /** Marks a write as one that may land, here and in every enclosing attempt, or takes the mark back. */
  markWrite(entry: Entry, mayLand: boolean): void {
    for (const { ledger } of this.lineage) ledger.markWrite(entry, mayLand)
    this.#outermost.#asked = undefined
    this.changed()
  }

  /** Has any journal record a write that has just been marked. The write must not start before this has ended. */
  saveWrite({ call }: Entry): Effect.Effect<void> | undefined {
    const outermost = this.#outermost
    const { recorder } = outermost.spec
    return recorder?.logWrite?.(call) ?? recorder?.beforeWrite(outermost.snapshot())
  }

  /** A person's answer about a call: that of `ask`, unless a journal has it or takes the question. */
  answer(question: Omit<OpenQuestion, "hold">, ask: Effect.Effect<boolean>): Effect.Effect<boolean> {
    const outermost = this.#outermost
    const { questions } = outermost.spec
    if (!questions) return ask
    const hold = (asked: Asked): Attempt | undefined => {
      const snapshot = { ...outermost.snapshot(), asked }
      // A nested task starts afresh after a resume, so it would repeat a write.
      if (!waitsForAnswer(snapshot) || (outermost !== this && snapshot.writes.length > 0)) return undefined
      outermost.#asked = asked
      return snapshot
    }
    return Effect.tap(questions.answer({ ...question, hold }, ask), () =>
      Effect.sync(() => (outermost.#asked = undefined))
    )
  }

  /** The failure of an earlier write that read like this one, if nobody knows whether it landed. */
  unknownWrite(key: string): Failure | undefined {
    const outermost = this.#outermost
    return outermost.#unknownWrites?.get(key) ?? outermost.spec.questions?.barrierToWrites
  }

  addUnknownWrite(key: string, failure: Failure): void {
    const outermost = this.#outermost
    outermost.#unknownWrites ??= new Map()
    outermost.#unknownWrites.set(key, failure)
  }

  get #outermost(): RunningAttempt {
    return this.lineage[0] ?? this
  }
}

/** The attempt that a fiber works for. The package does not export it, so users cannot provide a ledger. */
export const currentAttempt: FiberOwner<RunningAttempt> = new FiberOwner()

export const withAttempt = <A, E, R>(
  use: (attempt: RunningAttempt | undefined) => Effect.Effect<A, E, R>
): Effect.Effect<A, E, R> => withFiber((fiber) => use(currentAttempt.of(fiber)))
