/** What all the attempts under one outermost fan-out or `Subagent.run` share. */
import * as Context from "effect/Context"
import * as Option from "effect/Option"
import { type Hooks, Interceptor } from "../../Interceptor.js"
import { defaults } from "../admission/breaker.js"
import { EventLoop } from "../admission/eventLoop.js"
import { SharedSources, Sources } from "../admission/sources.js"
import { Alarm } from "../attempt/alarm.js"
import { SteadyClock } from "../attempt/clock.js"
import { type AnyFiber, clockOf, contextOf, spawnerOf } from "../runtime.js"
import { CurrentInstruments, CurrentListener, type Instruments, type Listener, noInstruments } from "./events.js"

export interface Services {
  readonly clock: SteadyClock
  readonly alarm: Alarm
  readonly eventLoop: EventLoop
  readonly sources: Sources
  readonly hooks: Hooks
  readonly instruments: Instruments
  /** Undefined when nobody listens, so that `emit?.(...)` builds no event. */
  readonly emit: Listener | undefined
}

/** Reads the services once, so that no attempt or call has to. */
export const servicesOf = (fiber: AnyFiber, outer: Services | undefined): Services => {
  const context = contextOf(fiber)
  const find = <I, S>(tag: Context.Tag<I, S>): S | undefined => Option.getOrUndefined(Context.getOption(context, tag))
  const clock = outer?.clock ?? SteadyClock.of(clockOf(fiber))
  const instruments = find(CurrentInstruments)?.(context) ?? noInstruments
  const listeners = [find(CurrentListener), instruments.listener].filter((listener) => listener !== undefined)
  return {
    clock,
    alarm: outer?.alarm ?? new Alarm(clock, spawnerOf(fiber)),
    eventLoop: outer?.eventLoop ?? new EventLoop(clock, spawnerOf(fiber)),
    sources: find(SharedSources) ?? outer?.sources ?? new Sources(defaults),
    hooks: Context.get(context, Interceptor),
    instruments,
    emit:
      listeners.length === 0 ? undefined : (event, isHeld) => listeners.forEach((listener) => listener(event, isHeld))
  }
}
