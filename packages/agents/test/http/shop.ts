import type { HttpClient } from "@effect/platform"
import { FetchHttpClient } from "@effect/platform"
import { it } from "@effect/vitest"
import type { Failure } from "@understudy/core"
import { Subagent } from "@understudy/core"
import type { Layer } from "effect"
import { Effect, Schedule, type Scope } from "effect"

export type Body = () => Effect.Effect<unknown, unknown, HttpClient.HttpClient | Scope.Scope>

export const over =
  (client: Layer.Layer<HttpClient.HttpClient>, isSkipped = false) =>
  (name: string, body: Body) =>
    it.scopedLive.skipIf(isSkipped)(name, () => Effect.provide(body(), client))
export const test = over(FetchHttpClient.layer)

export const once = { name: "shop", retry: Schedule.stop }
export const eager = { name: "shop", retry: Schedule.recurs(2) }
export const failureOf = <I, A, R>(agent: Subagent.Subagent<I, A, R>, input: I) =>
  Effect.flip(Subagent.run(agent, input))
export const kind = ({ category, reason }: Failure.Failure) => `${category}/${reason}`
