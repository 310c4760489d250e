import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"

export * from "../seam/Fiber.js"

export const poll = (fiber: Fiber.Fiber<unknown, unknown>) =>
  Effect.sync(() => Option.fromNullishOr(fiber.pollUnsafe()))

/** Gives the fiber's exit, which Effect 4's does not. */
export const interrupt = (fiber: Fiber.Fiber<unknown, unknown>) =>
  Effect.andThen(Fiber.interrupt(fiber), Fiber.await(fiber))
