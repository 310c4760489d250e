/** A server within a scope: connected on first use, and again on the next use after it is lost. */
import { type Failure, PermanentError } from "@understudy/core/Failure"
import * as Deferred from "effect/Deferred"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as FiberId from "effect/FiberId"
import type * as Scope from "effect/Scope"
import type { Found } from "../http/credentials.js"
import type { Endpoint } from "./link.js"
import { open, type Session } from "./session.js"

export interface Connection extends Found {
  /** If the session turns out to be gone, and the work is known not to have run, it is done once more in a new one. */
  readonly use: <A>(work: (session: Session) => Effect.Effect<A, Failure>) => Effect.Effect<A, Failure>
}

/** Hides the connection from users, so that it can change. */
export const connection: unique symbol = Symbol.for("@understudy/agents/Mcp/connection")

/** An MCP server, for as long as the scope that made it. */
export interface Server {
  readonly [connection]: () => Connection
}

const scopeClosed = (): Failure =>
  new PermanentError({ reason: "precondition", message: "The MCP server was used after its scope had closed" })

export const make = (endpoint: Endpoint, startTimeout: Duration.Duration): Effect.Effect<Server, never, Scope.Scope> =>
  Effect.gen(function* () {
    /** A session has a fiber of its own, so that it outlives the task that happened to need it first. */
    const fibers = new Set<Fiber.RuntimeFiber<void>>()
    let current: Deferred.Deferred<Session, Failure> | undefined
    let isOver = false
    yield* Effect.addFinalizer(() => {
      isOver = true
      return Fiber.interruptAll([...fibers])
    })

    const begin = (): Deferred.Deferred<Session, Failure> => {
      const ready = (current = Deferred.unsafeMake<Session, Failure>(FiberId.none))
      const retire = (): void => void (current === ready && (current = undefined))
      const fiber = open(endpoint, startTimeout, retire).pipe(
        Effect.tap((session) => Deferred.succeed(ready, session)),
        Effect.flatMap((session) => session.finished),
        Effect.ensuring(Effect.sync(retire)),
        Effect.catchAllCause((cause) => Effect.asVoid(Deferred.failCause(ready, cause))),
        Effect.ensuring(Deferred.failSync(ready, scopeClosed)),
        Effect.scoped,
        Effect.runFork
      )
      fibers.add(fiber)
      fiber.addObserver(() => fibers.delete(fiber))
      return ready
    }

    const connected = Effect.suspend(() => (isOver ? Effect.fail(scopeClosed()) : Deferred.await(current ?? begin())))
    const use: Connection["use"] = (work) =>
      Effect.flatMap(connected, (session) =>
        Effect.catchIf(
          work(session),
          ({ landed }) => landed === false && session.isRetired(),
          () => Effect.flatMap(connected, work)
        )
      )
    return { [connection]: () => ({ declared: endpoint.declared, secrets: endpoint.secrets, use }) }
  })
