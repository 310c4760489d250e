/** The calls of `HttpClient` that differ between the lines of Effect. This is Effect 4's. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as FetchHttpClient from "effect/http/FetchHttpClient"
import * as HttpClient from "effect/http/HttpClient"
import type { HttpClientError } from "effect/http/HttpClientError"
import type { HttpClientResponse } from "effect/http/HttpClientResponse"

/** Replaces the `Fetch` that the client is about to call, until the enclosing `privately` ends. */
export const wrapFetch = (wrap: (own: typeof fetch) => typeof fetch): Effect.Effect<void> =>
  Effect.withFiber((fiber) => {
    // The reference's default is the global `fetch` as it was when first read, which may have been replaced since.
    const own = Context.getOrUndefined(fiber.context, FetchHttpClient.Fetch) ?? fetch
    fiber.setContext(Context.add(fiber.context, FetchHttpClient.Fetch, wrap(own)))
    return Effect.void
  })

/** A client that makes no spans, and leaves the fiber's services as it found them, as providing a new value does. */
export const privately = (client: HttpClient.HttpClient): HttpClient.HttpClient =>
  HttpClient.transformResponse(
    client,
    Effect.provideService(HttpClient.TracerDisabledWhen, () => true)
  )

/** The response, if the error is that the client does not accept its status. */
export const rejectedBy = ({ reason }: HttpClientError): HttpClientResponse | undefined =>
  reason._tag === "StatusCodeError" ? reason.response : undefined

export const isEmptyBody = ({ reason }: HttpClientError): boolean => reason._tag === "EmptyBodyError"
