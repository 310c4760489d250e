/** Asks a person before a subagent goes on past its turn limit, or makes a call that needs a yes. */
import * as Context from "effect/Context"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Failure } from "./Failure.js"
import { type Call, type Question, requestApproval } from "./internal/attempt/approval.js"
import { currentAttempt } from "./internal/attempt/running.js"
import * as check from "./internal/definition/check.js"
import { withFiber } from "./internal/runtime.js"

export type { Call, Question }

/** The service. The default declines, so the question is listed in the report. */
export class Approval extends Context.Reference<Approval>()("@understudy/core/Approval", {
  defaultValue: (): { readonly ask: (question: Question) => Effect.Effect<boolean> } => ({
    ask: () => Effect.succeed(false)
  })
}) {}

/**
 * Puts a run's questions to a person through `ask`. No answer within `timeout` (default 15 minutes) is a no.
 *
 * @example
 * ```ts
 * import { Approval, Fanout, type Task } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const tasks: Record<string, Task.Task<string>>
 * declare const confirm: (text: string) => Effect.Effect<boolean>
 *
 * const program = Fanout.run(tasks).pipe(
 *   Effect.provide(Approval.layer(({ text }) => confirm(text), { timeout: "5 minutes" }))
 * )
 * ```
 */
export const layer = <R = never>(
  ask: (question: Question) => Effect.Effect<boolean, never, R>,
  options?: { readonly timeout?: Duration.DurationInput | undefined }
): Layer.Layer<never, never, R> => {
  const duration = check.duration("Approval.layer", "timeout", options?.timeout) ?? 15 * 60_000
  return Layer.effect(
    Approval,
    Effect.map(Effect.context<R>(), (context) => ({
      ask: (question: Question) =>
        ask(question).pipe(
          Effect.provide(context),
          Effect.disconnect,
          Effect.timeoutTo({ duration, onSuccess: (approved) => approved, onTimeout: () => false })
        )
    }))
  )
}

/**
 * Asks before a call is made, and fails with `not_approved` after a no, which the report shows. The wait is not silence
 * and spends none of the `timeout`. A durable run may end the attempt here and make another once it has the answer, so
 * save a checkpoint first, and go on from it. Say `writes: false` of a read, so that an answer which has only a no to
 * it behind it is not delivered.
 *
 * @example
 * ```ts
 * import { Approval, type Failure, Ledger, Subagent } from "@understudy/core"
 * import { Effect } from "effect"
 *
 * declare const refund: (order: string) => Effect.Effect<void, Failure.Failure>
 *
 * const refunds = Subagent.make({
 *   name: "refunds",
 *   run: (order: string) =>
 *     Effect.gen(function* () {
 *       yield* Approval.request({ tool: "refund", arguments: { order } })
 *       yield* Ledger.perform("refund", { order })(refund(order))
 *     })
 * })
 * ```
 *
 * @experimental
 */
export const request = (
  call: Call,
  options?: { readonly writes?: boolean | undefined }
): Effect.Effect<void, Failure> =>
  withFiber((fiber) => {
    check.text("Approval.request", "the tool", call.tool)
    const attempt = currentAttempt.of(fiber)
    if (!attempt) return Effect.dieMessage("Approval.request was called outside a subagent")
    return requestApproval(fiber, attempt, call, options?.writes === false ? "read" : "write", (question) =>
      Effect.flatMap(Approval, (approval) => approval.ask(question))
    )
  })
