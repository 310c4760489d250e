/** Calls an AI SDK model, and gives its reply as parts whether it was streamed or not. */
import * as Classify from "@understudy/core/Classify"
import type { Failure } from "@understudy/core/Failure"
import type { Secret } from "@understudy/core/Redact"
import * as Effect from "effect/Effect"
import * as Inspectable from "effect/Inspectable"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Stream from "effect/Stream"
import type { Part } from "./aiSdkReply.js"
import { endedEarly } from "./draft.js"
import * as Reported from "./reported.js"

interface Callable {
  doGenerate(options: object): PromiseLike<unknown>
  doStream(options: object): PromiseLike<unknown>
}

/** What the SDK's specification has the two calls give. */
type Streamed = { readonly stream: ReadableStream<Part> }
type Whole = Part & { readonly content: ReadonlyArray<Part> }

const isResponseError = (
  error: unknown
): error is { statusCode: number; responseBody: string; responseHeaders?: Record<string, string> } =>
  Predicate.isRecord(error) && Predicate.isNumber(error["statusCode"]) && Predicate.isString(error["responseBody"])

const thrown = (error: unknown, secrets: ReadonlyArray<Secret>): Failure => {
  if (isResponseError(error) && error.statusCode >= 300) {
    const response = { status: error.statusCode, headers: error.responseHeaders ?? {}, body: error.responseBody }
    return Option.getOrElse(Reported.response(response, secrets), () => Classify.error(error, { secrets }))
  }
  return Classify.error(error, { secrets })
}

/** Bedrock's package throws a plain error for a reply that ends in the middle of an event. */
export const brokenStream = (error: unknown, secrets: ReadonlyArray<Secret>): Failure => {
  const failure = thrown(error, secrets)
  return failure.reason === "defect" && /incomplete .* frame/i.test(failure.message) ? endedEarly() : failure
}

/** Its message quotes the event, so the model's own words could be taken for the provider's error. */
const isUnreadable = (error: unknown): boolean =>
  Predicate.isError(error) && /^AI_(JSONParse|TypeValidation)Error$/.test(error.name)

/** An error part holds the provider's error event, or the package's complaint about the stream, such as a missing end. */
export const errorPart = (error: unknown, secrets: ReadonlyArray<Secret>): Failure =>
  isUnreadable(error) || (isResponseError(error) && Predicate.isError(error))
    ? thrown(error, secrets)
    : Reported.errorEvent(
        Inspectable.stringifyCircular({ error: Predicate.isError(error) ? { message: error.message } : error }),
        secrets
      )

export const partsOf = (
  model: Callable,
  options: object,
  isStreamed: boolean,
  secrets: ReadonlyArray<Secret>
): Stream.Stream<Part, Failure> =>
  Stream.unwrapScoped(
    Effect.gen(function* () {
      const { signal: abortSignal } = yield* Effect.acquireRelease(
        Effect.sync(() => new AbortController()),
        (controller) => Effect.sync(() => controller.abort())
      )
      const onError = (error: unknown): Failure => thrown(error, secrets)
      if (!isStreamed) {
        const generate = (): PromiseLike<unknown> => model.doGenerate({ ...options, abortSignal })
        const { content, finishReason, usage } = (yield* Effect.tryPromise({ try: generate, catch: onError })) as Whole
        return Stream.fromIterable<Part>([...content, { type: "finish", finishReason, usage }])
      }
      // Raw chunks are asked for because one that makes no part still shows that the connection is open.
      const open = (): PromiseLike<unknown> => model.doStream({ ...options, abortSignal, includeRawChunks: true })
      const { stream } = (yield* Effect.tryPromise({ try: open, catch: onError })) as Streamed
      // The abort ends the request. Cancelling a stream that has failed would reject, with the raw error.
      return Stream.fromReadableStream({
        evaluate: () => stream,
        onError: (error) => brokenStream(error, secrets),
        releaseLockOnEnd: true
      })
    })
  )
