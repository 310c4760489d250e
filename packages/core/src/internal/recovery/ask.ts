/** Runs a user's recovery code: a policy, a `repair` or a `split`. It may fail, die or hang without harm. */
import * as Effect from "effect/Effect"
import type * as Option from "effect/Option"
import { currentAttempt } from "../attempt/running.js"
import type { TaskState } from "../fanout/taskState.js"
import { fromCause } from "../text/failures.js"
import { toSafeText } from "../text/text.js"

/** What the code gave, or why it gave nothing. It is plain data, for the journal. */
export type Reply<A> = { readonly value: A } | { readonly problem: string }

/** It is `None` if the task is stopped first. */
export const ask = <A>(
  task: TaskState,
  code: () => Effect.Effect<Reply<A>, unknown>
): Effect.Effect<Option.Option<Reply<A>>> =>
  task.underWay.unlessStopped(
    // The code has a fiber of its own, and may use a context that some attempt captured.
    Effect.flatMap(currentAttempt.keep, () => code()).pipe(
      Effect.catchAllCause((cause) =>
        Effect.succeed({ problem: toSafeText(`it failed: ${fromCause(cause).message}`, task.secrets) })
      ),
      Effect.disconnect,
      Effect.timeoutTo({
        duration: "15 minutes",
        onSuccess: (reply): Reply<A> => reply,
        onTimeout: () => ({ problem: "it took over 15 minutes" })
      })
    )
  )
