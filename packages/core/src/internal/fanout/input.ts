/** Reads a stream of tasks, no faster than there is room for them. */
import * as Cause from "effect/Cause"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import * as check from "../definition/check.js"
import { After, type TaskSpec, taskSpecOf } from "../definition/task.js"
import { withoutJournal } from "../journal/withoutJournal.js"
import { toSafeText } from "../text/text.js"
import { CAPACITY, type Outbox } from "./outbox.js"

export type Input = Stream.Stream<unknown, unknown>

/** Throws unless this is a key and a task. The element may hold a credential, so the error gives only its place. */
const entryOf = (where: string, element: unknown, place: number): readonly [string, TaskSpec] => {
  const [key, task] = Array.isArray(element) && element.length === 2 ? (element as ReadonlyArray<unknown>) : []
  if (!Predicate.isString(key)) {
    return check.reject(where, `element ${place} of the input must be a pair [key, task], whose key is a string`)
  }
  const spec = taskSpecOf(`${where}, at element ${place}`, "task", task)
  if (!After.is(spec.input) || spec.input.ended) return [key, spec]
  return check.reject(
    where,
    `"${toSafeText(key, spec.secrets)}" (element ${place}) comes after other tasks, but a stream keeps no results. ` +
      "Run such tasks with Fanout.nested inside one subagent, or map these outcomes to the tasks of a second stream"
  )
}

/**
 * Gives each task to `takeIn`, and closes the input at the end. It can be interrupted only between chunks, so every
 * task that the input has handed over is taken in, unless the consumer has left.
 */
export const read = (
  where: string,
  input: Input,
  outbox: Outbox,
  takeIn: (key: string, spec: TaskSpec) => Effect.Effect<unknown>
): Effect.Effect<void, unknown> => {
  let place = 0
  const one = (element: unknown): Effect.Effect<unknown> =>
    Effect.flatMap(outbox.room(1), () =>
      outbox.isAbandoned ? Effect.void : takeIn(...entryOf(where, element, ++place))
    )

  const all = (pull: Effect.Effect<Chunk.Chunk<unknown>, Option.Option<unknown>>): Effect.Effect<void, unknown> => {
    const next = (expected: number): Effect.Effect<never, Option.Option<unknown>> =>
      // A chunk is likely to be as large as the last. Waiting for room for it keeps the read-ahead down.
      Effect.zipRight(outbox.room(Math.min(Math.max(1, expected), CAPACITY / 2)), pull).pipe(
        Effect.interruptible,
        Effect.flatMap((chunk) =>
          Effect.flatMap(Effect.forEach(chunk, one, { discard: true }), () => next(Chunk.size(chunk)))
        )
      )
    return Effect.catchAllCause(next(1), (cause) =>
      Option.match(Cause.flipCauseOption(cause), { onNone: () => Effect.void, onSome: Effect.failCause })
    )
  }

  // The scope is kept out of the context, where the tasks would find it in place of the caller's.
  return Effect.uninterruptible(
    Effect.scopedWith((scope) =>
      Effect.flatMap(withoutJournal(Scope.extend(Stream.toPull(input), scope)), (pull) => all(withoutJournal(pull)))
    )
  )
}
