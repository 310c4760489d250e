/** Turns attempts and decisions into what is stored, without credentials, and back. */
import type { Attempt } from "@understudy/core/Attempt"
import * as Failure from "@understudy/core/Failure"
import * as Redact from "@understudy/core/Redact"
import type * as Report from "@understudy/core/Report"
import { type Decided, type Outline, toJson } from "@understudy/core/UnsafeJournal"
import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as Format from "./format.js"
import { explain } from "./store.js"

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

type Mask = (text: string, field: string) => string

const unmasked: Mask = (text) => text

/** A result must come back as it was, so only declared credentials are masked in it. */
const lightly =
  ({ secrets }: Codec): Mask =>
  (text) =>
    Redact.known(text, secrets)

const fully =
  ({ secrets, echoes }: Codec): Mask =>
  (text, field) =>
    Redact.isSecretName(field) ? "[redacted]" : Redact.text(text, [...secrets, ...echoes])

const isPlain = (value: unknown, holder: unknown): boolean => {
  if (value === undefined) return !Array.isArray(holder)
  if (typeof value === "number") return Number.isFinite(value)
  if (!Predicate.isRecord(value)) return value === null || Array.isArray(value) || /string|boolean/.test(typeof value)
  return [Object.prototype, null].includes(Object.getPrototypeOf(value) as null)
}

/** A copy through JSON. It throws on anything that would not come back the same. */
export const copyJson = (root: unknown, mask: Mask = unmasked): unknown => {
  const text = JSON.stringify(root, function (this: Record<string, unknown>, field, value: unknown) {
    if (!isPlain(this[field], this)) throw new Error(`${field === "" ? "it" : `its "${field}"`} is not plain JSON`)
    return typeof value === "string" ? mask(value, field) : value
  }) as string | undefined
  return text === undefined ? undefined : JSON.parse(text)
}

/** Says where a value is wrong. Effect's own message would quote the value, credentials and all. */
const misfit = (error: unknown): string => {
  if (!ParseResult.isParseError(error)) return explain(error)
  const path = ParseResult.ArrayFormatter.formatErrorSync(error)[0]?.path.map(String).join(".")
  return `it does not fit the schema${path ? ` at "${path}"` : ""}`
}

type Kind = Schema.Schema.AnyNoContext | undefined

const unbox = (schema: Kind, { as, data }: Format.Box): unknown =>
  as === "schema" && schema ? Schema.decodeUnknownSync(schema)(data) : data

/** Nothing is stored that cannot be read back. */
const box = (schema: Kind, value: unknown, mask: Mask): Either.Either<Format.Box, string> =>
  Either.try({
    try: () => {
      if (!schema) return { as: "json", data: copyJson(value, mask) }
      const boxed = { as: "schema", data: copyJson(Schema.encodeUnknownSync(schema)(value), mask) } as const
      unbox(schema, boxed)
      return boxed
    },
    catch: misfit
  })

const boxLoosely = (schema: Kind, value: unknown, mask: Mask): Format.Box =>
  Either.getOrElse(box(schema, value, mask), () => ({ as: "json", data: toJson(value, mask) }))

/** The attempt as it is stored, and as it then stands: with a failure, if its value cannot be stored. */
export const writeAttempt = (codec: Codec, attempt: Attempt): readonly [Format.Attempt, Attempt] => {
  const { schemas } = codec
  const mask = fully(codec)
  const result = attempt.returned && !attempt.failure ? box(schemas.value, attempt.draft, lightly(codec)) : undefined
  if (result?._tag === "Left") {
    const failure = Failure.make("validation", {
      reason: "invalid_output",
      message: mask(`Its value cannot be stored: ${result.left}. Give the run a schemas.value that encodes it`, ""),
      attempted: { source: attempt.subagent, query: attempt.prompt }
    })
    return writeAttempt(codec, { ...attempt, failure })
  }
  const { draft, checkpoint } = attempt
  const stored = {
    ...attempt,
    draft: result?.right ?? (attempt.returned ? boxLoosely(schemas.value, draft, mask) : undefined),
    findings: attempt.findings.map((finding) => boxLoosely(schemas.finding, finding, mask)),
    checkpoint: checkpoint === undefined ? undefined : Either.getOrUndefined(box(schemas.checkpoint, checkpoint, mask))
  }
  return [stored, attempt]
}

const reading = <A>(read: () => A): Either.Either<A, string> => Either.try({ try: read, catch: misfit })

export const readAttempt = ({ schemas }: Codec, stored: Format.Attempt): Either.Either<Attempt, string> =>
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
  let isMasked = false
  const mask: Mask = (text, field) => {
    const masked = fully(codec)(text, field)
    isMasked ||= masked !== text
    return masked
  }
  const inputs = Either.all(given.map((input) => box(codec.schemas.input, input, mask)))
  if (Either.isRight(inputs)) return [{ at, value: undefined, inputs: inputs.right, isMasked }, value]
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
const PROSE = /^(?:prompt|query|message|text|note)$/

const serialize = (codec: Codec, root: unknown): string =>
  JSON.stringify(root, (field, value: unknown) => {
    // A stated wait can be endless, and JSON would make that a null.
    if (value === Infinity) return Number.MAX_SAFE_INTEGER
    return typeof value === "string" && PROSE.test(field) ? Redact.known(value, codec.secrets) : value
  })

const encodeEntry = Schema.encodeSync(Format.Entry)

/** An entry as JSON. Nested tasks have no schemas, so their data is stored as a report would show findings. */
export const writeEntry = (codec: Codec, entry: Format.Entry): string => {
  const { attempt, ...rest } = encodeEntry(entry)
  return serialize(codec, {
    ...rest,
    attempt: attempt && { ...attempt, children: toJson(attempt.children, fully(codec)) }
  })
}

const masks = { value: lightly, answer: lightly, findings: fully, draft: fully, children: fully }

/** A report as JSON, masked as its records are. */
export const writeReport = (codecFor: (key: string) => Codec, report: Report.Json): string => {
  const tasks = report.tasks.map((task) => {
    const parts: Readonly<Record<string, unknown>> = task
    const masked = Object.entries(masks).flatMap(([field, mask]): Array<[string, unknown]> =>
      field in parts ? [[field, toJson(parts[field], mask(codecFor(task.key)))]] : []
    )
    return { ...task, ...Object.fromEntries(masked) }
  })
  const [first] = report.tasks
  return first ? serialize(codecFor(first.key), { ...report, tasks }) : JSON.stringify(report)
}
