import * as Native from "effect/http/HttpClientRequest"
import type { HttpMethod } from "effect/http/HttpMethod"

export * from "effect/http/HttpClientRequest"

/** On Effect 4, the method that is read from a request is any string. */
export const make = Native.make as (method: string) => ReturnType<typeof Native.make<HttpMethod>>
