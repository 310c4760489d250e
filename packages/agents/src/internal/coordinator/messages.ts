/** The messages that a coordinator takes from earlier runs, and gives back for later ones. */
import * as Redact from "@understudy/core/Redact"
import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Schema from "effect/Schema"
import * as Model from "../../Model.js"
import { reject } from "../check.js"
import { Memory } from "./history.js"

/**
 * A message of the parent's conversation. Store it whole.
 *
 * @experimental
 */
export type Message = Model.Message & {
  /** On one message of a run: what may not be sent again, and what follow-ups go on from. No model is sent it. */
  readonly memory?: unknown
}

const decodeMessage = Schema.decodeUnknownEither(Model.Message)
const decodeMemory = Schema.decodeUnknownEither(Schema.Struct({ memory: Schema.optional(Schema.NullOr(Memory)) }))

/** Says where the problem is, and leaves the value out: a message may hold anything. */
const orReject = <A>(where: string, problem: string, decoded: Either.Either<A, ParseResult.ParseError>): A =>
  Either.getOrElse(decoded, (error) => {
    const path = ParseResult.ArrayFormatter.formatErrorSync(error)[0]?.path.join(".")
    return reject(where, `${problem}${path ? `: see its ${path}` : ""}. Pass the messages of earlier results unchanged`)
  })

/** Providers reject a call without its result, and a result without its call. */
const checkPairs = (where: string, messages: ReadonlyArray<Model.Message>): void => {
  const unpaired = (index: number, problem: string): never =>
    reject(where, `messages[${index}] ${problem}. To shorten a conversation, cut it just before a user message`)
  let [asked, open] = [0, new Array<string>()]
  for (const [index, message] of messages.entries()) {
    if (message.role === "tool") {
      if (!open.includes(message.callId)) unpaired(index, "is the result of a call that does not come before it")
      open.splice(open.indexOf(message.callId), 1)
    } else if (open.length > 0) break
    else if (message.role === "assistant") [asked, open] = [index, message.toolCalls.map(({ id }) => id)]
  }
  if (open.length > 0) unpaired(asked, "has a tool call whose result does not follow it")
}

/** Without the memory, the tasks of a delegation would be forgotten, and a write could be made again. */
const checkMemory = (where: string, messages: ReadonlyArray<Message>): void => {
  const remembered = messages.findLastIndex(({ memory }) => memory)
  const forgotten = messages.findIndex(
    (one, index) =>
      index > remembered && one.role === "assistant" && one.toolCalls.some(({ name }) => name === "delegate")
  )
  if (forgotten < 0) return
  const problem = `messages[${forgotten}] delegates, and the memory of what came of it has been removed`
  reject(where, `${problem}. Store each message whole, with its memory field`)
}

/** Throws for messages that no model could be sent, or that lack their memory. */
export const read = (
  where: string,
  given: ReadonlyArray<Message> = []
): { readonly earlier: ReadonlyArray<Model.Message>; readonly memories: ReadonlyArray<Memory> } => {
  const isList: boolean = Array.isArray(given)
  if (!isList) reject(where, "messages must be a list, such as an earlier result's messages")
  const earlier = Array.from(given, (one, index) =>
    orReject(where, `messages[${index}] is no message`, decodeMessage(one))
  )
  const memories = given.flatMap(
    (one, index) => orReject(where, `messages[${index}] has a damaged memory`, decodeMemory(one)).memory ?? []
  )
  const blank = earlier.findIndex((one) => one.role === "user" && one.text.trim() === "" && !one.media?.length)
  if (blank >= 0) reject(where, `messages[${blank}] is a user message without text`)
  checkPairs(where, earlier)
  checkMemory(where, given)
  return { earlier, memories }
}

/** Roles and statuses, which must still be readable if a secret is a part of one. */
const ownWords = new Set(["user", "assistant", "tool", "running", "delivered", "failed"])

/** A run's messages as plain JSON. The memory goes with the last tool result, so that it outlasts a dropped answer. */
export const write = (
  messages: ReadonlyArray<Model.Message>,
  memory: Memory,
  secrets: ReadonlyArray<Redact.Secret>
): ReadonlyArray<Message> => {
  const result = messages.findLast(({ role }) => role === "tool")
  const holder = result ?? (memory.count > 0 ? messages[0] : undefined)
  const all = messages.map((message) => (message === holder ? { ...message, memory } : message))
  const json = JSON.stringify(all, (_, value: unknown) =>
    typeof value === "string" && !ownWords.has(value) ? Redact.known(value, secrets) : value
  )
  return JSON.parse(json) as ReadonlyArray<Message> // Only text has changed.
}
