/** Sends one request through the user's client, in a way that takes credentials nowhere else. */
import * as HttpClient from "@effect/platform/HttpClient"
import type { HttpClientError } from "@effect/platform/HttpClientError"
import * as HttpClientRequest from "@effect/platform/HttpClientRequest"
import type { HttpClientResponse } from "@effect/platform/HttpClientResponse"
import * as Effect from "effect/Effect"
import { type Dispatcher, fetchThrough, sharedDispatcher } from "../dispatcher.js"
import { privately, rejectedBy, wrapFetch } from "./client.js"
import { Wire } from "./wire.js"

type Request = HttpClientRequest.HttpClientRequest

export interface Received {
  readonly response: HttpClientResponse
  readonly wire: Wire
}

/** Any other header may be a credential, whatever it is called. */
const publicHeaders: ReadonlyArray<string> = ["accept", "accept-language", "user-agent"]

const withoutCredentials = ({ method, url, headers }: Request): Request =>
  HttpClientRequest.make(method)(url, {
    headers: Object.entries(headers).filter(([name]) => publicHeaders.includes(name))
  })

/**
 * `fetch` would follow redirects itself, and take a header such as `X-Api-Key` along. The client's own options, such
 * as a proxy, are kept, but `headers` replaces all that it would send.
 */
const amended =
  (own: typeof fetch, wire: Wire, headers: Request["headers"] | undefined): typeof fetch =>
  (url, given) => {
    const init: RequestInit = { ...given, ...(headers && { headers }), redirect: "manual" }
    const { dispatcher } = init as { readonly dispatcher?: Dispatcher }
    if (dispatcher) return own(url, { ...init, dispatcher: wire.dispatcher(dispatcher) } as RequestInit)
    // A `Fetch` of the user's own may choose a proxy, which a dispatcher that they did not ask for could replace.
    const shared = own === fetch ? sharedDispatcher() : undefined
    return (shared ? fetchThrough(wire.dispatcher(shared)) : own)(url, init)
  }

const execute = (
  request: Request,
  isForeign: boolean,
  wire: Wire
): Effect.Effect<HttpClientResponse, HttpClientError, HttpClient.HttpClient> => {
  let ours: typeof fetch | undefined
  // The `Fetch` of the client's layer is in the context only while it prepares a request, which a retry does again.
  const lastStep = (prepared: Request): Effect.Effect<Request> => {
    const sent = isForeign ? withoutCredentials(prepared) : prepared
    wire.expect(sent.url)
    return Effect.as(
      wrapFetch((own) => (own === ours ? own : (ours = amended(own, wire, isForeign ? sent.headers : undefined)))),
      sent
    )
  }
  return HttpClient.HttpClient.pipe(
    // The client's spans hold the whole URL and every header that it does not know to be secret.
    Effect.flatMap((client) => privately(HttpClient.mapRequestEffect(client, lastStep)).execute(request)),
    Effect.ensuring(Effect.sync(() => wire.stopExpecting())),
    // A client with `filterStatusOk` rejects a response without reading it.
    Effect.catchAll((error) => {
      const response = rejectedBy(error)
      return response ? Effect.succeed(response) : Effect.fail(error)
    })
  )
}

/** The response, whatever its status. Reading its stream, to the end or not, releases the socket. */
export const send = (
  request: Request,
  isForeign: boolean
): Effect.Effect<Received, HttpClientError, HttpClient.HttpClient> =>
  Effect.suspend(() => {
    const wire = new Wire()
    return Effect.map(execute(request, isForeign, wire), (response) => ({ response, wire }))
  })
