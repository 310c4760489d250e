/** A loopback HTTP server that sends what a handler describes, faults included. */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as FiberSet from "effect/FiberSet"
import type * as Scope from "effect/Scope"
import * as SubscriptionRef from "effect/SubscriptionRef"
import * as Http from "node:http"
import type { AddressInfo } from "node:net"
import { plain, type Response } from "./render.js"

export interface Incoming {
  readonly method: string
  readonly path: string
  readonly headers: Readonly<Record<string, string>>
  readonly body: string
}

export interface Server {
  readonly url: string
  /** How many responses are neither finished nor abandoned. */
  readonly open: SubscriptionRef.SubscriptionRef<number>
}

const MAX_REQUEST_BYTES = 32 * 1024 * 1024

/** Reads to the end even past the limit, so that the client gets to hear the 413. */
const readBody = (request: Http.IncomingMessage): Effect.Effect<string | undefined> =>
  Effect.async((resume) => {
    const chunks: Array<Buffer> = []
    let size = 0
    request.on("data", (chunk: Buffer) => {
      size += chunk.length
      if (size <= MAX_REQUEST_BYTES) chunks.push(chunk)
    })
    request.on("end", () => {
      resume(Effect.succeed(size <= MAX_REQUEST_BYTES ? Buffer.concat(chunks).toString() : undefined))
    })
  })

const send = (target: Http.ServerResponse, response: Response): void => {
  for (const [name, value] of Object.entries(response.headers)) target.setHeader(name, value)
  target.writeHead(response.status)
  for (const chunk of response.chunks) target.write(chunk)
  if (response.close === "end") target.end()
  // Closing the socket this way sends what was written first, and leaves the body without its last chunk.
  if (response.close === "destroy") target.socket?.destroySoon()
}

export const serve = Effect.fnUntraced(function* (
  handle: (incoming: Incoming) => Effect.Effect<Response | undefined>
): Effect.fn.Return<Server, never, Scope.Scope> {
  const open = yield* SubscriptionRef.make(0)
  const fork = yield* FiberSet.makeRuntime()

  const exchange = Effect.fnUntraced(
    function* (request: Http.IncomingMessage, target: Http.ServerResponse) {
      yield* Effect.acquireRelease(
        SubscriptionRef.update(open, (count) => count + 1),
        () => SubscriptionRef.update(open, (count) => count - 1)
      )
      const body = yield* readBody(request)
      const response =
        body === undefined
          ? plain(413, `The fake provider reads at most ${MAX_REQUEST_BYTES} bytes.`)
          : yield* handle({
              method: request.method ?? "",
              path: request.url?.split("?")[0] ?? "",
              headers: Object.fromEntries(
                Object.entries(request.headers).map(([name, value]) => [name, String(value)])
              ),
              body
            })
      if (response !== undefined) {
        yield* Effect.try({ try: () => send(target, response), catch: String }).pipe(
          Effect.catchAll((why) => Effect.sync(() => send(target, plain(400, `The step cannot be sent. ${why}`))))
        )
      }
      return yield* Effect.never
    },
    (effect) => Effect.scoped(effect)
  )

  const server = yield* Effect.acquireRelease(
    Effect.async<Http.Server>((resume) => {
      // No idle limit: closing a kept connection could race with the next request and fail a test by chance.
      const server = Http.createServer({ keepAliveTimeout: 0 }, (request, target) => {
        const fiber = fork(exchange(request, target))
        target.once("close", () => fork(Fiber.interrupt(fiber)))
      })
      server.once("error", (error) => resume(Effect.die(error)))
      server.listen(0, "127.0.0.1", () => resume(Effect.succeed(server)))
    }),
    (server) =>
      Effect.async<void>((resume) => {
        server.close(() => resume(Effect.void))
        server.closeAllConnections()
      })
  )
  // A server that listens on a port has an address of this kind.
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, open }
})
