/** An attempt while it runs: what the `Ledger` functions reach, and what nested work draws on. */
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import type { Attempt, Via } from "../Attempt.js"
import type { Failure } from "../Failure.js"
import type * as Redact from "../Redact.js"
import type { Recorder } from "./recorder.js"
import * as Usage from "../Usage.js"
import * as check from "./check.js"
import { interrupted } from "./failures.js"
import { type Ending, type Entry, Ledger } from "./ledger.js"
import type { Meter } from "./meter.js"
import type { Slot } from "./permits.js"
import type { Setting } from "./setting.js"
import { withoutSecrets } from "./text.js"
import { type TimeLimits, Timer } from "./timer.js"

/** Who is running, and under which limits. */
export interface Terms {
  readonly setting: Setting
  readonly parent: Live | undefined
  /** The task's whole path. */
  readonly key: string
  readonly task: number
  readonly subagent: string
  readonly via: Via
  readonly prompt: string
  readonly secrets: ReadonlyArray<Redact.Secret>
  readonly limits: TimeLimits
  readonly deadline: number
  readonly meter: Meter | undefined
  readonly slot: Slot | undefined
  readonly tries: number
  readonly hasFallback: boolean
  readonly recorder: Recorder | undefined
}

export class Live {
  readonly terms: Terms
  readonly ledger = new Ledger()
  readonly timer: Timer
  readonly startedAt: number
  /** The attempts that enclose this one, outermost first, and then this one. */
  readonly lineage: ReadonlyArray<Live>
  #waits = 0
  #ended = false
  #unknownWrites: Map<string, Failure> | undefined

  constructor(terms: Terms) {
    this.terms = terms
    this.startedAt = terms.setting.alarm.now()
    this.timer = new Timer(terms.setting.alarm, terms.limits, this.startedAt, terms.deadline)
    this.lineage = terms.parent ? [...terms.parent.lineage, this] : [this]
  }

  /** Why this attempt, or one that encloses it, may make no more calls. */
  get stopped(): Failure | undefined {
    const own = this.timer.stopped ?? (this.#ended ? interrupted("Its attempt had already ended") : undefined)
    return own ?? this.terms.parent?.stopped
  }

  /** Writes of unknown outcome, by identity. Nested attempts share them, so that delegating a write cannot repeat it. */
  get unknownWrites(): Map<string, Failure> {
    return this.terms.parent?.unknownWrites ?? (this.#unknownWrites ??= new Map<string, Failure>())
  }

  /** The record if the attempt were interrupted now. */
  snapshot(failure: Failure = this.stopped ?? interrupted("It was interrupted before it finished")): Attempt {
    return this.#record({ returned: false, draft: undefined, failure })
  }

  /** The final record. */
  end(ending: Ending): Attempt {
    const record = this.#record(ending)
    this.#ended = true
    this.timer.end()
    return record
  }

  #record(ending: Ending): Attempt {
    const { subagent, via, prompt, setting } = this.terms
    const heading = { subagent, via, prompt, startedAt: this.startedAt, endedAt: setting.alarm.now() }
    const raised = ending.returned ? undefined : ending.failure
    return this.ledger.record(
      heading,
      ending,
      () => this.timer.stopped ?? raised ?? interrupted("The call had not finished")
    )
  }

  /** A sign of life that also changes the record. */
  changed(): void {
    this.timer.touch()
    const outermost = this.lineage[0]
    if (outermost?.terms.recorder && !outermost.#ended) outermost.terms.recorder.changed(() => outermost.snapshot())
  }

  save(checkpoint: unknown): void {
    this.ledger.checkpoint = checkpoint
    this.changed()
  }

  find(finding: unknown): void {
    this.ledger.find(withoutSecrets(finding, this.terms.secrets))
    this.changed()
  }

  progress(done: number, total: number): void {
    check.amount("Ledger.progress", "done", done)
    check.amount("Ledger.progress", "total", total)
    if (this.#ended) return
    this.ledger.progress = Object.freeze({ done, total })
    this.terms.setting.emit?.({ _tag: "Progress", key: this.terms.key, done, total })
    this.changed()
  }

  /** The charge that passes a budget is let through, since its work is paid for. The next one stops the attempt. */
  report(reported: Partial<Usage.Usage>): void {
    const amount = (name: keyof Usage.Usage): number => check.amount("Ledger.usage", name, reported[name]) ?? 0
    const [inputTokens, outputTokens] = [amount("inputTokens"), amount("outputTokens")]
    const tokens = Math.max(amount("tokens"), inputTokens + outputTokens)
    const usage = { tokens, inputTokens, outputTokens, cost: amount("cost"), turns: amount("turns") }
    const overdrawn = this.terms.meter?.overdrawn(usage)
    this.charge(usage)
    if (overdrawn) this.timer.stop(overdrawn)
  }

  charge(usage: Usage.Usage): void {
    for (const { ledger } of this.lineage) ledger.usage = Usage.sum(ledger.usage, usage)
    this.terms.meter?.charge(usage)
    this.changed()
  }

  /** Marks a write as one that may land, here and in every enclosing attempt, or takes the mark back. */
  markWrite(entry: Entry, mayLand: boolean): void {
    for (const { ledger } of this.lineage) {
      if (mayLand) ledger.writes.add(entry)
      else ledger.writes.delete(entry)
    }
    this.changed()
  }

  /** Runs a wait of the runtime's own, during which silence is expected and another attempt may have the permit. */
  waiting<A>(wait: Effect.Effect<A>, free: boolean): Effect.Effect<A> {
    const begin = (): (() => void) => {
      this.#waits++
      this.lendIfIdle()
      return this.timer.excuse(free)
    }
    const end = (endExcuse: () => void): void => {
      this.#waits--
      endExcuse()
    }
    return Effect.acquireUseRelease(
      Effect.sync(begin),
      () => Effect.zipLeft(wait, this.terms.slot?.take() ?? Effect.void),
      (endExcuse) => Effect.sync(() => end(endExcuse))
    )
  }

  lendIfIdle(): void {
    if (this.#waits > 0 && this.ledger.running.size === 0) this.terms.slot?.lend()
  }
}

/** The attempt that a fiber works for. Nothing exports it, so users cannot provide a ledger. */
export const currentLive: FiberRef.FiberRef<Live | undefined> = FiberRef.unsafeMake<Live | undefined>(undefined)

export const withLive = <A, E, R>(f: (live: Live | undefined) => Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.withFiberRuntime<A, E, R>((fiber) => f(fiber.getFiberRef(currentLive)))

/** The writes begun inside each enclosing local retry, which is not retried once one of its own may have landed. */
export const writeLogs: FiberRef.FiberRef<ReadonlyArray<Set<Entry>>> = FiberRef.unsafeMake<ReadonlyArray<Set<Entry>>>(
  []
)

/** Marks a write that is about to start, and has any journal record it first. */
export const announceWrite = (live: Live, entry: Entry): Effect.Effect<void> =>
  FiberRef.getWith(writeLogs, (logs) => {
    for (const log of logs) log.add(entry)
    live.markWrite(entry, true)
    const [outermost] = live.lineage
    return outermost?.terms.recorder?.beforeWrite(outermost.snapshot()) ?? Effect.void
  })

/** Set inside a write that is not idempotent, where a local retry would slip past the ledger. */
export const isWriting: FiberRef.FiberRef<boolean> = FiberRef.unsafeMake(false)
