/** Turns attempts and decisions into what is stored, without credentials, and back. */
import type { Attempt, TaskRecord } from "@understudy/core/Attempt"
import * as Failure from "@understudy/core/Failure"
import * as Redact from "@understudy/core/Redact"
import type * as Report from "@understudy/core/Report"
import { type Decided, type Outline, toJson } from "@understudy/core/UnsafeJournal"
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { box, type Kind, type Mask, misfit, shown, unbox } from "./box.js"
import * as Format from "./format.js"

/** How a task's own data is stored. Without a schema it must be plain JSON. */
export interface Schemas {
  /** What its subagents give. A value that does not fit is an `invalid_output` failure. */
  readonly value?: Schema.Schema.AnyNoContext | undefined
  /** A finding that does not fit is stored as a report would show it. */
  readonly finding?: Schema.Schema.AnyNoContext | undefined
  /** A checkpoint that does not fit is not stored. */
  readonly checkpoint?: Schema.Schema.AnyNoContext | undefined
  /** What its `repair` or `split` gives. An input that does not fit declines that recovery. */
  readonly input?: Schema.Schema.AnyNoContext | undefined
}

/** How to write and read one task's records. */
export interface Codec extends Pick<Outline, "secrets" | "echoes"> {
  readonly schemas: Schemas
}

const MASK = "[redacted]"

/** A result must come back as it was, so only declared credentials are masked in it. */
const lightly =
  ({ secrets }: Codec): Mask =>
  (text) =>
    Redact.known(text, secrets)

const fully =
  ({ secrets, echoes }: Codec): Mask =>
  (text, field) =>
    Redact.isSecretName(field) ? MASK : Redact.text(text, [...secrets, ...echoes])

/** `fully`, and whether anything has come out other than it went in. */
const watched = (codec: Codec): { readonly mask: Mask; isAltered: boolean } => {
  const mask: Mask = (text, field) => {
    const masked = fully(codec)(text, field)
    watch.isAltered ||= masked !== text
    return masked
  }
  const watch = { mask, isAltered: false }
  return watch
}

/**
 * Nested tasks have no schemas, and their own credentials are not known here. The core masks those in all but a
 * checkpoint and an attempt's copy of its result, so these are left out.
 */
const writeChild = (child: TaskRecord, mask: Mask): TaskRecord => {
  const all = (values: ReadonlyArray<unknown>): ReadonlyArray<unknown> => values.map((value) => shown(value, mask))
  const attempts = child.attempts.map((attempt) => ({
    ...attempt,
    findings: all(attempt.findings),
    checkpoint: undefined,
    draft: attempt.returned && attempt.failure ? shown(attempt.draft, mask) : undefined,
    children: attempt.children.map((nested) => writeChild(nested, mask))
  }))
  if (!("failure" in child)) return { ...child, attempts, value: shown(child.value, mask) }
  const findings = all(child.findings)
  return { ...child, attempts, findings, failure: Failure.copy(child.failure, { findings }) }
}

const invalid = (attempt: Attempt, message: string): Attempt => {
  const attempted = { source: attempt.subagent, query: attempt.prompt }
  return { ...attempt, failure: Failure.make("validation", { reason: "invalid_output", message, attempted }) }
}

/** An attempt that was shown altered work. Its value is refused if a mask shows in it, and otherwise carries a note. */
export const afterAltered = (attempt: Attempt): Attempt => {
  if (attempt.failure) return attempt
  if (JSON.stringify(toJson(attempt.draft)).includes(MASK)) {
    return invalid(attempt, `Its value holds "${MASK}" from work that was masked in the store. Retry it afresh`)
  }
  const waived = "What it went on from was masked or turned into plain JSON in the store"
  const query = "the work of an earlier attempt"
  const note = { kind: "observe", source: attempt.subagent, query, status: "skipped", waived } as const
  return { ...attempt, misses: [...attempt.misses, note] }
}

/** The attempt as it is stored, and as it then stands: with a failure, if its value cannot be stored. */
export const writeAttempt = (codec: Codec, attempt: Attempt): readonly [Format.Attempt, Attempt] => {
  const { schemas } = codec
  const watch = watched(codec)
  const { mask } = watch
  const result = attempt.returned && !attempt.failure ? box(schemas.value, attempt.draft, lightly(codec)) : undefined
  if (result?._tag === "Left") {
    const message = `Its value cannot be stored: ${result.left}. Give the run a schemas.value that encodes it`
    return writeAttempt(codec, invalid(attempt, mask(message, "")))
  }
  const loosely = (schema: Kind, value: unknown): Format.Box =>
    Either.getOrElse(box(schema, value, mask), () => {
      watch.isAltered = true
      return { as: "json", data: shown(value, mask) }
    })
  const { draft, checkpoint } = attempt
  const stored = {
    ...attempt,
    draft: result?.right ?? (attempt.returned ? loosely(schemas.value, draft) : undefined),
    findings: attempt.findings.map((finding) => loosely(schemas.finding, finding)),
    checkpoint: checkpoint === undefined ? undefined : Either.getOrUndefined(box(schemas.checkpoint, checkpoint, mask)),
    children: attempt.children.map((child) => writeChild(child, mask))
  }
  return [{ ...stored, isAltered: watch.isAltered || undefined }, attempt]
}

const reading = <A>(read: () => A): Either.Either<A, string> => Either.try({ try: read, catch: misfit })

export const readAttempt = (
  schemas: Schemas,
  { isAltered, ...stored }: Format.Attempt
): Either.Either<Attempt, string> =>
  reading(() => ({
    ...stored,
    draft: stored.draft && unbox(schemas.value, stored.draft),
    findings: stored.findings.map((finding) => unbox(schemas.finding, finding)),
    checkpoint: stored.checkpoint && unbox(schemas.checkpoint, stored.checkpoint)
  }))

const inputsOf = (id: string, said: unknown): ReadonlyArray<unknown> | undefined => {
  if (!Predicate.hasProperty(said, "value")) return undefined
  if (id === "repair") return [said.value]
  return id === "split" && Array.isArray(said.value) ? said.value : undefined
}

/** The decision as it is stored, and its value: a problem, if its inputs cannot be stored. */
export const writeDecision = (
  codec: Codec,
  id: string,
  { at, value }: Decided
): readonly [Format.Decision, unknown] => {
  const given = inputsOf(id, value)
  if (!given) return [{ at, value: copyOf(value, fully(codec)) }, value]
  const watch = watched(codec)
  const inputs = Either.all(given.map((input) => box(codec.schemas.input, input, watch.mask)))
  if (Either.isRight(inputs)) return [{ at, value: undefined, inputs: inputs.right, isMasked: watch.isAltered }, value]
  const problem = `its input cannot be stored: ${inputs.left}. Give the run a schemas.input that encodes it`
  return writeDecision(codec, id, { at, value: { problem } })
}

const copyOf = (value: unknown, mask: Mask): unknown => (value === undefined ? undefined : toJson(value, mask))

export const readDecision = ({ schemas }: Codec, id: string, stored: Format.Decision): Either.Either<Decided, string> =>
  reading(() => {
    const inputs = stored.inputs?.map((input) => unbox(schemas.input, input))
    return inputs ? { ...stored, value: { value: id === "repair" ? inputs[0] : inputs } } : stored
  })

/** The core masks these with the task's own credentials, but a task can be handed another's in its input. */
const PROSE = /^(?:prompt|query|message|text|note|cause|stack|waived)$/

const serialize = (codec: Codec, root: unknown): string =>
  JSON.stringify(root, (field, value: unknown) => {
    // A stated wait can be endless, and JSON would make that a null.
    if (value === Infinity) return Number.MAX_SAFE_INTEGER
    return typeof value === "string" && PROSE.test(field) ? Redact.known(value, codec.secrets) : value
  })

const encodeEntry = Schema.encodeSync(Format.Entry)

/** An entry as JSON. */
export const writeEntry = (codec: Codec, entry: Format.Entry): string => serialize(codec, encodeEntry(entry))

const masks = { value: lightly, answer: lightly, findings: fully, draft: fully, children: fully }

/** A report as JSON, masked as its records are. */
export const writeReport = (codecFor: (key: string) => Codec, report: Report.Json): string => {
  const tasks = report.tasks.map((task) => {
    const parts: Readonly<Record<string, unknown>> = task
    const masked = Object.entries(masks).flatMap(([field, mask]): Array<[string, unknown]> =>
      field in parts ? [[field, shown(parts[field], mask(codecFor(task.key)))]] : []
    )
    return { ...task, ...Object.fromEntries(masked) }
  })
  const [first] = report.tasks
  return first ? serialize(codecFor(first.key), { ...report, tasks }) : JSON.stringify(report)
}
