/** One session with a server, from its handshake until its scope or its transport closes. */
import { Client } from "@modelcontextprotocol/sdk/client/index.js"
import type { RequestOptions } from "@modelcontextprotocol/sdk/shared/protocol.js"
import * as Protocol from "@modelcontextprotocol/sdk/types.js"
import * as Failure from "@understudy/core/Failure"
import * as Deferred from "effect/Deferred"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { isHangUp, ofThrown } from "./errors.js"
import type { Endpoint } from "./link.js"
import * as ToolList from "./toolList.js"

export type Arguments = Readonly<Record<string, unknown>>

export interface Session {
  readonly tools: ToolList.ToolList
  /** Interrupting it cancels the call on the server. */
  readonly call: (
    name: string,
    args: Arguments,
    onprogress: (progress: Protocol.Progress) => void
  ) => Effect.Effect<Protocol.CallToolResult, Failure.Failure>
  /** Whether it takes no more requests. */
  readonly isRetired: () => boolean
  /** Waits until it is retired and each request has had its own answer, which alone shows whether that one ran. */
  readonly finished: Effect.Effect<void>
}

/** The longest timer there is. Waits are bounded by the caller, and the SDK's own minute would cut them short. */
const NO_TIMEOUT = 2 ** 31 - 1

const within = (work: Effect.Effect<unknown, unknown>, limit: Duration.DurationInput): Effect.Effect<void> =>
  work.pipe(Effect.interruptible, Effect.timeout(limit), Effect.ignore)

const notSent = (failure: Failure.Failure): Failure.Failure => Failure.copy(failure, { landed: false })

/** No tool was called, so "not found" or "invalid" must not pass for an answer about a task's input. */
const notListed = (failure: Failure.Failure): Failure.Failure =>
  notSent(
    failure.reason === "not_found" || failure.reason === "invalid_input"
      ? new Failure.PermanentError({ reason: "precondition", message: failure.message })
      : failure
  )

/**
 * Requests go through `client.request`, as `callTool` holds an error's payload against the tool's output schema, and
 * throws it away when it does not fit.
 */
export const open = (
  { link, secrets }: Endpoint,
  startTimeout: Duration.Duration,
  onRetired: () => void
): Effect.Effect<Session, Failure.Failure, Scope.Scope> =>
  Effect.gen(function* () {
    const finished = yield* Deferred.make<void>()
    let isRetired = false
    let waiting = 0
    const finishIfIdle = (): void => void (isRetired && waiting === 0 && Deferred.unsafeDone(finished, Effect.void))
    const retire = (): void => {
      isRetired = true
      onRetired()
      finishIfIdle()
    }
    const { transport, lost, notReady, endSession } = link(retire)
    const client = new Client({ name: "understudy", version: "0.1.0" })
    client.onclose = retire
    const close = Effect.tryPromise(() => transport.close())
    yield* Effect.addFinalizer(() => Effect.zipRight(within(endSession, "1 second"), Effect.ignore(close)))

    const ask = <A>(send: (options: RequestOptions) => Promise<A>): Effect.Effect<A, Failure.Failure> =>
      Effect.acquireUseRelease(
        Effect.sync(() => waiting++),
        () =>
          isRetired
            ? Effect.fail(notSent(lost()))
            : Effect.tryPromise({
                try: (signal) => send({ signal, timeout: NO_TIMEOUT }),
                catch: (error) => (isRetired && isHangUp(error) ? lost() : ofThrown(error, secrets))
              }),
        () =>
          Effect.sync(() => {
            waiting--
            finishIfIdle()
          })
      )
    const inTime = Effect.timeoutFail({
      duration: startTimeout,
      onTimeout: (): Failure.Failure =>
        new Failure.TransientError({ reason: "timeout", message: `No answer in ${Duration.format(startTimeout)}` })
    })

    const tools = ToolList.pages((cursor) =>
      ask((options) =>
        client.request({ method: "tools/list", params: { cursor } }, Protocol.ListToolsResultSchema, options)
      )
    ).pipe(inTime, Effect.mapError(notListed), ToolList.make)
    client.setNotificationHandler(Protocol.ToolListChangedNotificationSchema, tools.markChanged)

    // The protocol forbids cancelling the handshake, so it gets no signal.
    yield* ask(() => client.connect(transport, { timeout: NO_TIMEOUT })).pipe(
      Effect.zipRight(tools.all),
      inTime,
      Effect.mapError((failure) => notSent(notReady(failure)))
    )

    const call: Session["call"] = (name, args, onprogress) => {
      const request = { method: "tools/call", params: { name, arguments: args } }
      return ask((options) => client.request(request, Protocol.CallToolResultSchema, { ...options, onprogress }))
    }
    return { tools, call, isRetired: () => isRetired, finished: Deferred.await(finished) }
  })
