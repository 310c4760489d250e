/** Reads the transcript that Claude Code saved of one of its own subagents, as the steps of a run. */
import type { Secret } from "@understudy/core/Redact"
import * as Either from "effect/Either"
import * as Number from "effect/Number"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { maybe } from "../json.js"
import { delegates, reader } from "./claude.js"
import { blockFields } from "./claudeEvents.js"
import { Content, Step, textOf } from "./dialect.js"
import { failureOfKind } from "./errors.js"

/**
 * What Claude Code told the parent. A transcript has no row for its own end.
 *
 * @experimental
 */
export interface Ending {
  readonly status: "completed" | "turn_limit" | "failed" | "stopped"
  /** The result that the parent was given, or the error. */
  readonly text: string
}

const text = maybe(Schema.String)

const Block = Schema.Struct({ ...blockFields, content: Schema.optional(Schema.Unknown) })

/** The rows that are also events of a live run, and what only a saved one has. */
const Row = Schema.Struct({
  type: Schema.Literal("user", "assistant"),
  message: Schema.Struct({
    id: text,
    content: Schema.Union(Schema.String, Schema.Array(Block)),
    stop_reason: text,
    usage: maybe(Schema.Struct({ output_tokens: maybe(Schema.Number) }))
  }),
  isApiErrorMessage: maybe(Schema.Boolean),
  apiErrorStatus: maybe(Schema.Number),
  permissionDecision: maybe(Schema.Struct({ decision: text }))
})

type Row = typeof Row.Type

const decode = Schema.decodeUnknownOption(Schema.parseJson(Row))

const blocksOf = ({ message: { content } }: Row): ReadonlyArray<typeof Block.Type> =>
  Predicate.isString(content) ? [{ type: "text", text: content }] : content

const saidIn = (row: Row): string =>
  blocksOf(row)
    .map((block) => block.text ?? "")
    .join("")

const terminalReasons = { completed: "completed", turn_limit: "max_turns", failed: "error", stopped: "aborted_tools" }

/** How the subagent's replies ended. */
class Replies {
  /** The last row of the model's, or the error that came in its place. */
  last: Row | undefined
  /** The text of the last reply that had any. */
  #said = { id: undefined as Row["message"]["id"], text: "" }
  #isAnswer = false
  #hasHandedBack = false
  /** Each block of a reply is a row, and the last has the reply's count. */
  readonly #outputTokens = new Map<unknown, number>()

  get outputTokens(): number {
    return Number.sumAll(this.#outputTokens.values())
  }

  add(row: Row): void {
    this.last = row
    if (row.isApiErrorMessage) return
    const { id, usage } = row.message
    this.#outputTokens.set(id, usage?.output_tokens ?? 0)
    for (const { type, text, name } of blocksOf(row)) {
      if (type === "text" && text?.trim()) {
        this.#said = { id, text: id === this.#said.id ? this.#said.text + text : text }
        this.#isAnswer = true
      } else if (type === "tool_use") {
        this.#isAnswer = false
        this.#hasHandedBack = name === "SubagentHandback" || name === "StructuredOutput"
      }
    }
  }

  /** The answer, or "" if there was none. For a subagent that gave none, the parent is given its last remark. */
  answer(given: string): string {
    if (this.#isAnswer) return this.#said.text
    if (this.#hasHandedBack) return given || "It answered through a tool."
    const remark = this.#said.text.trim()
    // Any other text is an answer that is not in the file yet.
    return remark !== "" && given.includes(remark) ? "" : given
  }
}

/** The event with which a live run would have ended. */
const finalEvent = (replies: Replies, { status, text }: Ending): object => {
  const { last } = replies
  const error = last?.isApiErrorMessage && status !== "stopped" ? last : undefined
  const answer = status === "completed" ? replies.answer(text) : ""
  return {
    type: "result",
    subtype: "success",
    is_error: error !== undefined || status === "failed",
    result: error ? saidIn(error) : status === "failed" ? text : answer,
    api_error_status: error?.apiErrorStatus,
    terminal_reason: terminalReasons[status],
    stop_reason: last?.message.stop_reason,
    usage: { output_tokens: replies.outputTokens }
  }
}

/** Of an answer that went on after the output limit, Claude Code gives the parent only the last part. */
const asGiven = (step: Step, lastPart: string, given: string): Step => {
  if (step._tag !== "Ended" || Either.isLeft(step.result)) return step
  const whole = step.result.right
  if (whole === lastPart || given.includes(whole.trim())) return step
  const message = "It was cut off at its output limit, and only the last part of its answer was passed on"
  return Step.Ended({ result: Either.left(failureOfKind(["budget", "output_truncated"], message)) })
}

/** A subagent's own subagent has its calls in another file, so it counts as one call, which may write. */
const asOneCall = (step: Step): Step =>
  step._tag === "Called" && delegates.includes(step.tool.name)
    ? Step.Called({ id: step.id, tool: { ...step.tool, reach: "local", writes: true } })
    : step

/** A live run gives no step for a subagent that returns. A call that has ended already ignores these. */
const returnsIn = (row: Row): ReadonlyArray<Step> =>
  blocksOf(row).flatMap(({ tool_use_id: id, content, is_error }) =>
    id && !is_error && Schema.is(Content)(content) ? [Step.Returned({ id, text: textOf(content) })] : []
  )

export function* stepsOf(
  transcript: string,
  ending: Ending,
  now: number,
  secrets: ReadonlyArray<Secret>
): Iterable<Step> {
  const read = reader(secrets)
  const replies = new Replies()
  let hasBegun = false
  for (const line of transcript.split("\n")) {
    const row = Option.getOrUndefined(decode(line))
    // What a fork has before its prompt is its parent's.
    hasBegun ||= row?.type === "user"
    if (!row || !hasBegun) continue
    if (row.type === "assistant") replies.add(row)
    if (row.permissionDecision?.decision === "reject") {
      for (const { tool_use_id: id } of blocksOf(row)) if (id) yield Step.Denied({ id })
    }
    yield* read(line, now).map(asOneCall)
    yield* returnsIn(row)
  }
  for (const step of read(JSON.stringify(finalEvent(replies, ending)), now)) {
    yield asGiven(step, replies.answer(ending.text), ending.text)
  }
}
