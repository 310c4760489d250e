/** The record of one attempt while it runs. The runtime owns it, so it outlives a timeout, a defect or an interruption. */

import type { Attempt, Call, Progress, TaskRecord } from "../Attempt.js"
import * as Failure from "../Failure.js"
import * as Usage from "../Usage.js"
import { none } from "./work.js"

const MAX_CALLS = 1_000
const MAX_FINDINGS = 10_000

/** A call's place in the ledger. It reads as `interrupted` until it ends. */
export interface Entry {
  /** Made from the source and query before masking, which can make two queries look alike. */
  readonly identity: string
  call: Call
}

/** A nested task, which can say at any time how it stands. */
export interface Child {
  readonly entry: Entry
  readonly record: (interruption: Failure.Failure) => TaskRecord
}

export const identify = (source: string, query: string): string => `${source}\0${query}`

/** The identities of recorded misses, kept out of the records since they may hold credentials. */
const identities = new WeakMap<Call, string>()

const listOf = <A, B>(items: ReadonlyArray<A>, f: (item: A) => B): ReadonlyArray<B> =>
  items.length === 0 ? none : Object.freeze(items.map(f))

const endedCall = (entry: Entry): Call => entry.call

/** Whether this miss is the very thing that ended its attempt, as opposed to one that the subagent passed over. */
const ended = (attempt: Attempt, { status, failure, source, query }: Call): boolean => {
  const end = attempt.failure
  if (attempt.returned || !end) return false
  const named = failure?.attempted ?? { source, query }
  const isNamed = end.attempted?.source === named.source && end.attempted.query === named.query
  return status === "interrupted" || (isNamed && end.reason === failure?.reason)
}

/** Whether an attempt's work came from inside this call, so that going on from it means asking for something else. */
const wasPartWay = ({ calls, findings, progress }: Attempt, { source }: Call): boolean =>
  (findings.length > 0 || progress !== undefined) &&
  !calls.some((call) => call.source === source && call.status === "ok")

export class Ledger {
  progress: Progress | undefined
  checkpoint: unknown
  usage = Usage.zero
  readonly running = new Set<Entry>()
  readonly writes = new Set<Entry>()
  readonly children: Array<Child> = []

  readonly #entries: Array<Entry> = []
  readonly #findings: Array<unknown> = []
  readonly #misses = new Map<string, Entry>()
  #omittedCalls: Map<string, number> | undefined
  #omittedFindings = 0
  #evidence = 0
  #hasLooked = false
  /** Inherited misses that need not be repeated as they were. A successful look at the world makes up for them. */
  #handedOver: Array<Entry> | undefined

  get last(): Call | undefined {
    return this.#entries.at(-1)?.call
  }

  hasMissed(identity: string): boolean {
    return this.#misses.has(identity)
  }

  begin(identity: string, kind: Call["kind"], source: string, query: string): Entry {
    const entry: Entry = { identity, call: { kind, source, query, status: "interrupted" } }
    const displaced = this.#entries.length >= MAX_CALLS ? this.#entries.pop()?.call.source : undefined
    if (displaced !== undefined) {
      this.#omittedCalls ??= new Map()
      this.#omittedCalls.set(displaced, (this.#omittedCalls.get(displaced) ?? 0) + 1)
    }
    this.#entries.push(entry)
    this.running.add(entry)
    return entry
  }

  succeed(entry: Entry, isEvidence: boolean, empty: boolean): void {
    const { kind, source, query } = entry.call
    entry.call = Object.freeze(
      empty ? { kind, source, query, status: "ok", empty } : { kind, source, query, status: "ok" }
    )
    this.running.delete(entry)
    if (this.#misses.size > 0 && this.#misses.get(entry.identity)?.call.kind === kind)
      this.#misses.delete(entry.identity)
    if (!isEvidence) return
    this.#evidence++
    this.#hasLooked = true
  }

  fail(entry: Entry, status: Call["status"], failure: Failure.Failure): void {
    entry.call = Object.freeze({ ...entry.call, status, failure })
    this.running.delete(entry)
    this.#misses.set(entry.identity, entry)
  }

  /** A local retry gave up on this failure. If the subagent passes over it, the audit must not start the retries again. */
  exhaust(failure: Failure.Failure, exhausted: Failure.Failure): void {
    const { source = "", query = "" } = failure.attempted ?? {}
    const likely = this.#misses.get(identify(source, query))
    const entry = likely ?? [...this.#misses.values()].findLast(({ call }) => call.failure === failure)
    if (entry?.call.failure === failure) entry.call = Object.freeze({ ...entry.call, failure: exhausted })
  }

  find(finding: unknown): void {
    if (this.#findings.length < MAX_FINDINGS) this.#findings.push(finding)
    else this.#omittedFindings++
  }

  /** Without an identity, every miss on the source is waived. */
  waive(source: string, identity: string | undefined, reason: string): void {
    const candidates = identity === undefined ? this.#misses.values() : [this.#misses.get(identity)]
    for (const entry of candidates) {
      if (entry?.call.source === source) entry.call = Object.freeze({ ...entry.call, waived: reason })
    }
  }

  /**
   * Takes on the debts of an attempt whose work this one builds on, and its credit if it is the same subagent's. The
   * call that ended it must be made again if this attempt `repeats` that one; a fallback or a repair asks otherwise.
   */
  inherit(earlier: Attempt, { isOwn, repeats }: { readonly isOwn: boolean; readonly repeats: boolean }): void {
    for (const call of earlier.misses) {
      const entry = { identity: identities.get(call) ?? identify(call.source, call.query), call }
      const isMadeGood = this.#entries.some((own) => own.identity === entry.identity && own.call.status === "ok")
      const isEnd = ended(earlier, call)
      // A model turn that failed leaves no hole in the evidence.
      if (isMadeGood || this.#misses.has(entry.identity) || (isEnd && call.kind === "consult")) continue
      this.#misses.set(entry.identity, entry)
      if (isEnd && (!repeats || wasPartWay(earlier, call))) (this.#handedOver ??= []).push(entry)
    }
    if (!isOwn) return
    this.#evidence = Math.max(this.#evidence, earlier.evidence)
    this.progress ??= earlier.progress
  }

  /** The ledger as it stands. Calls and nested tasks that are still running end in `interruption`. */
  record(heading: Heading, { returned, draft, failure }: Ending, interruption: () => Failure.Failure): Attempt {
    const callOf = this.running.size === 0 ? endedCall : this.#cutOff(interruption())
    return {
      subagent: heading.subagent,
      via: heading.via,
      prompt: heading.prompt,
      startedAt: heading.startedAt,
      endedAt: heading.endedAt,
      calls: listOf(this.#entries, callOf),
      findings: listOf(this.#findings, (finding) => finding),
      omitted:
        this.#omittedCalls || this.#omittedFindings > 0
          ? { calls: [...(this.#omittedCalls ?? none)], findings: this.#omittedFindings }
          : undefined,
      evidence: this.#evidence,
      misses: this.#misses.size + this.running.size === 0 ? none : this.#open(returned, callOf),
      writes: this.writes.size === 0 ? none : listOf([...this.writes], callOf),
      progress: this.progress,
      usage: this.usage,
      children: listOf(this.children, (child) => this.#recordOf(child, interruption())),
      checkpoint: this.checkpoint,
      returned,
      draft,
      failure
    }
  }

  #cutOff(interruption: Failure.Failure): (entry: Entry) => Call {
    const calls = new Map<Entry, Call>()
    for (const entry of this.running) {
      const { source, query } = entry.call
      const failure = Failure.copy(interruption, { attempted: { source, query } })
      calls.set(entry, Object.freeze({ ...entry.call, failure }))
    }
    return (entry) => calls.get(entry) ?? entry.call
  }

  #open(returned: boolean, callOf: (entry: Entry) => Call): ReadonlyArray<Call> {
    const madeGood = new Set(this.#hasLooked || !returned ? this.#handedOver : none)
    const open = [...this.#misses.values(), ...this.running].filter((entry) => !madeGood.has(entry))
    for (const entry of open) identities.set(callOf(entry), entry.identity)
    return listOf(open, callOf)
  }

  #recordOf({ entry, record }: Child, interruption: Failure.Failure): TaskRecord {
    const task = record(interruption)
    if (!("failure" in task) || this.running.has(entry)) return task
    const miss = this.#misses.get(entry.identity)
    return { ...task, waived: miss ? miss.call.waived : "The same task succeeded later" }
  }
}

/** The parts of an attempt that its ledger does not know. */
export type Heading = Pick<Attempt, "subagent" | "via" | "prompt" | "startedAt" | "endedAt">

export type Ending = Pick<Attempt, "returned" | "draft" | "failure">
