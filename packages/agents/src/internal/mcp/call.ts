/** One call of a tool, before it is entered in the ledger. */
import type { CallToolResult, Progress, Tool } from "@modelcontextprotocol/sdk/types.js"
import * as Failure from "@understudy/core/Failure"
import * as Ledger from "@understudy/core/Ledger"
import * as Effect from "effect/Effect"
import type * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Runtime from "effect/Runtime"
import { fromEither } from "../fromEither.js"
import * as Result from "./result.js"
import type { Connection } from "./server.js"
import type { Arguments } from "./session.js"

export type Writes = boolean | "idempotent"

/** A tool that says nothing about itself is a write. */
export const writesOf = ({ annotations }: Tool): Writes =>
  annotations?.readOnlyHint ? false : annotations?.idempotentHint ? "idempotent" : true

const bySafety: ReadonlyArray<Writes> = [false, "idempotent", true]

interface Call<A> {
  readonly name: string
  readonly args: Arguments
  readonly read: (result: CallToolResult, reading: Result.Reading) => Either.Either<A, Failure.Failure>
  /** How the ledger has the call. */
  readonly writes: Writes
  /** Whether that came from the tool's hints, which can have changed since. */
  readonly isByHints: boolean
  readonly inspectSuccess: boolean
  /** Whether the call is all that the attempt does. Otherwise its progress is only a sign of life. */
  readonly ownsProgress: boolean
}

/** The ledger would take the call for one that is safe to repeat. */
const nowWrites = (name: string): Failure.Failure =>
  new Failure.PermanentError({
    reason: "precondition",
    message: `The tool ${JSON.stringify(name)} was not called: since it was listed, its hints have changed to say that it writes`,
    alternatives: ["List the server's tools again, or set `writes`"]
  })

export const call = <A>(
  { use, secrets }: Connection,
  { name, args, read, writes, isByHints, inspectSuccess, ownsProgress }: Call<A>
): Effect.Effect<A, Failure.Failure> =>
  Effect.gen(function* () {
    const run = Runtime.runSync(yield* Effect.runtime())
    let goal: number | undefined
    const onprogress = ({ progress, total }: Progress): void => {
      if (!ownsProgress || total === undefined || progress < 0 || total < 0) return run(Ledger.heartbeat)
      goal = total
      run(Ledger.progress(progress, total))
    }
    const { tool, result } = yield* use((session) =>
      Effect.flatMap(session.tools.find(name), (tool) =>
        isByHints && bySafety.indexOf(writesOf(tool)) > bySafety.indexOf(writes)
          ? Effect.fail(nowWrites(name))
          : Effect.map(session.call(name, args, onprogress), (result) => ({ tool, result }))
      )
    )
    if (result.isError) return yield* Result.failure(result, secrets)
    const hidden = inspectSuccess ? Result.hiddenFailure(result, { tool, secrets }) : Option.none()
    if (Option.isSome(hidden)) return yield* hidden.value
    // Progress is advisory: servers need not report the last step, and the client drops one that comes with the result.
    if (goal !== undefined) yield* Ledger.progress(goal, goal)
    return yield* Effect.mapError(fromEither(read(result, { tool, secrets })), (failure) =>
      Failure.copy(failure, { landed: true })
    )
  }).pipe(Effect.mapError((failure) => (writes ? failure : Failure.copy(failure, { landed: undefined }))))
