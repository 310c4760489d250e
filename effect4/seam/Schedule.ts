import type * as Duration from "effect/Duration"
import { dual } from "effect/Function"
import * as Native from "effect/Schedule"

export * from "effect/Schedule"

/** Effect 4's third parameter is an error, and its services come fourth. */
export type Schedule<Out, In = unknown, R = never> = Native.Schedule<Out, In, never, R>

export const stop: Schedule<unknown> = Native.recurs(0)

export const intersect =
  (other: Schedule<unknown>) =>
  (schedule: Schedule<unknown>): Schedule<unknown> =>
    Native.max([schedule, other])

export const upTo: {
  (duration: Duration.Input): <Out, In, R>(schedule: Schedule<Out, In, R>) => Schedule<Out, In, R>
  <Out, In, R>(schedule: Schedule<Out, In, R>, duration: Duration.Input): Schedule<Out, In, R>
} = dual(2, <Out, In, R>(schedule: Schedule<Out, In, R>, duration: Duration.Input) =>
  Native.upTo(schedule, { duration })
)

export const delays = <In, R>(schedule: Schedule<unknown, In, R>): Schedule<Duration.Duration, In, R> =>
  Native.map(schedule, ({ duration }) => duration)

export const whileOutput =
  <Out>(goesOn: (output: Out) => boolean) =>
  <In, R>(schedule: Schedule<Out, In, R>): Schedule<Out, In, R> =>
    Native.while(schedule, ({ output }) => goesOn(output))

export const whileInput =
  <In>(goesOn: (input: In) => boolean) =>
  <Out, R>(schedule: Schedule<Out, In, R>): Schedule<Out, In, R> =>
    Native.while(schedule, ({ input }) => goesOn(input))
