/** Turns attempts and decisions into what is stored, without credentials, and back. */
import type { Attempt, TaskRecord } from "@understudy/core/Attempt"
import * as Failure from "@understudy/core/Failure"
import type * as Report from "@understudy/core/Report"
import { type Decided, toJson } from "@understudy/core/UnsafeJournal"
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import type * as Schema from "effect/Schema"
import * as Format from "./format.js"
import type { Given } from "./manifest.js"
import { type Credentials, MASK, type Mask, maskAll, maskNothing, maskOwn, serialize, tracked } from "./masks.js"
import { asInReport, decodeValue, encodeValue, type OptionalSchema, whyInvalid } from "./storedValue.js"

/**
 * How a task's own data is stored. Without a schema it must be plain JSON, at most 1,000 levels deep. Nested tasks have
 * no schemas: their data comes back as a report would show it, and without checkpoints.
 */
export interface Schemas {
  /** What its subagents give. A value that does not fit is an `invalid_output` failure. */
  readonly value?: Schema.Schema.AnyNoContext | undefined
  /** A finding that does not fit is stored as a report would show it. */
  readonly finding?: Schema.Schema.AnyNoContext | undefined
  /** A checkpoint that does not fit is not stored. */
  readonly checkpoint?: Schema.Schema.AnyNoContext | undefined
  /**
   * What its `repair` or `split` gives. An input that does not fit declines that recovery. One in which anything had to
   * be masked is asked for again on a resume.
   */
  readonly input?: Schema.Schema.AnyNoContext | undefined
}

/** How to write and read one task's records. */
export interface Codec extends Credentials {
  readonly schemas: Schemas
}

/** For reading records as plain JSON. */
export const NO_CODEC: Codec = { schemas: {}, secrets: [], secretsBy: new Map(), echoes: [] }

export const codecOf = (task: Given | undefined, schemas: Schemas | ((key: string) => Schemas) = {}): Codec => {
  if (!task) return NO_CODEC
  const { key, secretsBy, echoes } = task.outline
  return { secrets: task.secrets, secretsBy, echoes, schemas: typeof schemas === "function" ? schemas(key) : schemas }
}

/**
 * A nested task is part of its parent's record, so its result loses the parent's secrets too. It has no schemas, and
 * its own secrets are not known here. The core masks those in all but a checkpoint, so that is left out.
 */
const writeChild = (child: TaskRecord, mask: Mask, inResult: Mask): TaskRecord => {
  const all = (values: ReadonlyArray<unknown>): ReadonlyArray<unknown> => values.map((value) => asInReport(value, mask))
  const result = tracked(inResult)
  const value = "value" in child ? asInReport(child.value, result.mask) : undefined
  const attempts = child.attempts.map((attempt) => ({
    ...attempt,
    findings: all(attempt.findings),
    checkpoint: undefined,
    // A delivered value is stored once, on the task.
    draft: attempt.returned && attempt.failure ? asInReport(attempt.draft, mask) : undefined,
    ...(result.hasChanged && !attempt.failure && { masked: true }),
    children: attempt.children.map((nested) => writeChild(nested, mask, inResult))
  }))
  if (!("failure" in child)) return { ...child, attempts, value }
  const findings = all(child.findings)
  return { ...child, attempts, findings, failure: Failure.copy(child.failure, { findings }) }
}

export const invalid = (attempt: Attempt, message: string): Attempt => {
  const attempted = { source: attempt.subagent, query: attempt.prompt }
  return { ...attempt, failure: Failure.make("validation", { reason: "invalid_output", message, attempted }) }
}

const showsMask = (value: unknown): boolean => {
  let isShown = false
  asInReport(value, (text) => {
    isShown ||= text.includes(MASK)
    return ""
  })
  return isShown
}

/**
 * For an attempt whose `previous` was masked or simplified in the store. It fails if its value holds "[redacted]"
 * without being marked as `masked`, and otherwise gets a waived miss that says so.
 */
export const afterAltered = (attempt: Attempt): Attempt => {
  if (attempt.failure) return attempt
  if (!attempt.masked && showsMask(attempt.draft)) {
    return invalid(attempt, `Its value holds "${MASK}" from work that was masked in the store. Retry it afresh`)
  }
  const waived = "What it went on from was masked or turned into plain JSON in the store"
  const query = "the work of an earlier attempt"
  const note = { kind: "observe", source: attempt.subagent, query, status: "skipped", waived } as const
  return { ...attempt, misses: [...attempt.misses, note] }
}

/**
 * The core has masked the value already. But a schema can reveal a secret, as by encoding a `Redacted`. The live
 * attempt then takes the masked value too, so that it equals its replay.
 */
const writeResult = (codec: Codec, attempt: Attempt): Either.Either<readonly [Format.StoredValue, Attempt], string> => {
  const schema = codec.schemas.value
  const own = tracked(schema ? maskOwn(codec, [attempt.subagent]) : maskNothing)
  return Either.map(encodeValue(schema, attempt.draft, own.mask), (stored) => [
    stored,
    own.hasChanged ? { ...attempt, draft: decodeValue(schema, stored), masked: true } : attempt
  ])
}

/** The attempt as it is stored, and as the run goes on with it: with a failure, if its value cannot be stored. */
export const writeAttempt = (codec: Codec, given: Attempt): readonly [Format.Attempt, Attempt] => {
  const { schemas } = codec
  const work = tracked(maskAll(codec))
  const { mask } = work
  const written = given.returned && !given.failure ? writeResult(codec, given) : undefined
  if (written && Either.isLeft(written)) {
    const message = `Its value cannot be stored: ${written.left}. Give the run a schemas.value that encodes it`
    return writeAttempt(codec, invalid(given, mask(message, "")))
  }
  const [result, attempt] = written?.right ?? [undefined, given]
  const encodeOrShow = (schema: OptionalSchema, value: unknown): Format.StoredValue =>
    Either.getOrElse(encodeValue(schema, value, mask), () => {
      work.hasChanged = true
      return { as: "json", data: asInReport(value, mask) }
    })
  const { draft, checkpoint } = attempt
  const stored = {
    ...attempt,
    draft: result ?? (attempt.returned ? encodeOrShow(schemas.value, draft) : undefined),
    findings: attempt.findings.map((finding) => encodeOrShow(schemas.finding, finding)),
    checkpoint:
      checkpoint === undefined ? undefined : Either.getOrUndefined(encodeValue(schemas.checkpoint, checkpoint, mask)),
    children: attempt.children.map((child) => writeChild(child, mask, maskOwn(codec, [attempt.subagent])))
  }
  return [{ ...stored, isAltered: work.hasChanged || undefined }, attempt]
}

const reading = <A>(read: () => A): Either.Either<A, string> => Either.try({ try: read, catch: whyInvalid })

export const readAttempt = (
  schemas: Schemas,
  { isAltered, ...stored }: Format.Attempt
): Either.Either<Attempt, string> =>
  reading(() => ({
    ...stored,
    draft: stored.draft && decodeValue(schemas.value, stored.draft),
    findings: stored.findings.map((finding) => decodeValue(schemas.finding, finding)),
    checkpoint: stored.checkpoint && decodeValue(schemas.checkpoint, stored.checkpoint)
  }))

const inputsOf = (id: string, decided: unknown): ReadonlyArray<unknown> | undefined => {
  if (!Predicate.hasProperty(decided, "value")) return undefined
  if (id === "repair") return [decided.value]
  return id === "split" && Array.isArray(decided.value) ? decided.value : undefined
}

/** The decision as it is stored, and its value: a problem, if its inputs cannot be stored. */
export const writeDecision = (
  codec: Codec,
  id: string,
  { at, value }: Decided
): readonly [Format.Decision, unknown] => {
  const given = inputsOf(id, value)
  if (!given) return [{ at, value: copyOf(value, maskAll(codec)) }, value]
  const tracker = tracked(maskAll(codec))
  const inputs = Either.all(given.map((input) => encodeValue(codec.schemas.input, input, tracker.mask)))
  if (Either.isRight(inputs))
    return [{ at, value: undefined, inputs: inputs.right, isMasked: tracker.hasChanged }, value]
  const problem = `its input cannot be stored: ${inputs.left}. Give the run a schemas.input that encodes it`
  return writeDecision(codec, id, { at, value: { problem } })
}

const copyOf = (value: unknown, mask: Mask): unknown => (value === undefined ? undefined : toJson(value, mask))

export const readDecision = ({ schemas }: Codec, id: string, stored: Format.Decision): Either.Either<Decided, string> =>
  reading(() => {
    const inputs = stored.inputs?.map((input) => decodeValue(schemas.input, input))
    return inputs ? { ...stored, value: { value: id === "repair" ? inputs[0] : inputs } } : stored
  })

type TaskJson = Report.Json["tasks"][number]

/** A task of a report, masked as its records are. */
const writeTask = (task: TaskJson, mask: Mask, inResult: Mask, inNested: Mask): object => {
  const { value, answer, children, findings, remarks, draft, ...rest }: TaskJson & Readonly<Record<string, unknown>> =
    task
  const result = tracked(inResult)
  const optional = (data: unknown, mask: Mask): unknown => (data === undefined ? undefined : asInReport(data, mask))
  return {
    ...rest,
    value: optional(value, result.mask),
    answer: optional(answer, result.mask),
    ...(result.hasChanged && { masked: true }),
    findings: optional(findings, mask),
    remarks: optional(remarks, mask),
    draft: optional(draft, mask),
    children: children?.map((child) => writeTask(child, mask, inNested, inNested))
  }
}

/** A report as JSON, or null if it is too long to store. It is then made again from the records when it is read. */
export const writeReport = (codecFor: (key: string) => Codec, { tasks, ...rest }: Report.Json): string | null =>
  Either.getOrNull(
    Either.try(() => {
      let room = Format.MAX_LENGTH
      // One task at a time, so that a report of gigabytes is given up early.
      const written = tasks.map((task) => {
        const codec = codecFor(task.key)
        const parents = new Set(task.attempts.map(({ subagent }) => subagent))
        const json = serialize(codec, writeTask(task, maskAll(codec), maskNothing, maskOwn(codec, [...parents])))
        if ((room -= json.length) < 0) throw new Error(Format.TOO_LONG)
        return json
      })
      const others = tasks[0] ? serialize(codecFor(tasks[0].key), rest) : JSON.stringify(rest)
      return `{"tasks":[${written.join()}],${others.slice(1)}`
    })
  )
