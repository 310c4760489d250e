import * as Exit from "effect/Exit"

export * from "effect/Exit"
export { hasInterrupts as isInterrupted } from "effect/Exit"

export const flatten = <A, E, F>(exit: Exit.Exit<Exit.Exit<A, E>, F>): Exit.Exit<A, E | F> =>
  Exit.isSuccess(exit) ? exit.value : Exit.failCause(exit.cause)
