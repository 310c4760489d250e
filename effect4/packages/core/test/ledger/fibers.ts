import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Supervisor from "effect/Supervisor"

export const settings = Effect.context()

export const adopt = <A, E>(context: Context.Context<never>, work: Effect.Effect<A, E>) =>
  Effect.setContext(work, context)

export const watched = <A, E, R>(work: Effect.Effect<A, E, R>) => {
  const started: Array<unknown> = []
  const watcher: Supervisor.Supervisor = {
    onStart: (fiber) => void started.push(fiber.id),
    onEnd: () => undefined,
    onBlock: () => undefined,
    onUnblock: () => undefined
  }
  return Effect.map(Effect.provide(work, Supervisor.layer(watcher)), (result) => [result, started] as const)
}
