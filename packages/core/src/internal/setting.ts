/** What all the attempts under one outermost fan-out or `Subagent.run` share. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import type * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import { type Hooks, Interceptor } from "../Interceptor.js"
import { Alarm } from "./alarm.js"
import { defaults } from "./breaker.js"
import { Circuits, SharedCircuits } from "./circuits.js"
import { CurrentInstruments, CurrentListener, type Instruments, type Listener } from "./events.js"

export interface Setting {
  readonly alarm: Alarm
  readonly circuits: Circuits
  readonly hooks: Hooks
  readonly instruments: Instruments | undefined
  /** Undefined when nobody listens, so that `emit?.(...)` builds no event. */
  readonly emit: Listener | undefined
}

/** Reads the services once, so that no attempt or call has to. */
export const settingOf = (fiber: Fiber.RuntimeFiber<unknown, unknown>, outer: Setting | undefined): Setting => {
  const find = <I, S>(tag: Context.Tag<I, S>): S | undefined =>
    Option.getOrUndefined(Context.getOption(fiber.currentContext, tag))
  const instruments = find(CurrentInstruments)
  const listeners = [find(CurrentListener), instruments?.listener].filter((listener) => listener !== undefined)
  return {
    alarm:
      outer?.alarm ?? new Alarm(Context.unsafeGet(fiber.currentDefaultServices, Clock.Clock), fiber.currentScheduler),
    circuits: find(SharedCircuits) ?? outer?.circuits ?? new Circuits(defaults),
    hooks: Context.get(fiber.currentContext, Interceptor),
    instruments,
    emit: listeners.length === 0 ? undefined : (event) => listeners.forEach((listener) => listener(event))
  }
}
