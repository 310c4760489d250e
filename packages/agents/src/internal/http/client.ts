/** The calls of `HttpClient` that differ between the lines of Effect. This is Effect 3's. */
import * as FetchHttpClient from "@effect/platform/FetchHttpClient"
import * as HttpClient from "@effect/platform/HttpClient"
import type { HttpClientError } from "@effect/platform/HttpClientError"
import type { HttpClientResponse } from "@effect/platform/HttpClientResponse"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import { constTrue, identity } from "effect/Function"

/** Replaces the `Fetch` that the client is about to call, until the enclosing `privately` ends. */
export const wrapFetch = (wrap: (own: typeof fetch) => typeof fetch): Effect.Effect<void> =>
  FiberRef.update(FiberRef.currentContext, (context) =>
    Context.add(context, FetchHttpClient.Fetch, wrap(Context.getOrElse(context, FetchHttpClient.Fetch, () => fetch)))
  )

/** A client that makes no spans, and leaves the fiber's services as it found them. */
export const privately = (client: HttpClient.HttpClient): HttpClient.HttpClient =>
  client.pipe(
    HttpClient.withTracerDisabledWhen(constTrue),
    HttpClient.transformResponse(Effect.locallyWith(FiberRef.currentContext, identity))
  )

/** The response, if the error is that the client does not accept its status. */
export const rejectedBy = (error: HttpClientError): HttpClientResponse | undefined =>
  error._tag === "ResponseError" && error.reason === "StatusCode" ? error.response : undefined

export const isEmptyBody = (error: HttpClientError): boolean => error.reason === "EmptyBody"
