import * as Clock from "effect/Clock"

export * from "effect/Clock"

/** The real clock. */
export const make = (): Clock.Clock => Clock.Clock.defaultValue()
