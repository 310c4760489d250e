import { FetchHttpClient, HttpClient } from "@effect/platform"
import { afterEach, describe, expect, vi } from "@effect/vitest"
import { Agent, Http } from "@understudy/agents"
import { Subagent } from "@understudy/core"
import { Effect, Layer } from "effect"
import type { Socket } from "node:net"
import { gzipSync } from "node:zlib"
import { sharedDispatcher } from "../../src/internal/dispatcher.js"
import { serve } from "../support/agents.js"
import { service } from "../support/service.js"
import { failureOf, kind, once, over, test } from "./shop.js"
import { Undici } from "../../../../test/support/undici.js"

afterEach(() => void vi.unstubAllGlobals())

const realFetch = fetch

/** Stands for a user's proxy, and counts what is sent through it. */
const counting = () => {
  const dispatch = vi.fn((options: never, handler: never) => sharedDispatcher()!.dispatch(options, handler))
  return { dispatch, dispatcher: { dispatch } }
}

const wrapping =
  (amend: (init: { dispatcher?: unknown }) => object): typeof fetch =>
  (url, init) =>
    realFetch(url, amend(init ?? {}))

/** It prepares a request before the services of the client's layer are in the context. */
const transformed = (client: HttpClient.HttpClient) => HttpClient.transform(client, (response) => response)

describe("a user's dispatcher is kept", () => {
  test("in a Fetch of their own", () =>
    Effect.gen(function* () {
      const { url } = yield* service((response) => response.end("tea"))
      const { dispatch, dispatcher } = counting()
      for (const own of [
        wrapping((init) => ({ dispatcher, ...init })),
        wrapping((init) => ({ ...init, dispatcher })),
        wrapping((init) => ({ ...init, dispatcher: init.dispatcher ?? dispatcher }))
      ]) {
        const run = Subagent.run(Http.make({ ...once, url }), "")
        expect(yield* Effect.provideService(run, FetchHttpClient.Fetch, own)).toBe("tea")
      }
      expect(dispatch).toHaveBeenCalledTimes(3)
    }))

  test("in a wrapper of the global fetch, for requests and for models", () =>
    Effect.gen(function* () {
      const { url } = yield* service((response) => response.end("tea"))
      const { dispatch, dispatcher } = counting()
      vi.stubGlobal(
        "fetch",
        wrapping((init) => ({ dispatcher, ...init }))
      )
      expect(yield* Subagent.run(Http.make({ ...once, url }), "")).toBe("tea")
      const { model } = yield* serve({ m: ["Tea costs 4.50."] })
      yield* Subagent.run(Agent.make({ name: "scout", model: model("m") }), "Price tea")
      expect(dispatch).toHaveBeenCalledTimes(2)
    }))

  test("in RequestInit, where it gives their Fetch the checks of a body's end", () =>
    Effect.gen(function* () {
      const cut = gzipSync("tea".repeat(1000)).subarray(0, -4)
      const { url } = yield* service((response) => response.setHeader("content-encoding", "gzip").end(cut))
      const { dispatch, dispatcher } = counting()
      const failure = yield* failureOf(Http.make({ ...once, url }), "").pipe(
        Effect.provideService(
          FetchHttpClient.Fetch,
          wrapping((init) => ({ ...init }))
        ),
        Effect.provideService(FetchHttpClient.RequestInit, { dispatcher } as never)
      )
      expect([kind(failure), dispatch.mock.calls.length]).toEqual(["transient/network", 1])
    }))

  test("in the RequestInit of a client that is wrapped in a transform, as a rate limiter does", () =>
    Effect.gen(function* () {
      const { url } = yield* service((response) => response.end("tea"))
      const { dispatch, dispatcher } = counting()
      const options = Layer.succeed(FetchHttpClient.RequestInit, { dispatcher } as never)
      const value = yield* Subagent.run(Http.make({ ...once, url }), "").pipe(
        Effect.updateService(HttpClient.HttpClient, transformed),
        Effect.provide(Layer.provide(Layer.fresh(FetchHttpClient.layer), options))
      )
      expect([value, dispatch.mock.calls.length]).toEqual(["tea", 1])
    }))

  test("when their client sends a request again by itself, and the body is still decompressed", () =>
    Effect.gen(function* () {
      const { url } = yield* service((response, _, count) =>
        count === 1 ? response.destroy() : response.setHeader("content-encoding", "gzip").end(gzipSync("tea"))
      )
      const { dispatch, dispatcher } = counting()
      const value = yield* Subagent.run(Http.make({ ...once, url }), "").pipe(
        Effect.updateService(HttpClient.HttpClient, (client) =>
          HttpClient.transformResponse(transformed(client), (sent) => Effect.catchAll(sent, () => sent))
        ),
        Effect.provideService(FetchHttpClient.RequestInit, { dispatcher } as never)
      )
      expect([value, dispatch.mock.calls.length]).toEqual(["tea", 2])
    }))
})

test("a subagent's own use of the client still follows redirects after a request of ours", () =>
  Effect.gen(function* () {
    const { url } = yield* service((response, { url }) =>
      url === "/old" ? response.writeHead(302, { location: "/" }).end() : response.end("tea")
    )
    const own = Effect.flatMap(HttpClient.get(`${url}/old`), (response) => response.text)
    const run = () => Effect.zipRight(Http.request({ url }), Effect.orDie(own))
    const value = yield* Subagent.run(Subagent.make({ ...once, run }), undefined).pipe(
      Effect.updateService(HttpClient.HttpClient, transformed)
    )
    expect(value).toBe("tea")
  }))

over(FetchHttpClient.layer, !Undici)("a response to other code is left as it came", () =>
  Effect.gen(function* () {
    let open: Socket | undefined
    const { url } = yield* service((response, request) => {
      if (request.url === "/") return response.end("tea")
      return (open = response.socket!).write("HTTP/1.1 200 OK\r\nConnection: close\r\n\r\nhalf")
    })
    yield* Subagent.run(Http.make({ ...once, url }), "")
    const { body, trailers } = yield* Effect.promise(() => Undici!.request(`${url}/other`))
    open?.resetAndDestroy()
    expect([yield* Effect.promise(() => body.text()), trailers]).toEqual(["half", {}])
  })
)
