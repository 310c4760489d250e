import { nodeDispatcher } from "./nodeDispatcher.js"
import { FetchHttpClient, HttpClient } from "@effect/platform"
import { NodeHttpClient } from "@effect/platform-node"
import { describe, expect, it } from "@effect/vitest"
import * as Http from "@understudy/agents/Http"
import { Subagent } from "@understudy/core"
import { Effect, Layer } from "effect"
import { type AddressInfo, createServer, type Socket } from "node:net"
import * as Zlib from "node:zlib"
import { kind, once, over } from "./shop.js"
import { Undici } from "../../../../test/support/undici.js"

const rows = Array.from({ length: 20_000 }, (_, row) => `row ${row}\n`).join("")

const compressions: Record<string, readonly [header: string, bytes: Buffer]> = {
  gzip: ["gzip", Zlib.gzipSync(rows)],
  deflate: ["deflate", Zlib.deflateSync(rows)],
  "raw deflate": ["deflate", Zlib.deflateRawSync(rows)],
  br: ["br", Zlib.brotliCompressSync(rows, { params: { [Zlib.constants.BROTLI_PARAM_QUALITY]: 2 } })],
  twice: ["deflate, GZIP", Zlib.gzipSync(Zlib.deflateSync(rows))]
}
const plain = ["identity", Buffer.from(rows)] as const

const chunk = (body: Buffer) => [`${body.length.toString(16)}\r\n`, body, "\r\n0\r\n\r\n"]
const framings: Record<string, (body: Buffer) => Array<string | Buffer>> = {
  length: (body) => [`Content-Length: ${body.length}\r\n\r\n`, body],
  "length, closing": (body) => [`Connection: close\r\nContent-Length: ${body.length}\r\n\r\n`, body],
  chunked: (body) => ["Transfer-Encoding: chunked\r\n\r\n", ...chunk(body)],
  "chunked, closing": (body) => ["Connection: close\r\nTransfer-Encoding: chunked\r\n\r\n", ...chunk(body)],
  none: (body) => ["Connection: close\r\n\r\n", body]
}

const message = (framing: string, encoding: string, body: Buffer) =>
  Buffer.concat(
    [`HTTP/1.1 200 OK\r\nContent-Encoding: ${encoding}\r\n`, ...framings[framing]!(body)].map((part) =>
      Buffer.from(part)
    )
  )

const half = (bytes: Buffer) => bytes.subarray(0, bytes.length >> 1)

/** How a request ends when a server of its own answers it so. */
const ending = (answer: (socket: Socket) => unknown, options: { maxBytes?: number } = {}) =>
  Effect.gen(function* () {
    const sockets: Array<Socket> = []
    const server = createServer((socket) =>
      sockets.push(socket.on("error", () => {}).once("data", () => answer(socket)))
    )
    yield* Effect.async<void>((resume) => void server.listen(0, "127.0.0.1", () => resume(Effect.void)))
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
    return yield* Subagent.run(Http.make({ ...once, ...options, url }), "").pipe(
      Effect.match({ onFailure: kind, onSuccess: (text) => (text === rows ? "whole" : `${text.length} characters`) }),
      Effect.ensuring(Effect.sync(() => server.close() && sockets.forEach((socket) => socket.destroy())))
    )
  })

/** A reset that comes with the data is read as a plain end, so this waits until the client has the response. */
const reset = (bytes: Buffer) =>
  Effect.suspend(() => {
    let open: Socket | undefined
    return Effect.updateService(
      ending((socket) => (open = socket).write(bytes)),
      HttpClient.HttpClient,
      HttpClient.tap(() => Effect.sync(() => setImmediate(() => open?.resetAndDestroy())))
    )
  })

const late = (client: HttpClient.HttpClient) => HttpClient.tap(client, () => Effect.sleep(10))

it("Node's own dispatcher is under test, and not the package's", () => {
  expect(nodeDispatcher).toBeDefined()
  if (Undici) expect(nodeDispatcher).not.toBeInstanceOf(Undici.Agent)
})

const withNodeDispatcher = Layer.succeed(FetchHttpClient.RequestInit, { dispatcher: nodeDispatcher } as RequestInit)

/** Version 8 of the package needs its wrapper to serve a `fetch` that is built on an earlier one. */
const forFetch = (dispatcher: unknown): unknown => {
  const Wrapper = Reflect.get(Undici ?? {}, "Dispatcher1Wrapper") as (new (inner: unknown) => unknown) | undefined
  return Wrapper && parseInt(process.versions["undici"]!) < 8 ? new Wrapper(dispatcher) : dispatcher
}

describe.each([
  ["Node's own fetch", Layer.provide(FetchHttpClient.layer, withNodeDispatcher)],
  [
    "fetch with the undici package",
    Layer.provide(
      FetchHttpClient.layer,
      Layer.scoped(
        FetchHttpClient.RequestInit,
        Effect.map(NodeHttpClient.makeDispatcher, (dispatcher) => ({ dispatcher: forFetch(dispatcher) }) as RequestInit)
      )
    )
  ],
  ["node:http", NodeHttpClient.layer],
  ["undici", NodeHttpClient.layerUndici]
])("over %s", (name, client) => {
  const test = over(client, name.includes("undici") && !Undici)

  describe.each(Object.keys(framings))("with the framing %s", (framing) => {
    const expectEach = (
      bodies: typeof compressions,
      expected: string,
      run: (encoding: string, body: Buffer) => Effect.Effect<string, never, HttpClient.HttpClient>
    ) =>
      Effect.forEach(Object.entries(bodies), ([name, [encoding, body]]) =>
        Effect.map(run(encoding, body), (ended) => expect(ended, name).toBe(expected))
      )

    test("a whole body is delivered", () =>
      expectEach({ plain, ...compressions }, "whole", (encoding, body) =>
        ending((socket) => socket.end(message(framing, encoding, body)))
      ))

    test("a whole body is delivered if it is read after its connection has closed", () =>
      Effect.gen(function* () {
        const short = ending((socket) => socket.end(message(framing, "identity", Buffer.from("tea"))))
        expect(yield* Effect.updateService(short, HttpClient.HttpClient, late)).toBe("3 characters")
      }))

    test("a connection that closes in the body is a network failure, even if the body is read late", () =>
      expectEach(
        framing === "none" ? compressions : { plain, ...compressions },
        "transient/network",
        (encoding, body) =>
          Effect.gen(function* () {
            const sent = message(framing, encoding, body)
            expect(yield* ending((socket) => socket.end(half(sent)))).toBe("transient/network")
            return yield* Effect.updateService(
              ending((socket) => socket.end(sent.subarray(0, 200))),
              HttpClient.HttpClient,
              late
            )
          })
      ))

    test("a reset is a network failure", () =>
      expectEach({ plain }, "transient/network", (encoding, body) =>
        reset(message(framing, encoding, body).subarray(0, 200))
      ))

    test("compressed data that stops short is a network failure, although its framing is whole", () =>
      expectEach(compressions, "transient/network", (encoding, body) =>
        ending((socket) => socket.end(message(framing, encoding, body.subarray(0, -4))))
      ))

    test("corrupt data fails while the connection is still open", () =>
      expectEach(compressions, "validation/invalid_output", (encoding) =>
        ending((socket) => socket.write(half(message(framing, encoding, Buffer.alloc(1000, 0xff)))))
      ))
  })

  test("a wrong checksum, an unknown compression and too many are not results", () =>
    Effect.gen(function* () {
      const gzip = Buffer.from(compressions.gzip![1]).fill(0, compressions.gzip![1].length - 8)
      const six = Array.from({ length: 6 }).reduce<Buffer>((body) => Zlib.gzipSync(body), Buffer.from("x"))
      for (const [encoding, body] of [
        ["gzip", gzip],
        ["compress", gzip],
        ["gzip,".repeat(5) + "gzip", six]
      ] as const) {
        expect(yield* ending((socket) => socket.end(message("length", encoding, body)))).toBe(
          "validation/invalid_output"
        )
      }
    }))

  test("an empty body that is said to be compressed counts only if its framing ends it", () =>
    Effect.gen(function* () {
      const empty = (framing: string) => ending((socket) => socket.end(message(framing, "gzip", Buffer.alloc(0))))
      expect([yield* empty("length"), yield* empty("none")]).toEqual(["0 characters", "transient/network"])
    }))

  test("maxBytes counts the bytes after decompression", () =>
    Effect.gen(function* () {
      const limited = (body: Buffer, maxBytes: number) =>
        ending((socket) => socket.end(message("length", "gzip", body)), { maxBytes })
      expect(yield* limited(compressions.gzip![1], rows.length)).toBe("whole")
      expect(yield* limited(compressions.gzip![1], rows.length - 1)).toBe("budget/output_truncated")
      expect(yield* limited(Zlib.gzipSync(Buffer.alloc(5_000_000)), 100_000)).toBe("budget/output_truncated")
    }))
})
